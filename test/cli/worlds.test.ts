import assert from 'node:assert/strict';
import fs from 'node:fs';
import { AnimationMixer, Box3 } from 'three';
import { isBareMarker } from '../../core/io/export/markers';
import { assetsBeside } from '../../core/node/disk-assets';
import { longTest } from '../support/long';
import { fromRoot, sample } from '../support/places';
import { entity, mesh, pretty, python, scene, world } from '../support/scenes';
import { drawnIn, loadGlb, loadObject, validator } from '../unit/converting';
import { assertNear, instanceOf, prefab, prefabChild } from '../unit/documents';
import { flag, glbOf } from '../unit/model-files';
import { build } from '../unit/pictures';
import { ODD_FILES } from '../unit/random-edits';
import { MEADOW } from '../unit/samples';
import { play, scripted } from './playing';
import { assertExit, folderWith } from './shell';

const LEVEL = 'assets/worlds/level.world.json';
const PEN = 'assets/prefabs/pen.prefab.json';

async function project(level) {
  const posts = [
    prefabChild('flag', [2, 0, 0], { modelRef: 'assets/models/flag.glb' }),
    prefabChild('post', [0, 0, 3]),
  ];
  return folderWith({
    'editor.project.json': {},
    [LEVEL]: level,
    [PEN]: prefab('pen', posts),
    'assets/prefabs/farm.prefab.json': prefab('farm', [prefabChild('pen', [0, 0, 0], instanceOf('pen'))]),
    'assets/models/flag.glb': await glbOf(flag().gltf),
  });
}

function boundsOf(object) {
  object.updateWorldMatrix(true, false);
  object.updateMatrixWorld(true);
  const { min, max } = new Box3().setFromObject(object, true);
  return [...min, ...max];
}

/** Stock three.js puts each node of both exports where the editor draws it. */
async function assertExportsAlike(folder, file) {
  const exports = await Promise.all(
    ['out.scene.json', 'out.glb'].map((name) => folder.run('export', file, '-o', name)),
  );
  for (const result of exports) assertExit(result, 0);
  assert.equal((await validator.validateBytes(folder.bytes('out.glb'))).issues.numErrors, 0);
  const { format, graph } = await build(fs.readFileSync(file), { assets: assetsBeside(file), draws: false });
  const stock = loadObject(folder.json('out.scene.json'));
  for (const root of [stock, await loadGlb(folder.bytes('out.glb'))]) {
    const byId = new Map();
    root.traverse((object) => byId.set(object.userData.bloom?.id, object));
    for (const node of format
      .childrenOf(format.root)
      .filter((node) => node.kind !== 'light' && !isBareMarker(format, node)))
      assertNear(boundsOf(byId.get(node.value.id ?? 'terrain')), boundsOf(graph.objectOf(node.handle)), 2e-3);
  }
  return stock;
}

