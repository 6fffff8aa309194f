// What the inspector changes, from the API and the command line. Stock three.js reads the results.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import * as THREE from 'three';
import { GEOMETRY_TYPES } from '../../core/model/properties/geometry';
import { MATERIAL_TYPES } from '../../core/model/properties/material-types';
import { fromRoot } from '../support/places';
import { group, matrix, mesh, pretty, scene, sun, world } from '../support/scenes';
import { flag, glbOf, RED_PNG } from '../unit/model-files';
import { assertNear } from './playing';
import { assertExit, folderWith } from './shell';

function stock(json) {
  const loader = new THREE.ObjectLoader();
  loader.parseImages = (images = []) =>
    Object.fromEntries(images.map(({ uuid, url }) => [uuid, new THREE.TextureSource({ url })]));
  const root = loader.parse(json);
  root.updateMatrixWorld();
  return root;
}

suite('editing from a shell', () => {
  let api;
  suiteSetup(async () => (api = await import(pathToFileURL(fromRoot('dist/api.mjs')).href)));

  async function opened(content, otherFiles = {}, name = 'scene.json') {
    const folder = folderWith({ [name]: content, ...otherFiles });
    const document = await api.open(folder.at(name));
    const json = () => JSON.parse(Buffer.from(document.bytes()));
    return { ...folder, document, json, loaded: (node) => stock(json()).getObjectByName(node) };
  }
  const twins = () => scene([mesh('Left'), mesh('Right', [2, 0, 0]), sun()]);

  test('a material or a geometry changes for one node, or with `shared` for all', async () => {
    const { document, loaded } = await opened(twins(), { 'red.png': RED_PNG });
    const before = loaded('Right');
    await document.find('Left').set({ 'material.color': `#${before.material.color.getHexString()}` });
    assert.equal(document.undo(), false);

    await document.find('Left').set({ 'material.color': 0xcc0033, 'material.side': 'both', 'geometry.width': 3 });
    const [left, right] = [loaded('Left'), loaded('Right')];
    assert.deepEqual(
      [left.material.color.getHex(), left.material.side, left.geometry.parameters.width],
      [0xcc0033, THREE.DoubleSide, 3],
    );
    assert.deepEqual(
      [right.material.toJSON(), right.geometry.parameters],
      [before.material.toJSON(), before.geometry.parameters],
    );
    document.undo();
    assert.equal(Buffer.from(document.bytes()).toString(), pretty(twins()));

    await document
      .find('Left')
      .set({ 'sharedMaterial.map': 'red.png', 'material.map.repeatX': 4, 'material.map.flipY': false });
    const maps = ['Left', 'Right'].map((name) => loaded(name).material.map);
    assert.deepEqual(
      maps.map(({ repeat, flipY }) => [repeat.x, flipY]),
      [
        [4, false],
        [1, true],
      ],
    );
    assert.equal(maps[1].image.url, `data:image/png;base64,${Buffer.from(RED_PNG).toString('base64')}`);
    await document.find('Right').set({ 'material.map': '' });
    assert.equal(loaded('Right').material.map, null);
  });

  test('every number of every material and geometry type can be set', async () => {
    for (const [group, types] of [
      ['material', MATERIAL_TYPES],
      ['geometry', GEOMETRY_TYPES],
    ])
      for (const [type, declared] of Object.entries(types)) {
        const [table, uuid] = group === 'material' ? ['materials', 'clay'] : ['geometries', mesh('').geometry];
        const { document, json } = await opened(scene([mesh('Crate')], { [table]: [{ uuid, type }] }));
        for (const [name, field] of Object.entries(declared.properties ?? declared)) {
          if (typeof field.default !== 'number' || field.when) continue;
          const before = json();
          const value = [field.min, field.max, field.default + 1].find(
            (each) => each !== undefined && each !== field.default,
          );
          await document.find('Crate').set({ [`${group}.${name}`]: value });
          assert.notDeepEqual(json(), before, `${type} ${name}`);
          document.undo();
        }
      }
  });

  test('set changes a light, the surroundings and the parent, and removes a component', async () => {
    const cart = group('Cart', [], { matrix: matrix([5, 0, 0], [0, 90, 0]) });
    const folder = folderWith({
      'scene.json': scene([mesh('Crate', [1, 2, 3], { userData: { physics: 'body=dynamic' } }), cart, sun()]),
    });
    for (const args of [
      ['Sun', 'light.intensity=7', 'castShadow=true', 'light.shadow.size=2048'],
      ['Scene', 'environment.fog=Linear', 'environment.fogFar=80', 'render.exposure=1.5'],
      ['Crate', 'parent=Cart', 'physics=false'],
    ])
      assert.deepEqual(await folder.run('set', 'scene.json', ...args), { code: 0, stdout: '', stderr: '' });
    const root = stock(folder.json('scene.json'));
    const [crate, light] = ['Crate', 'Sun'].map((name) => root.getObjectByName(name));
    assert.deepEqual([light.intensity, light.shadow.mapSize.x, root.fog.far], [7, 2048, 80]);
    assert.match(root.userData.render, /exposure=1\.5/);
    assert.deepEqual([crate.parent.name, crate.userData], ['Cart', {}]);
    assertNear(crate.getWorldPosition(new THREE.Vector3()).toArray(), [1, 2, 3]);
  });

  test('a wrong key or value says what there is, and changes nothing', async () => {
    const pair = mesh('Pair', [0, 0, 0], { material: ['clay', 'slate'] });
    const { document } = await opened(scene([mesh('Crate'), pair]), { 'notes.png': 'text' });
    for (const [node, changes, message] of [
      ['Crate', { 'material.colour': '#fff' }, /no field "colour"\. It has type, color/],
      ['Crate', { 'material.side': 'twice' }, /must be one of Front, Back, Both/],
      ['Crate', { 'material.map': 'notes.png' }, /notes\.png is not a PNG/],
      ['Crate', { 'material.map.repeatX': 2 }, /Set material\.map to an image first/],
      ['Crate', { 'light.intensity': 2 }, /"Crate" has no light/],
      ['Crate', { 'environment.fog': 'Linear' }, /Name a node that has: "Scene"/],
      ['Crate', { tree: true }, /Tree cannot be added to "Crate"/],
      ['Crate', { script: true }, /userData\.script=PATH/],
      ['Crate', { parent: 'Crate' }, /inside itself/],
      ['Crate', { 'part.Roof.visible': false }, /no linked model/],
      ['Pair', { 'material.color': '#fff' }, /material\.2\.color/],
    ])
      await assert.rejects(document.find(node).set(changes), message);
    assert.equal(document.undo(), false);
  });

  test('a model is linked under a parent, and its parts are overridden', async () => {
    const { gltf } = flag();
    const name = 'Cloth.001';
    gltf.getRoot().listNodes()[0].setName(name);
    const folder = folderWith({
      'levels/a.scene.json': scene([group('Mast', [], { matrix: matrix([0, 5, 0]) })]),
      'art/flag.glb': await glbOf(gltf),
    });
    const linked = await folder.run(
      'import',
      'art/flag.glb',
      '-o',
      'levels/a.scene.json',
      '--link',
      '--at',
      '1',
      '2',
      '-3',
      '--parent',
      'Mast',
    );
    assert.deepEqual(linked, { code: 0, stdout: 'flag\n', stderr: '' });
    const document = await api.open(folder.at('levels/a.scene.json'));
    const stored = () => JSON.parse(Buffer.from(document.bytes())).object.children[0].children[0].threeppAsset;
    assert.deepEqual([document.find('flag').position, stored().path], [[1, -3, -3], '../art/flag.glb']);
    await document.find('flag').set({ [`part.${name}.visible`]: false, [`part.${name}.position.y`]: 9 });
    assert.deepEqual(
      stored().nodes.map((part) => [part.name, part.visible, part.matrix[13]]),
      [[name, false, 9]],
    );
    await assert.rejects(
      document.find('flag').set({ 'part.Roof.visible': false }),
      new RegExp(`no part "Roof"\\. It has .*${name}`),
    );
    await document.find('flag').set({ [`part.${name}.reset`]: true, parent: document.root });
    assert.deepEqual(document.find('flag').position, [1, 2, -3]);
  });

  test("a pack's object is placed with its behavior and credit, in a new scene and in a world", async () => {
    const { document, at, json, run } = await opened(
      world([]),
      { 'editor.project.json': {}, 'flag.glb': await glbOf(flag().gltf) },
      'a.world.json',
    );
    assert.deepEqual(await run('place', 'starter', 'door', '-o', 'new.scene.json', '--at=2,0,0'), {
      code: 0,
      stdout: 'Door\n',
      stderr: '',
    });
    const door = stock(JSON.parse(fs.readFileSync(at('new.scene.json'), 'utf8'))).getObjectByName('Door');
    assert.deepEqual([door.position.x, door.userData.packRef.item, door.animations.length > 0], [2, 'door', true]);

    const manifest = {
      id: 'camp',
      title: 'Camp',
      license: 'CC0-1.0',
      items: [{ id: 'flag', name: 'Flag', kind: 'object', file: 'flag.glb' }],
    };
    folderWith({ 'manifest.json': manifest, 'flag.glb': fs.readFileSync(at('flag.glb')) }, at('camp'));
    await document.place(at('camp'), 'flag', { at: [0, 0, 4] });
    await document.link(at('assets/models/camp_flag.glb'));
    await document.save();
    assert.deepEqual(
      json().entities.map(({ modelRef, transform }) => [modelRef, transform.position[2]]),
      [
        ['assets/models/camp_flag.glb', 4],
        ['assets/models/camp_flag.glb', 0],
      ],
    );
    assert.deepEqual(fs.readdirSync(at('assets/models')), ['camp_flag.glb', 'camp_flag.glb.credit.json']);
    assertExit(await run('check', '--strict', 'a.world.json', 'new.scene.json'), 0);
    await assert.rejects(document.place('starter', 'dor'), /has no object "dor"\. It has wall, /);
  });
});
