// The files in test/fixtures/format-1 were written by version 0.1.0. They are never changed or written again.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { ObjectLoader } from 'three';
import { openFile } from '../../core/model/formats/open';
import { heightAt, readTerrain, terrainNodeOf } from '../../core/model/world-format/terrain';
import { assetsBeside } from '../../core/node/disk-assets';
import { unpack } from '../../features/packs/model/archive';
import { CreditsUpdate } from '../../features/packs/model/credits';
import { packOfList, readItems } from '../../features/packs/model/lists';
import { creditsUsedBy } from '../../features/packs/model/used-credits';
import { longTest } from '../support/long';
import { fromRoot } from '../support/places';
import { assertNear } from './playing';
import { assertExit, folderWith } from './shell';

const SCENE = 'scene/workshop.scene.json';
const MISSING_MESH = 'scene/missing-mesh.scene.json';
const WORLD = 'world/assets/worlds/yard.world.json';
const PREFAB = 'world/assets/prefabs/cairn.prefab.json';

/** What was entered, by node and component. */
const ENTERED = [
  ['Crate', 'physics', { body: 'dynamic', mass: 4, restitution: 0 }],
  ['Crate', 'sensor', { type: 'imu', seed: 7 }],
  ['Jelly', 'physics', { body: 'soft', voxel: 2 }],
  ['Hinge', 'joint', { type: 'revolute', limited: true, upper: 1.5 }],
  ['Cart', 'vehicle', { mass: 900, wheelfr: 'Wheel FR', wheelrl: 'Wheel RL' }],
  ['Arm', 'articulation', { stiffness: 800, fixedbase: true }],
  ['Pipe', 'spline', { mesh: 'tube', samples: 2, radialSegments: 4 }],
  ['Waypoint', 'conveyorWp', { radius: 0.25 }],
  ['Wall', 'conveyorWall', { height: 0.25 }],
  ['Sapling', 'tree', { seed: 5, attractorCount: 8 }],
  ['Sign', 'text', { text: 'Hi', curveSegments: 1 }],
  ['Buoy', 'animation', { clip: 'Rise', speed: 0.5 }],
  ['Chime', 'sound', { file: 'chime.wav', volume: 0.5 }],
  ['Ring', 'script', { speed: 2.5 }],
  ['Posts', 'generator', { count: 3 }],
];

function copied() {
  const folder = folderWith();
  fs.cpSync(fromRoot('test/fixtures/format-1'), folder.root, { recursive: true });
  return folder;
}

