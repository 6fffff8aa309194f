// The built command, as a user runs it.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fromRoot } from '../support/places';
import { floor, group, matrix, pretty, scene } from '../support/scenes';

const ROUNDS = 3;
const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'scenewright-bench-'));
const play = (nodeFlags, ...args) =>
  execFileSync(process.execPath, [...nodeFlags, fromRoot('dist/cli.mjs'), 'play', ...args], {
    cwd: folder,
    encoding: 'utf8',
  });

function compareJobs(seconds, episodes) {
  const flags = [fromRoot('media/examples/tumble.scene.json'), `--seconds=${seconds}`, `--episodes=${episodes}`];
  const rates = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    for (const jobs of [1, 2]) {
      const start = performance.now();
      play([], ...flags, `--jobs=${jobs}`);
      rates[jobs - 1].push((1000 * episodes) / (performance.now() - start));
    }
  }
  const [one, two] = rates.map((each) => each.sort((a, b) => a - b)[ROUNDS >> 1]);
  const figures = `${two.toFixed(2)} and ${one.toFixed(2)} a second`;
  console.log(`Episodes of ${seconds} s with --jobs=2: ${(two / one).toFixed(2)} × --jobs=1 (${figures})`);
}

/** Each episode's player is a new process, so only the command's own can grow. */
function compareMemory() {
  const eye = group('Eye', [], { matrix: matrix([0, 1, 4]), userData: { sensor: 'type=depth;width=8;height=8' } });
  fs.writeFileSync(path.join(folder, 'scene.json'), pretty(scene([{ ...floor(), userData: {} }, eye])));
  fs.writeFileSync(path.join(folder, 'probe.cjs'), `process.on('exit', () => console.log(process.memoryUsage().rss));`);
  const [few, many] = [10, 1000].map((episodes) => {
    const flags = [`--episodes=${episodes}`, '--frames=6', '--jobs=2', `--record=runs-${episodes}`];
    return (
      play(['--require=./probe.cjs'], 'scene.json', ...flags)
        .trim()
        .split('\n')
        .at(-1) /
      2 ** 20
    );
  });
  const figures = `${many.toFixed(1)} MB, ${few.toFixed(1)} MB`;
  console.log(`Resident memory after 1,000 episodes: ${(many / few).toFixed(2)} × that after 10 (${figures})`);
}

try {
  compareJobs(10, 6);
  compareJobs(600, 4);
  compareMemory();
} finally {
  fs.rmSync(folder, { recursive: true });
}
