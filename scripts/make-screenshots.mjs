// Writes media/screenshots from the packaged extension in a real workbench.
// Usage: npm run screenshots [-- NAME...], where a name is a tutorial's, or `tour` for the README and the walkthrough.
import { pathToFileURL } from 'node:url';
import { bundleTests } from './build/tests.mjs';

await import(pathToFileURL(await bundleTests('screenshots', /^main\.ts$/)).href);