suite('files of format 1', () => {
  let api;
  suiteSetup(async () => (api = await import(pathToFileURL(fromRoot('dist/api.mjs')).href)));

  test('check finds nothing in them, apart from the mesh that was missing then too', async () => {
    const { run } = copied();
    const result = await run('check', SCENE, WORLD, PREFAB, 'yard-kit.zip', 'yard-kit/manifest.json');
    assert.deepEqual(result, { code: 0, stdout: '5 file(s) checked: 0 error(s), 0 warning(s)\n', stderr: '' });
    assert.match((await run('check', MISSING_MESH)).stdout, /shade\.stl was not found[^]*0 error\(s\), 1 warning/);
  });

  test('they save to the same bytes, also after an edit is saved and undone', async () => {
    const { at, bytes } = copied();
    for (const name of [SCENE, MISSING_MESH, WORLD, PREFAB]) {
      const [original, document] = [bytes(name), await api.open(at(name))];
      assert.ok(original.equals(document.bytes()), name);
      await document.add('box');
      await document.save();
      assert.ok(!original.equals(bytes(name)), name);
      document.undo();
      await document.save();
      assert.ok(original.equals(bytes(name)), name);
    }
  });

  test("the scene's components keep their values", async () => {
    const document = await api.open(copied().at(SCENE));
    const belt = document.find('Waypoint').parent;
    for (const [node, key, entered] of [...ENTERED, [belt.id, 'conveyor', { speed: 0.8, frame: false }]]) {
      const values = await document.find(node).component(key);
      assert.deepEqual(values, { ...values, ...entered }, `${key} of ${node}`);
    }
    assert.equal(document.find('Crate').userData('note'), 'Zerbrechlich: Gläser');
    assertNear(document.find('shoulder').rotation, [0, 0, 30]);
  });

  test('the scene plays: its bodies, scripts, clip and robot', async () => {
    const document = await api.open(copied().at(SCENE));
    const [logged, seen] = [[], {}];
    const update = (run) => {
      for (const name of ['Crate', 'Float', 'Ring']) seen[name] = run.find(name).position;
      Object.assign(seen, { turn: run.find('Ring').quaternion, joints: run.find('Arm').robot.positions });
    };
    const result = await document.play({
      seconds: 1,
      sessions: [{ update }],
      onLog: ({ text }) => logged.push(text.trim()),
    });
    assert.deepEqual(logged, ['spin 2.5', 'hello from Greeter']);
    assert.deepEqual(result, { ...result, scripts: 2, errors: 0, bodies: 7, sensors: 1, conveyors: 1 });
    assertNear(seen.Crate, [0, 0.5, 0], 0.02);
    assertNear(seen.Float, [0, 0.5, 0], 0.02);
    assertNear(seen.turn, [0, Math.sin(2.5 / 2), 0, Math.cos(2.5 / 2)], 0.03);
    assertNear([seen.joints.shoulder, seen.joints.slide], [Math.PI / 6, 0], 0.02);
  });

  test("Re-import only completes the robot's table, and the generator makes the same posts", async () => {
    const { run, bytes, at } = copied();
    const original = JSON.parse(bytes(SCENE).toString());
    assertExit(await run('import', 'scene/robot/arm.urdf', '-o', SCENE, '--replace', 'Arm'), 0);
    const completed = JSON.parse(bytes(SCENE).toString());
    const table = completed.object.children.find(({ name }) => name === 'Arm').threeppRobot;
    assert.deepEqual([table.version, table.joints[0].effort, table.joints[0].velocity], [2, 1, 1]);
    delete table.version;
    for (const joint of table.joints) for (const key of ['effort', 'velocity']) delete joint[key];
    assert.deepEqual(completed, original);

    const posts = async () =>
      (await api.open(at(SCENE))).find('Generated').children.map(({ id, name, position }) => [id, name, position]);
    const before = await posts();
    assertExit(await run('generate', SCENE), 0);
    assert.deepEqual([before.length, await posts()], [3, before]);
  });

  longTest(
    "Re-import keeps the color given to a robot's STL mesh, and follows the mesh when that changes",
    async () => {
      const { run, json, text, at } = copied();
      const reimported = async () => {
        assertExit(await run('import', 'scene/robot/arm.urdf', '-o', SCENE, '--replace', 'Arm'), 0);
        const { geometries, materials, object } = json(SCENE);
        const arm = object.children.find(({ name }) => name === 'Arm');
        const plain = materials.map(({ uuid, type, color }) => ({ uuid, type, color }));
        return new ObjectLoader().parse({ geometries, materials: plain, object: arm }).getObjectByName('finger visual');
      };
      const [{ uuid }, painted] = [(await reimported()).material, json(SCENE)];
      painted.materials.find((material) => material.uuid === uuid).color = 0xff8800;
      fs.writeFileSync(at(SCENE), JSON.stringify(painted));
      assert.equal((await reimported()).material.color.getHex(), 0xff8800);

      const stl = 'scene/robot/finger.stl';
      fs.writeFileSync(at(stl), text(stl).replaceAll('vertex 1 0 0', 'vertex 3 0 0'));
      assert.equal(Math.max(...(await reimported()).geometry.attributes.position.array), 3);
    },
  );

  test('the world keeps its terrain, entities and prefab, and plays', async () => {
    const { run, at, bytes } = copied();
    const terrain = readTerrain(terrainNodeOf(openFile(bytes(WORLD)).format).value);
    assert.deepEqual([heightAt(terrain, -12, -4), heightAt(terrain, -10, -4)], [1.5, 1.125]);
    assert.deepEqual(terrain.layers[0].weights.slice(10, 12), [1, 0.5]);
    const placesIn = async (name) => (await api.open(at(name))).nodes().map(({ id, position }) => `${id} ${position}`);
    const places = await placesIn(WORLD);
    for (const place of ['ent_0002 3,0,-2', 'ent_0005 7,0,-4', 'light_1 0,6,0', 'water_1 10,0.5,4'])
      assert.ok(places.includes(place), place);
    assert.deepEqual((await placesIn(PREFAB)).slice(-2), ['ent_0001 -1,0,0', 'ent_0002 1,0,0']);
    for (const args of [
      ['play', WORLD, '--frames', '5'],
      ['export', WORLD, '-o', 'yard.glb'],
    ]) {
      const { code, stderr } = await run(...args);
      assert.equal(code, 0);
      assert.doesNotMatch(stderr, /box/);
    }
  });

  test("the pack's zip holds its folder, and its items keep their credits", async () => {
    const { bytes, json } = copied();
    const files = await unpack(bytes('yard-kit.zip'));
    assert.equal(files.size, 6);
    for (const [name, content] of files) assert.ok(bytes(`yard-kit/${name}`).equals(content), name);
    const manifest = json('yard-kit/manifest.json');
    const items = readItems(manifest, packOfList(manifest, 'manifest.json', 'other'));
    assert.deepEqual(
      items.map(({ id, kind, license, author }) => [id, kind, license, author].join()),
      ['wedge,object,CC-BY-4.0,Scenewright', 'chime,audio,CC0-1.0,Scenewright', 'moss,texture,CC0-1.0,Scenewright'],
    );
  });

  test('credits are found again, and writing them keeps each line once', async () => {
    const { at, bytes, text } = copied();
    const creditsOf = async (name) => (await creditsUsedBy(openFile(bytes(name)).format, assetsBeside(at(name)))).items;
    // A prefab has no userData, so only the model's credit file can tell.
    const [{ title, license }] = await creditsOf(PREFAB);
    assert.deepEqual([title, license], ['Wedge', 'CC-BY-4.0']);
    for (const name of [SCENE, WORLD]) {
      const [home] = name.split('/');
      const old = text(`${home}/CREDITS.md`);
      const written = new CreditsUpdate(old, path.posix.relative(home, name), await creditsOf(name)).text();
      const visible = (markdown) => markdown.split('\n').filter((line) => line && !line.startsWith('<!--'));
      assert.deepEqual(visible(written), visible(old));
    }
  });
});
