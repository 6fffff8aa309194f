// Prints how long our code takes, as a ratio to a baseline in the same run.
import { pathToFileURL } from 'node:url';
import { bundleTests } from './build/tests.mjs';

await import(pathToFileURL(await bundleTests('bench', /\.bench\.ts$/)).href);
