// Fills dist/runtime: the WASM files, our Python package, and a snapshot of Python with that package imported.
import { createHash } from 'node:crypto';
import fs from 'node:fs';
import path from 'node:path';
import { fromRoot, giveUp, run, say } from '../project.mjs';
import { bundle, FOR_NODE } from './bundle.mjs';
import { pythonPackage } from './python-package.mjs';

const COPIED = [
  '@dimforge/rapier3d-simd-compat/dist/rapier_wasm3d_bg.wasm',
  'physx-js-webidl/physx-js-webidl.wasm',
  'pyodide/pyodide.asm.wasm',
  'pyodide/pyodide-lock.json',
  'pyodide/python_stdlib.zip',
];
const CACHE = fromRoot('node_modules/.cache/scenewright');

/** @param {string} folder */
export async function buildRuntime(folder) {
  fs.mkdirSync(folder, { recursive: true });
  for (const file of COPIED) fs.copyFileSync(fromRoot('node_modules', file), path.join(folder, path.basename(file)));

  const packed = JSON.stringify(pythonPackage());
  fs.writeFileSync(path.join(folder, 'threepp.json'), packed);

  const maker = path.join(CACHE, 'make-snapshot.mjs');
  await bundle({ ...FOR_NODE, entryPoints: ['scripts/build/make-snapshot.ts'], outfile: maker });
  const key = createHash('sha256').update(packed).update(fs.readFileSync(maker)).digest('hex');
  const snapshot = path.join(CACHE, `${key}.snapshot`);
  if (!fs.existsSync(snapshot)) {
    say("Making Python's snapshot.");
    for (const old of fs.readdirSync(CACHE)) if (old.endsWith('.snapshot')) fs.rmSync(path.join(CACHE, old));
    if (!run(process.execPath, [maker, folder, snapshot])) giveUp("Python's snapshot could not be made.");
  }
  fs.copyFileSync(snapshot, path.join(folder, 'python.snapshot'));
}
