// Writes the example scenes that scripts/example-scenes describes. The same sources give the same bytes.
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { fromRoot } from './project.mjs';

const outfile = fromRoot('out/example-scenes.mjs');
const entryPoints = [fromRoot('scripts/example-scenes/write.ts')];
await build({ entryPoints, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
process.chdir(fromRoot('.'));
await import(pathToFileURL(outfile).href);
