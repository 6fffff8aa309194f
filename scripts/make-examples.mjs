// Writes the examples that are made by a program. The same sources give the same bytes. It needs a build.
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { fromRoot } from './project.mjs';

/** Each program in scripts/, and the folder that it writes from. */
const PROGRAMS = { 'example-scenes': '.', 'example-world': 'media/examples' };

for (const [name, folder] of Object.entries(PROGRAMS)) {
  const outfile = fromRoot('out', `${name}.mjs`);
  const entryPoints = [fromRoot('scripts', name, 'write.ts')];
  await build({ entryPoints, outfile, bundle: true, format: 'esm', platform: 'node', packages: 'external' });
  process.chdir(fromRoot(folder));
  await import(pathToFileURL(outfile).href);
}
