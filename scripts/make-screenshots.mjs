// Writes media/screenshots, for the README and the walkthrough, from the packaged extension in a real workbench.
import { pathToFileURL } from 'node:url';
import { bundleTests } from './build/tests.mjs';

await import(pathToFileURL(await bundleTests('screenshots', /\.ts$/)).href);
