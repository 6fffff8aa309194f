import fs from 'node:fs';
import { Engine } from '../../core/runtime/physics/engine';
import { localPlayer } from '../cli/play-in-process';
import { setupOf } from '../cli/simulating';
import { fromRoot } from '../support/places';

const EXAMPLES = [
  { name: 'Hover Arena, lidar off', file: 'hover-arena.scene.json', frames: 2400 },
  { name: 'Timber Yard', file: 'timber-yard.scene.json', frames: 2400 },
];
const ROUNDS = 5;

/** Scans have a bench of their own. */
const withoutLidar = (key, value) => (key === 'sensor' && value.includes('type=lidar') ? undefined : value);

/** The baseline is the time that the same run spends inside PhysX's own step, so it has just the same bodies and contacts. */
async function timeFrames(file, frames) {
  const { create } = Engine;
  let base = 0;
  Engine.create = (wasm) => {
    const engine = create(wasm);
    for (const name of ['simulate', 'fetchResults']) {
      const call = engine.scene[name].bind(engine.scene);
      engine.scene[name] = (argument) => {
        const start = performance.now();
        call(argument);
        base += performance.now() - start;
      };
    }
    return engine;
  };
  const { player } = localPlayer();
  await player.start(setupOf(JSON.parse(fs.readFileSync(fromRoot('media/examples', file), 'utf8'), withoutLidar)));
  Engine.create = create;
  const start = performance.now();
  await player.tick({ dt: 1 / 60, frames, keys: [], wantsChanges: false });
  const own = performance.now() - start;
  await player.stop();
  return [own / frames, base / frames];
}

for (const { name, file, frames } of EXAMPLES) {
  const rounds = [];
  while (rounds.length < ROUNDS) rounds.push(await timeFrames(file, frames));
  const [own, base] = rounds.sort((a, b) => a[0] / a[1] - b[0] / b[1])[ROUNDS >> 1];
  const times = `${own.toFixed(2)} ms, ${base.toFixed(2)} ms`;
  console.log(`Play a headless frame of ${name}: ${(own / base).toFixed(2)} × a bare PhysX step (${times})`);
}
