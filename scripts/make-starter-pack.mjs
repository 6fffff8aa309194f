// Writes media/starter-pack from the code in scripts/starter-pack, by way of `scenewright pack build`.
import fs from 'node:fs';
import { unzipSync } from 'fflate';
import { bundle, FOR_NODE } from './build/bundle.mjs';
import { fromRoot, giveUp, run } from './project.mjs';

const [work, target] = [fromRoot('out/starter-pack'), fromRoot('media/starter-pack')];
const [maker, sources, zip] = [fromRoot(work, 'make.mjs'), fromRoot(work, 'sources'), fromRoot(work, 'starter.zip')];
fs.rmSync(work, { recursive: true, force: true });
await bundle({ ...FOR_NODE, entryPoints: ['scripts/starter-pack/make.ts'], outfile: maker });
const steps = [
  ['scripts/build.mjs'],
  [maker, sources],
  ['dist/cli.mjs', 'pack', 'build', sources, '-o', zip, '--thumb-size', '192'],
];
if (!steps.every((args) => run(process.execPath, args))) giveUp('The starter pack was left as it was.');
fs.rmSync(target, { recursive: true, force: true });
for (const [name, bytes] of Object.entries(unzipSync(fs.readFileSync(zip)))) {
  fs.mkdirSync(fromRoot(target, name, '..'), { recursive: true });
  fs.writeFileSync(fromRoot(target, name), bytes);
}
