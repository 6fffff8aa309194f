import assert from 'node:assert/strict';
import { longTest } from '../support/long';
import { mesh, pretty, python, scene } from '../support/scenes';
import { until } from '../support/until';
import { project } from '../unit/other-writers';
import { play, scripted } from './playing';
import { assertExit, ENCODINGS, folderWith } from './shell';

const STILL = [mesh('Crate')];
const DICE = python`
  import random
  class Dice:
      def start(self, obj):
          print(random.randrange(1000), obj.position.x)
          obj.position.x = 9
`;
const FOREVER = python`
  class Chatter:
      def update(self, dt):
          print("tick")
`;

suite('play: flags', () => {
  const LENGTHS = [
    [[], '600 frames, 10 s'],
    [['--seconds=2'], '120 frames, 2 s'],
    [['--seconds', '0.5'], '30 frames, 0.5 s'],
    [['--seconds=1e-9'], '1 frames, 0.0166667 s'],
    [['--frames', '900'], '900 frames, 15 s'],
    [['--frames=30', '--seconds=2'], '30 frames, 0.5 s'],
    [['--frames=300', '--seconds=2'], '120 frames, 2 s'],
    [['--dt=0.005', '--seconds=1'], '200 frames, 1 s'],
    [['--dt', '0.05', '--frames=20'], '20 frames, 1 s'],
    [['--dt=1', '--frames=15'], '15 frames, 15 s'],
    [['--seconds', '10', '--dt', '0.1'], '100 frames, 10 s'],
    [['--headless', '--size=640x480', '--vulkan', '--frames=60'], '60 frames, 1 s'],
  ];
  for (const [flags, length] of LENGTHS) {
    test(`${flags.join(' ') || 'no flag'} plays ${length} of simulated time`, async () => {
      const { code, stdout, stderr } = await play(STILL, flags);
      const summary = `episode 0: ${length} sim, 0 script(s), 0 error(s), 0 bodies, 0 sensor(s)\n`;
      assert.deepEqual({ code, stdout, stderr }, { code: 0, stdout: summary, stderr: '' });
    });
  }

  test('episodes start from the saved state, and without --seed they are identical', async () => {
    const { lines } = await play([scripted('Dice', DICE)], ['--episodes=2', '--frames=1']);
    assert.match(lines.join('\n'), /^(\d+) 0\.0\nepisode 0: (.*)\n\1 0\.0\nepisode 1: \2$/);
  });

  // What CPython draws after random.seed(n), for n from 41 up.
  const DRAWS = ['390 0.0', '654 0.0', '39 0.0', '418 0.0'];
  const drawsAndEpisodes = ({ lines }) => lines.map((line) => line.replace(/:.*/, ''));

  test('--seed gives episode k the seed N + k, and --jobs keeps the output in order', async () => {
    const result = await play([scripted('Dice', DICE)], ['--seed', '41', '--episodes', '3', '--jobs=2', '--frames=1']);
    assertExit(result, 0);
    assert.deepEqual(drawsAndEpisodes(result), [DRAWS[0], 'episode 0', DRAWS[1], 'episode 1', DRAWS[2], 'episode 2']);
  });

  longTest('--shard plays its share of the episodes, with the seeds they have in a whole run', async () => {
    const result = await play([scripted('Dice', DICE)], ['--seed=41', '--episodes=5', '--shard=1/2', '--frames=1']);
    assert.deepEqual(drawsAndEpisodes(result), [DRAWS[1], 'episode 1', DRAWS[3], 'episode 3']);
  });

  test('a negative seed can be given as a word of its own', async () => {
    assertExit(await play(STILL, ['--seed', '-5', '--frames=1']), 0);
  });

  test('--json ends with a summary on a line of its own', async () => {
    const source = 'class A:\n    def stop(self):\n        print("no line end", end="")\n';
    const crate = mesh('Crate', [0, 0, 0], { userData: { physics: 'mass=1' } });
    const { lines } = await play([scripted('A', source), crate], ['--json', '--frames=30']);
    assert.deepEqual(lines.slice(0, -1), [
      'no line end',
      'episode 0: 30 frames, 0.5 s sim, 1 script(s), 0 error(s), 1 bodies, 0 sensor(s)',
    ]);
    const episodes = [{ episode: 0, frames: 30, simTime: 0.5, scripts: 1, errors: 0, bodies: 1 }];
    assert.deepEqual(JSON.parse(lines.at(-1)), { file: 'scene.json', ok: true, episodes });
  });

  const MISTAKES = ['--seconds=0', '--seconds -1', '--seconds=', '--seconds', '--frames=1.5', '--episodes=0', '--dt=x']
    .concat([
      '--jobs=0',
      '--size=big',
      '--shard=2/2',
      '--shard=1',
      '--seed=0.5',
      '--keys=W,F13',
      '--script-timeout=0',
      '--fast',
    ])
    .map((line) => line.split(' '));
  test('a wrong flag is named, and exits with 2 before anything plays', async () => {
    for (const flags of MISTAKES) {
      const result = await play(STILL, flags);
      assertExit(result, 2);
      assert.equal(result.stdout, '');
      assert.ok(result.stderr.split('\n')[0].includes(flags[0].split('=')[0]), result.stderr);
    }
  });

  test('no file, or two, exits with 2', async () => {
    assertExit(await folderWith().run('play'), 2);
    assertExit(await play(STILL, ['other.json']), 2);
  });
});