suite('worlds on the command line', () => {
  test('export gives a three.js game the world, with its terrain, prefabs, lights and sky', async () => {
    const transform = { position: [5, 1, 0], rotation: [0.3, 0.5, 0.7], scale: [2, 2, 2] };
    const farm = { ...instanceOf('farm'), transform, tags: ['home'], userData: { kind: 'base', script: 'farm.py' } };
    const entities = [entity('Old Farm', [], farm), entity('Pen', [0, 0, 0], instanceOf('pen'))];
    const folder = await project({ ...ODD_FILES.world, entities });
    const stock = await assertExportsAlike(folder, folder.at(LEVEL));
    const home = stock.getObjectByName('Old Farm');
    const userData = { bloom: { id: 'id-Old Farm', tags: ['home'] }, kind: 'base', script: 'assets/worlds/farm.py' };
    assert.deepEqual(
      [home.userData, home.position.toArray()],
      [{ ...userData, physics: 'body=kinematic;shape=trimesh' }, [5, 1, 0]],
    );
    const [sun, lamp] = ['DirectionalLight', 'PointLight'].map((type) => stock.getObjectByProperty('type', type));
    assert.deepEqual([stock.isScene, stock.fog.far, lamp.distance, sun.shadow.mapSize.x], [true, 120, 9, 2048]);
    assert.match(stock.background.getHexString(), /^(7f|80)b[23]e[56]$/);
    let model;
    home.traverse((object) => (model ??= object.animations.length ? object : undefined));
    const still = boundsOf(home);
    new AnimationMixer(model).clipAction(model.animations[0]).play().getMixer().update(0.5);
    assert.notDeepEqual(boundsOf(home), still);

    const first = folder.text('out.scene.json');
    fs.writeFileSync(folder.at('scene.json'), pretty(scene([mesh('Mine')])));
    const [again, refused] = await Promise.all(
      ['out.scene.json', 'scene.json'].map((name) => folder.run('export', LEVEL, '-o', name)),
    );
    assert.deepEqual([again.code, refused.code], [0, 1]);
    assert.equal(folder.text('out.scene.json'), first);
    assert.match(refused.stderr, /not an earlier export/);
    assertExit(await folder.run('check', 'out.scene.json'), 0);
  });

  test('an exported world has no cube at its spawn point, and its terrain and boxes hold bodies', async () => {
    const faller = (name, at) => entity(name, at, { userData: { physics: 'body=dynamic;restitution=0' } });
    const entities = [
      entity('Start', [6, 0, 6], { userData: { kind: 'player_spawn' } }),
      entity('Plinth', [3, 0.5, 0]),
      faller('Low', [0, 2, 0]),
      faller('High', [3, 2, 0]),
    ];
    const terrain = { width: 3, depth: 3, cellSize: 10, origin: [-10, 0, -10], heights: Array(9).fill(0), layers: [] };
    const folder = await project(world(entities, { terrain }));
    const stock = await assertExportsAlike(folder, folder.at(LEVEL));
    for (const root of [stock, await loadGlb(folder.bytes('out.glb'))]) {
      const start = root.getObjectByName('Start');
      assert.deepEqual([start.userData.kind, drawnIn(start)], ['player_spawn', []]);
    }
    const level = folder.json('out.scene.json');
    const watcher = python`
      class Watcher:
          def update(self, dt):
              report("heights", find("Low").position.y, find("High").position.y)
    `;
    level.object.children.push(scripted('Watcher', watcher));
    const { reports, stderr } = await play(level, ['--seconds=2']);
    assertNear(reports.heights, [0.5, 1.5], 0.01);
    assert.doesNotMatch(stderr, /warning|error:/);
  });

  longTest('the example world has no problems, plays, and exports with a textured terrain', async () => {
    const [folder, isle] = [
      folderWith(),
      fromRoot('media/examples/lantern-isle/assets/worlds/lantern_isle.world.json'),
    ];
    const [checked, played] = await Promise.all([
      folder.run('check', isle),
      folder.run('play', isle, '--frames=5'),
      folder.run('export', isle, '-o', 'out.scene.json'),
    ]);
    assert.match(checked.stdout + checked.stderr, /0 error\(s\), 0 warning\(s\)/);
    assert.match(played.stdout, /2 script\(s\), 0 error\(s\), 4 bodies/);
    let ground;
    loadObject(folder.json('out.scene.json')).traverse(
      (part) => part.userData.bloom?.id === 'terrain' && (ground = part),
    );
    assert.match(ground.material.map.image, /^data:image\/png/);
  });

  test('export keeps a level of detail on the entity that it names', async () => {
    const lod = JSON.stringify({ levels: [{ source: 'object', ref: 'id-Stump' }] });
    const folder = folderWith({
      'a.world.json': world([entity('Oak', [0, 0, 0], { userData: { lod } }), entity('Stump')]),
    });
    assertExit(await folder.run('export', 'a.world.json', '-o', 'out.scene.json'), 0);
    const loaded = loadObject(folder.json('out.scene.json'));
    const [{ ref }] = JSON.parse(loaded.getObjectByName('Oak').userData.lod).levels;
    assert.equal(ref, loaded.getObjectByName('Stump').uuid);
  });

  longTest('export gives it the sample meadow too', async function () {
    await assertExportsAlike(folderWith(), sample(this, MEADOW));
  });

  test('set takes the environment, lights, rivers and layers, and names the fields that there are', async () => {
    const lamp = entity('Lamp', [0, 3, 0], { userData: { kind: 'point_light' } });
    const layers = [{ id: 'moss', textureRef: 'moss.png', weights: [0, 0, 0, 1], tileScale: 1 }];
    const level = { ...ODD_FILES.world, terrain: { ...ODD_FILES.world.terrain, layers } };
    const folder = folderWith({ [LEVEL]: level, 'old.world.json': world([lamp], { schemaVersion: 1 }) });
    const set = (...args) => folder.run('set', LEVEL, ...args);
    assertExit(await set('yard', 'environment.sunDirection=1,2,3', 'environment.skyColor=#ff0000'), 0);
    assertExit(await set('Brook', 'point.2.width=4', 'point.3.position=7,8,9', 'river.depth=0.5'), 0);
    assertExit(await set('Terrain', 'layer.1.tileScale=2'), 0);
    const { environment, rivers, terrain } = folder.json(LEVEL);
    assert.deepEqual([environment.sunDirection, environment.skyColor].flat(), [1, 2, 3, 1, 0, 0]);
    assert.deepEqual([rivers[0].widths, rivers[0].controlPoints[2], rivers[0].depth].flat(), [1, 4, 1, 7, 8, 9, 0.5]);
    assert.equal(terrain.layers[0].tileScale, 2);

    const [old, unknown, beyond] = await Promise.all([
      folder.run('set', 'old.world.json', 'Lamp', 'light.range=8'),
      set('Lamp', 'light.reach=8'),
      set('Brook', 'point.4.width=1'),
    ]);
    assert.deepEqual([old.code, unknown.code, beyond.code], [0, 2, 1]);
    assert.equal(folder.json('old.world.json').entities[0].userData.range, '8');
    assert.match(unknown.stderr + beyond.stderr, /It has color, intensity, range\.[^]*"Brook" has no point 4/);
  });

  test("set takes a world's own keys, keeps a prefab's bounds, and refuses a cycle", async () => {
    const folder = await project(world([entity('Crate', [0, 0, 0], { tags: ['a', 'b'] })]));
    const set = (...args) => folder.run('set', ...args);
    assertExit(await set(LEVEL, 'Crate', 'id=pen_1', 'prefabRef=pen', 'tags=b, c', 'tint=1.12,0,0'), 0);
    assertExit(await set(LEVEL, 'yard', 'metadata.music=calm', 'bounds.max=1,2,3'), 0);
    const crate = entity('Crate', [0, 0, 0], {
      id: 'pen_1',
      ...instanceOf('pen'),
      tint: [1.12, 0, 0, 1],
      tags: ['b', 'c'],
    });
    const rest = { bounds: { min: [-10, -5, -10], max: [1, 2, 3] }, metadata: { music: 'calm' } };
    assert.equal(folder.text(LEVEL), pretty(world([crate], rest)));

    assertExit(await set(PEN, 'post', 'position=0,0,30'), 0);
    assert.equal(folder.json(PEN).bounds.max[2], 30.5);
    const cycle = await set(PEN, 'post', 'prefabRef=farm');
    assertExit(cycle, 1);
    assert.match(cycle.stderr, /pen → farm → pen/);
  });
});
