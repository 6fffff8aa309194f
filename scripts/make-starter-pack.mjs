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
const files = unzipSync(fs.readFileSync(zip));
let manifest = Buffer.from(files['manifest.json'] ?? []).toString();
// A document refers to its models' level files by path. So those of 0.1.0's walls stay, and the present ones have other names.
for (const id of ['wall', 'window-wall', 'doorway-wall']) {
  const [folder, released, present] = [`assets/${id}/`, `${id}.lod1.glb`, `${id}-2.lod1.glb`];
  Object.assign(files, {
    [folder + present]: files[folder + released],
    [folder + released]: fs.readFileSync(fromRoot(target, folder, released)),
  });
  manifest = manifest.replace(`"${released}"`, `"${present}"`);
}
fs.rmSync(target, { recursive: true, force: true });
for (const [name, bytes] of Object.entries({ ...files, 'manifest.json': manifest })) {
  fs.mkdirSync(fromRoot(target, name, '..'), { recursive: true });
  fs.writeFileSync(fromRoot(target, name), bytes);
}