suite('play: files and pipes', () => {
  test('a file that will not load exits with 1 and says why, in --json too', async () => {
    const folder = folderWith({ 'broken.json': '{\n  "object": ]\n}', 'foreign.json': { levels: [] } });
    const reasons = {
      'broken.json': /^broken\.json:2:13: /,
      'foreign.json': /^foreign\.json: This file is not a three\.js scene/,
      'gone.json': /^gone\.json: There is no such file/,
    };
    for (const [file, reason] of Object.entries(reasons)) {
      const result = await folder.run('play', file, '--json');
      assertExit(result, 1);
      assert.match(result.stderr, reason);
      assert.deepEqual(JSON.parse(result.stdout), { file, ok: false, episodes: [], error: result.stderr.trim() });
    }
  });

  test('a scene plays in every encoding', async () => {
    for (const encode of Object.values(ENCODINGS))
      assertExit(await play(encode(pretty(scene(STILL))), ['--frames=1']), 0);
  });

  test('what Play does not simulate is named once', async () => {
    const piles = ['A', 'B'].map((name) => mesh(name, [0, 0, 0], { userData: { granular: 'radius=0.1' } }));
    const result = await play(project(scene(piles)), ['--frames=2']);
    assertExit(result, 0);
    assert.deepEqual(result.stderr.trimEnd().split('\n'), [
      'scene.json: warning: Play does not simulate these, and leaves them out: granular (2).',
      "scene.json: warning: Play runs Python, and leaves out the three.js editor's 1 JavaScript script(s).",
    ]);
  });

  test('the components inside a linked model are named, once for each file', async () => {
    const linking = (name, path) => ({ uuid: name, name, type: 'Group', threeppAsset: { path } });
    const { run } = folderWith({
      'door.scene.json': scene([mesh('Leaf', [0, 0, 0], { userData: { physics: 'body=dynamic' } })]),
      'scene.json': scene(['door.scene.json', 'door.glb', 'door.glb'].map((path, i) => linking(`Link ${i}`, path))),
    });
    assertExit(await run('export', 'door.scene.json', '-o', 'door.glb'), 0);
    const { stderr } = await run('play', 'scene.json', '--frames=1');
    assert.deepEqual(stderr.match(/The components inside .*/g), [
      'The components inside door.glb do not play: Physics. Import the file in place of the link.',
    ]);
  });

  async function endlessRun() {
    const folder = folderWith({ 'scene.json': scene([scripted('Chatter', FOREVER)]) });
    const run = folder.start(['play', 'scene.json', '--frames=1000000000']);
    await until('the first line', () => run.output.stdout);
    return run;
  }

  test('a reader that leaves early ends the run quietly, and not as a clean one', async () => {
    const { child, ended } = await endlessRun();
    child.stdout.destroy();
    const { code, stderr } = await ended;
    assert.deepEqual([code, stderr], [141, '']);
  });

  for (const [signal, expected] of Object.entries({ SIGINT: 130, SIGTERM: 143 })) {
    test(`${signal} ends the run with exit code ${expected}`, async () => {
      const { child, ended } = await endlessRun();
      child.kill(signal);
      const { code, stderr } = await ended;
      assert.deepEqual([code, stderr], [expected, '']);
    });
  }
});
