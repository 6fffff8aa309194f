import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { floor, group, matrix, mesh, python, scene } from '../support/scenes';
import { until } from '../support/until';
import { scripted } from './playing';
import { assertExit, CLI, folderWith, launch, linesOf } from './shell';

/** Draws on every source of chance that a script has, and lets them all move a body. */
const GAMBLER = python`
  import os, random, sys, uuid
  class Gambler:
      def start(self, obj):
          random_bytes = [os.urandom(1)[0] / 255, uuid.uuid4().int % 100 / 100]
          chances = [random.random(), random.Random().random(), threepp.rand_float(), *random_bytes]
          body_of("Crate").apply_impulse(V(sum(chances), 0, 0))
          print(chances, threepp.Group().uuid, sys.flags.hash_randomization)
`;
const crate = () => mesh('Crate', [0, 0.6, 0], { userData: { physics: 'body=dynamic', sensor: 'type=imu;rate=60' } });
const eye = () =>
  group('Eye', [], { matrix: matrix([0, 1, 4]), userData: { sensor: 'type=depth;width=8;height=8;rate=10' } });

/** Each file's text, by its path in the folder. */
function filesIn(folder) {
  const names = fs.readdirSync(folder, { recursive: true }).filter((name) => name.endsWith('.csv'));
  return Object.fromEntries(names.sort().map((name) => [name, fs.readFileSync(path.join(folder, name), 'utf8')]));
}

suite('play: episodes', function () {
  // One test starts Python eleven times.
  this.timeout(480_000);

  longTest(
    "an episode's files and output are the same in sequence, under --jobs, in shards, alone and through the API",
    async () => {
      const { run, at } = folderWith({ 'scene.json': scene([floor(), crate(), eye(), scripted('Gambler', GAMBLER)]) });
      const play = async (...flags) => {
        const result = await run('play', 'scene.json', '--seconds=1', ...flags);
        assertExit(result, 0);
        return linesOf(result.stdout);
      };
      const whole = ['--episodes=3', '--seed=5'];
      // The shards run at once, and share a folder as they would on a cluster.
      const [inSequence, inJobs, even, odd, alone] = await Promise.all([
        play(...whole, '--record=sequence'),
        play(...whole, '--record=jobs', '--jobs=3'),
        play(...whole, '--record=shards', '--shard=0/2'),
        play(...whole, '--record=shards', '--shard=1/2'),
        play('--seed=7', '--record=alone'),
      ]);
      assert.deepEqual(inJobs, inSequence);
      assert.deepEqual([...even.slice(0, 2), ...odd, ...even.slice(2)], inSequence);
      assert.equal(alone[0], inSequence[4]);
      assert.match(inSequence[5], /^episode 2: 60 frames, .* 2 sensor\(s\), 70 row\(s\) recorded$/);
      // Hashes are not salted, so a set's order is the same in every build.
      assert.match(alone[0], / 0$/);

      const files = filesIn(at('sequence'));
      assert.equal(new Set(Object.values(files)).size, 9);
      assert.deepEqual(filesIn(at('jobs')), files);
      assert.deepEqual(filesIn(at('shards')), files);
      assert.deepEqual(filesIn(at('alone')), filesIn(at('sequence/episode_002')));
      const { open } = await import(pathToFileURL(fromRoot('dist/api.mjs')).href);
      let reading;
      const sessions = [{ stop: (played) => ([reading] = played.find('Crate').readings()) }];
      await (await open(at('scene.json'))).play({ seconds: 1, seed: 7, record: at('api'), sessions, onLog() {} });
      assert.deepEqual(filesIn(at('api')), filesIn(at('alone')));
      const lastRow = linesOf(Object.values(filesIn(at('alone')))[0]).at(-1);
      assert.equal(
        Object.values(reading.values)
          .map((value) => Number(value.toPrecision(9)))
          .join(),
        lastRow,
      );
    },
  );

  test('Ctrl+C leaves whole rows, and says which recordings are cut short', async function () {
    if (process.platform === 'win32') this.skip();
    const { start, at } = folderWith({ 'scene.json': scene([floor(), crate()]) });
    const flags = ['--frames=1000000000', '--episodes=5', '--jobs=2', '--record=runs', '--json'];
    const { child, ended } = start(['play', 'scene.json', ...flags], { detached: true });
    const recorded = () => (fs.existsSync(at('runs/episode_001')) ? Object.values(filesIn(at('runs'))) : []);
    await until('rows of both episodes', () => recorded().filter(Boolean).length === 2);
    // To the players too, as a terminal does.
    process.kill(-child.pid, 'SIGINT');
    const result = await ended;
    assertExit(result, 130);
    for (const text of recorded()) {
      assert.ok(text.endsWith('\n'));
      const rows = linesOf(text).slice(1);
      const isWhole = (cells, i) => cells.length === 7 && Math.round(60 * cells[0]) === i + 1;
      assert.ok(rows.length && rows.map((row) => row.split(',')).every(isWhole));
    }
    const incomplete = ['runs/episode_000', 'runs/episode_001'];
    assert.deepEqual(
      linesOf(result.stderr),
      incomplete.map((folder) => `The recording in ${folder} stops before its episode's end.`),
    );
    const error = 'It was ended by SIGINT.';
    assert.deepEqual(JSON.parse(result.stdout), { file: 'scene.json', ok: false, episodes: [], error, incomplete });
  });

  test('a terminal shows progress, and is left with the summaries alone', async () => {
    const { root } = folderWith({
      'scene.json': scene([floor(), crate()]),
      // Both streams go to one pipe, in the order in which a terminal would get them.
      'terminal.cjs': 'process.stderr.isTTY = true; process.stderr.write = (text) => process.stdout.write(text);',
    });
    const args = ['--require=./terminal.cjs', CLI, 'play', 'scene.json', '--frames=6000', '--episodes=1000'];
    const { child, output, ended } = launch(process.execPath, args, { cwd: root, env: { TERM: 'xterm' } });
    await until('progress', () => /\r\[[#.]{20}\] \d+% {2}[1-9]\d*\/1000 episodes {2}[\d:]+ left/.test(output.stdout));
    child.kill();
    const onScreen = (await ended).stdout.split('\n').map((line) => line.split('\r\x1b[K').at(-1));
    if (process.platform !== 'win32') assert.equal(onScreen.at(-1), '');
    for (const line of onScreen.slice(0, -1)) assert.match(line, /^episode \d+: 6000 frames/);
  });

  test('the episodes with errors are named at the end, and a shard that has none to play says so', async () => {
    const { run } = folderWith({
      'scene.json': scene([mesh('Crate', [0, 0, 0], { userData: { script: 'lost.py' } })]),
    });
    const [failing, empty] = await Promise.all([
      run('play', 'scene.json', '--frames=1', '--episodes=4', '--shard=1/2', '--jobs=2'),
      run('play', 'scene.json', '--episodes=2', '--shard=3/4'),
    ]);
    assertExit(failing, 1);
    assert.equal(linesOf(failing.stderr).at(-1), '2 of 2 episodes had errors: 1, 3.');
    const stderr = 'scene.json: warning: Shard 3/4 has none of the 2 episode(s).\n';
    assert.deepEqual(empty, { code: 0, stdout: '', stderr });
  });
});
