import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { longTest } from '../support/long';
import { chainUrdf, flatTerrain, hollowGltf, HUGE_SPHERE, nestedScene, scannedStl } from '../support/oversized';
import { entity, group, mesh, python, scene, world } from '../support/scenes';
import { assertExit, CLI, folderWith, launch } from './shell';

const MAX_MEGABYTES = 600;
/** Notes the most memory that the command held, with its threads. On Linux `maxRSS` starts at that of the test's process. */
const METER = `process.on('exit', () => {
  const fs = require('node:fs');
  const own = process.platform === 'linux' && /VmHWM:\\s*(\\d+)/.exec(fs.readFileSync('/proc/self/status', 'utf8'))[1];
  fs.writeFileSync('peak', String((own || process.resourceUsage().maxRSS) / 1024));
});`;

/** As `folderWith`, but each command must stay within the cap on memory, and is killed after a minute. */
function cappedFolder(files) {
  const folder = folderWith({ ...files, 'meter.cjs': METER });
  async function run(...args) {
    const flags = [`--max-old-space-size=${MAX_MEGABYTES}`, '-r', folder.at('meter.cjs')];
    const options = { cwd: folder.root, timeout: 60_000, killSignal: 'SIGKILL' };
    const result = await launch(process.execPath, [...flags, CLI, ...args], options).ended;
    assert.ok(Number(folder.text('peak')) < MAX_MEGABYTES, `${args[0]} took ${folder.text('peak')} MB`);
    assert.doesNotMatch(result.stderr, /^\s+at .*:\d+:\d+/m);
    return { ...result, output: result.stdout + result.stderr };
  }
  return { ...folder, run };
}

async function assertSays(running, code, message) {
  const result = await running;
  assertExit(result, code);
  assert.match(result.output, message);
}

