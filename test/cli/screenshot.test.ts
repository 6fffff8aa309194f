import assert from 'node:assert/strict';
import fs from 'node:fs';
import { PNG } from 'pngjs';
import { openFile } from '../../core/model/formats/open';
import { assetsBeside } from '../../core/node/disk-assets';
import { Studio } from '../../kit/cli/studio/studio';
import { findChromium } from '../../scripts/hosts/chromium.mjs';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { group, mesh, python, scene } from '../support/scenes';
import { assertExit, folderWith, linesOf } from './shell';

const [RED, GREEN, BLUE, CLEAR] = ['255,0,0,255', '0,255,0,255', '0,0,255,255', '0,0,0,0'];

/** Slides the cube right at 1 m/s while D is down. */
const SLIDER = python`
  from threepp import editor
  class Slider:
      def start(self, obj):
          self.obj = obj
      def update(self, dt):
          self.obj.position.x += dt * editor.is_key_down("D")
      def stop(self):
          print(f"{self.obj.position.x:.2f} after {editor.time.sim_time:.2f} s")
`;

/** A red cube in front of the camera, and far to its side one with a green image from a file. */
function cubes(userData = {}) {
  const green = new PNG({ width: 1, height: 1 });
  green.data.set([0, 255, 0, 255]);
  const nodes = [
    mesh('Red', [0, 0, 0], { material: 'red', userData: { scriptSource: SLIDER } }),
    mesh('Green', [-50, 0, 0], { material: 'green' }),
    mesh('Blue', [0, 0, -3], { material: 'blue' }),
  ];
  const flat = { type: 'MeshBasicMaterial', toneMapped: false };
  const content = scene(nodes, {
    materials: [
      { ...flat, uuid: 'red', color: 0xff0000 },
      { ...flat, uuid: 'blue', color: 0x0000ff },
      { ...flat, uuid: 'green', map: 'texture' },
    ],
    textures: [{ uuid: 'texture', image: 'image' }],
    images: [{ uuid: 'image', url: 'grün 1.png' }],
  });
  content.object.userData = { editorView: '0,0,5@0,0,0', ...userData };
  return folderWith({ 'scene.json': content, 'grün 1.png': PNG.sync.write(green) });
}

suite('screenshot', () => {
  const shoot = (folder, ...flags) =>
    folder.run('screenshot', 'scene.json', '--size=96x64', `--browser=${findChromium()}`, ...flags);

  /** @param across From 0 at the left to 1 at the right, halfway down. */
  function colorOf(folder, name, across = 0.5) {
    const { width, height, data } = PNG.sync.read(folder.bytes(name));
    assert.deepEqual([width, height], [96, 64]);
    const at = 4 * (width * (height >> 1) + Math.floor(across * width));
    return data.subarray(at, at + 4).join();
  }

  test('each shot is a file, with linked images drawn and no script run', async () => {
    const folder = cubes();
    const result = await shoot(folder, '-o', 'out.png', '--shot=0,0,5@0,0,0', '--shot', '-50,0,5@-50,0,0:side');
    assert.deepEqual(result, { code: 0, stdout: 'out_1.png\nout_side.png\n', stderr: '' });
    const colors = [colorOf(folder, 'out_1.png'), colorOf(folder, 'out_1.png', 0.1), colorOf(folder, 'out_side.png')];
    assert.deepEqual(colors, [RED, CLEAR, GREEN]);
  });

  longTest('a picture is still made when the graphics process dies before or between shots', async () => {
    const folder = cubes();
    const studio = await Studio.open(fromRoot('dist'), findChromium());
    try {
      for (const moment of ['photograph', 'load', 'photograph']) {
        const crashAt = (step) => step === moment && studio.browser.send('Browser.crashGpuProcess');
        await crashAt('load');
        await studio.load(openFile(folder.bytes('scene.json')).format, assetsBeside(folder.at('scene.json')), {
          width: 96,
          height: 64,
        });
        await crashAt('photograph');
        fs.writeFileSync(folder.at('out.png'), await studio.call('photograph'));
        assert.equal(colorOf(folder, 'out.png'), RED, moment);
      }
    } finally {
      await studio.close();
    }
  });

  test("--keys lets go before the shot, which is from the file's own view", async () => {
    const folder = cubes();
    const result = await shoot(folder, '-o', 'out.png', '--seconds=2', '--keys=D');
    assert.deepEqual(result, { code: 0, stdout: 'out.png\n2.00 after 4.00 s\n', stderr: '' });
    assert.deepEqual([colorOf(folder, 'out.png'), colorOf(folder, 'out.png', 0.8)], [BLUE, RED]);
  });

  longTest(
    'with --hold-keys the camera follows a moving subject, and --bench times the frames after that',
    async () => {
      const folder = cubes({ editorFollow: 'Red' });
      const result = await shoot(folder, '-o', 'out.png', '--keys=D', '--hold-keys', '--bench=6', '--json');
      assertExit(result, 0);
      assert.equal(colorOf(folder, 'out.png'), RED);
      assert.match(
        result.stdout,
        /^3\.10 after 3\.10 s\n6 frames of 96x64 on .+\ndraw: median [\d.]+ ms, p95 .*\nplay: /m,
      );
      const { ok, files, bench } = JSON.parse(linesOf(result.stdout).at(-1));
      assert.deepEqual([ok, files, bench.frames], [true, ['out.png'], 6]);
      assert.ok(bench.draw.median > 0 && bench.draw.median <= bench.draw.p95 && bench.draw.p95 <= bench.draw.max);
    },
  );

  test('without a browser it says how to get one, and writes nothing', async () => {
    const folder = folderWith({ 'scene.json': scene([group('Empty')]) });
    const args = ['screenshot', 'scene.json', '-o', 'out.png'];
    const cases = [
      [[...args, '--browser=no/such'], /There is no browser at no\/such/],
      [[...args, `--browser=${process.execPath}`], /ended as it started\. Is it Chrome or Chromium\?/],
    ];
    // Elsewhere a browser is found in its usual place, whatever PATH is.
    if (process.platform === 'linux') cases.push([args, /Chrome or Chromium, and neither was found\. Install one/]);
    for (const [words, message] of cases) {
      const result = await folder.start(words, { env: { PATH: folder.root } }).ended;
      assertExit(result, 1);
      assert.match(result.stderr, message);
    }
    assert.deepEqual(fs.readdirSync(folder.root), ['scene.json']);
  });

  test('a wrong flag exits with 2, and a file that is no PNG is not replaced', async () => {
    const folder = folderWith({ 'scene.json': scene([]), 'notes.png': 'my notes' });
    const wrong = [
      '--size=0x5',
      '--shot=1,2,3',
      '--shot=1,2,3@0,0,0:../up',
      '--hold-keys',
      '--bench=0',
      '--output=a.jpg',
    ];
    const run = (...flags) => folder.run('screenshot', 'scene.json', '-o', 'notes.png', ...flags);
    for (const result of await Promise.all(wrong.map((flag) => run(flag)))) {
      assertExit(result, 2);
      assert.match(result.stderr, /\n\nUsage: scenewright screenshot/);
    }
    assert.match((await run()).stderr, /notes\.png: This file is not a PNG/);
    assert.equal(folder.text('notes.png'), 'my notes');
  });
});
