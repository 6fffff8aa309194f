// Writes media/examples/lantern-isle. The same sources give the same bytes.
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { fromRoot } from './project.mjs';

const outfile = fromRoot('out/example-world.mjs');
const entryPoints = [fromRoot('scripts/example-world/write.ts')];
await build({ entryPoints, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
process.chdir(fromRoot('media/examples'));
await import(pathToFileURL(outfile).href);