suite('limits, under a cap on memory and time', () => {
  longTest(
    'the longest chain of links imports, and is then checked, edited, merged, re-imported, played and exported',
    async () => {
      const { run, json, at } = cappedFolder({ 'snake.urdf': chainUrdf(298) });
      assertExit(await run('import', 'snake.urdf', '-o', 'scene.json'), 0);
      await assertSays(run('check', 'scene.json'), 0, /0 error\(s\), 0 warning/);
      assertExit(await run('set', 'scene.json', 'Arm', 'joints.j200=90', '-o', 'ours.json'), 0);
      assertExit(await run('set', 'scene.json', 'l297', 'name=tip', '-o', 'theirs.json'), 0);
      assertExit(await run('merge', 'scene.json', 'ours.json', 'theirs.json', '-o', 'merged.json'), 0);
      assertExit(await run('import', 'snake.urdf', '-o', 'ours.json', '--replace', 'Arm'), 0);
      assertExit(await run('export', 'merged.json', '-o', 'snake.glb'), 0);

      const merged = json('merged.json');
      merged.object.children[0].userData.scriptSource = python`
      import threepp
      class Probe:
          def start(self, robot):
              for each in robot, robot.clone():
                  tip = each.get_object_by_name("tip").get_world_position()
                  print(f"tip {tip.x:.2f} {tip.y:.2f}")
    `;
      fs.writeFileSync(at('merged.json'), JSON.stringify(merged));
      // 200 links along X, and after the bend 97 along Y.
      await assertSays(run('play', 'merged.json', '--frames', '1'), 0, /(tip 100\.00 48\.55[^]*){2}/);
    },
  );

  longTest('a robot of 255 links is simulated, and one of more is a prop that check warns of', async () => {
    const { run } = cappedFolder({ '255.urdf': chainUrdf(255), '256.urdf': chainUrdf(256) });
    for (const links of [255, 256]) {
      assertExit(await run('import', `${links}.urdf`, '-o', `${links}.json`), 0);
      assertExit(await run('set', `${links}.json`, 'Arm', 'articulation.fixedbase=false'), 0);
    }
    const { code, stderr } = await run('play', '255.json', '--frames', '3');
    assert.deepEqual([code, stderr], [0, '']);
    await assertSays(run('play', '256.json', '--frames', '3'), 0, /256 links, and at most 255/);
    await assertSays(run('check', '256.json'), 0, /256 links, and at most 255/);
  });

  test('check warns of a prefab whose nested ones make more than 10,000 parts', async () => {
    const instance = (name, prefabRef) => entity(name, [0, 0, 0], { modelRef: null, prefabRef });
    const files = { 'editor.project.json': {}, 'a.world.json': world([instance('Top', 'p0')]) };
    for (let i = 0; i <= 40; i++) {
      const children = i < 40 ? ['a', 'b'].map((name) => instance(name, `p${i + 1}`)) : [];
      files[`assets/prefabs/p${i}.prefab.json`] = { schemaVersion: 2, id: `p${i}`, name: `p${i}`, children };
    }
    await assertSays(cappedFolder(files).run('check', 'a.world.json'), 0, /"Top" .* more than 10000 parts/);
  });

  test('two branches that each fit, and together are too deep, are not merged', async () => {
    const [base, ours, theirs] = [0, 1, 2].map(() => nestedScene(400, [group('Pair')]));
    const deepest = (node) => (node.children ? deepest(node.children[0]) : node);
    deepest(ours.object).children = [ours.object.children.pop()];
    let node = theirs.object.children[1];
    for (let i = 0; i < 250; i++) node.children.push((node = group(`New ${i}`)));
    const texts = [base, ours, theirs].map((content) => JSON.stringify(content));
    const { run, text } = cappedFolder({ 'base.json': texts[0], 'ours.json': texts[1], 'theirs.json': texts[2] });
    await assertSays(run('merge', 'base.json', 'ours.json', 'theirs.json'), 2, /nested more than 600 deep/);
    assert.ok(text('ours.json') === texts[1]);
  });

  test('a sphere of 32000 × 16000 segments fails check and Play, and is a box in an export', async () => {
    const globe = mesh('Globe', [0, 0, 0], { userData: { physics: 'body=static;shape=trimesh' } });
    const { run } = cappedFolder({ 'scene.json': scene([globe], { geometries: [HUGE_SPHERE] }) });
    const fault = /512,048,001 vertices, and the limit is 6,000,000/;
    await assertSays(run('check', 'scene.json'), 1, fault);
    await assertSays(run('play', 'scene.json', '--frames', '1'), 1, fault);
    await assertSays(run('export', 'scene.json', '-o', 'out.glb'), 0, fault);
  });

  test('faces that ask for the two billionth material are exported without it', async () => {
    const position = { itemSize: 3, type: 'Float32Array', array: [0, 0, 0, 1, 0, 0, 0, 1, 0] };
    const data = {
      attributes: { position },
      groups: [0, 2e9].map((materialIndex) => ({ start: 0, count: 3, materialIndex })),
    };
    const geometries = [{ uuid: 'cube', type: 'BufferGeometry', data }];
    const { run } = cappedFolder({
      'scene.json': scene([mesh('Face', [0, 0, 0], { material: ['clay'] })], { geometries }),
    });
    assertExit(await run('export', 'scene.json', '-o', 'out.glb'), 0);
  });

  test('userData that is nested thousands deep is refused by Play and export', async () => {
    const text = JSON.stringify(scene([mesh('Crate', [0, 0, 0], { userData: { note: 'deep' } })]));
    const { run } = cappedFolder({ 'scene.json': text.replace('"deep"', '['.repeat(20_000) + ']'.repeat(20_000)) });
    await assertSays(run('play', 'scene.json'), 1, /nested too deep/);
    await assertSays(run('export', 'scene.json', '-o', 'out.glb'), 1, /nested too deep/);
  });

  test('a glTF of 90 million vertices is refused', async () => {
    const { run, at } = cappedFolder({ 'a.gltf': hollowGltf(90e6) });
    await assertSays(run('import', 'a.gltf', '-o', 'scene.json'), 1, /a\.gltf was not imported\. It is too large/);
    assert.ok(!fs.existsSync(at('scene.json')));
  });

  test('a file of over 2 GB is refused with its size and the limit, as a scene, a model or an output', async () => {
    const { run, at } = cappedFolder({ 'big.json': '', 'big.stl': '', 'small.json': scene([mesh('Crate')]) });
    for (const name of ['big.json', 'big.stl']) fs.truncateSync(at(name), 2.5e9);
    const refusal = /big\.\w+.* The file is 2\.5 GB\. The limit is 2 GB, and 500 MB for a scene/;
    await assertSays(run('check', 'big.json'), 1, refusal);
    await assertSays(run('import', 'big.stl', '-o', 'new.json'), 1, refusal);
    await assertSays(run('set', 'small.json', 'Crate', 'name=Box', '-o', 'big.json'), 1, refusal);
    assert.equal(fs.statSync(at('big.json')).size, 2.5e9);
    for (const name of ['big.json', 'big.stl']) fs.rmSync(at(name));
  });

  test('a terrain of 2050 a side fails check', async () => {
    const { run } = cappedFolder({ 'a.world.json': JSON.stringify(world([], { terrain: flatTerrain(2050, 2050) })) });
    await assertSays(run('check', 'a.world.json'), 1, /2050 × 2050 vertices, and the limit is 2049/);
  });

  test('the API refuses what would not open, and keeps what was there', async () => {
    const api = await import(pathToFileURL(CLI.replace(/cli\.mjs$/, 'api.mjs')).href);
    const { at, bytes } = folderWith({ 'scene.json': JSON.stringify(nestedScene(600)) });
    const document = await api.open(at('scene.json'));
    await assert.rejects(document.add('box', { parent: document.find('Tip') }), api.ScenewrightError);
    assert.ok(bytes('scene.json').equals(document.bytes()));
  });

  longTest('an STL of 80 MB imports into a threepp scene with one number a line, which then opens', async function () {
    this.timeout(300_000);
    const metadata = { version: 4.5, type: 'Object', generator: 'threepp.ObjectExporter' };
    const { run, start, json } = folderWith({ 'scan.stl': scannedStl(1.6e6), 'scene.json': scene([], { metadata }) });
    // The heap that Node takes on a machine with 8 GB.
    const env = { ...process.env, NODE_OPTIONS: '--max-old-space-size=2048' };
    assertExit(await start(['import', 'scan.stl', '-o', 'scene.json'], { env }).ended, 0);
    assertExit(await run('check', 'scene.json'), 0);
    const { array } = json('scene.json').geometries.at(-1).data.attributes.position;
    assert.deepEqual([array.length, Math.fround(array[0])], [14.4e6, Math.fround(50 * Math.sin(3))]);
  });
});
