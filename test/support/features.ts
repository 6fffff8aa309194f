// Tests that run our code in their own process have every feature that needs neither a page nor VS Code.
import '../../registry/cli';
import '../../registry/io';
import '../../registry/runtime';
import '../../registry/view';
