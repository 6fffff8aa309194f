import assert from 'node:assert/strict';
import { AnimationMixer } from 'three';
import { applyIntents } from '../../core/model/intents';
import { findNode } from '../../core/model/nodes/find-node';
import { prunedScene } from '../../core/node/level/prune';
import { ExpandedFile } from '../../core/prefabs/expanded-file';
import { extract } from '../../features/extract/node/extract';
import { applyTransfer } from '../../features/extract/node/transfer';
import { reimportIntent } from '../../features/reimport/node/reimport';
import { instance } from '../support/instances';
import { scene } from '../support/scenes';
import { linesBetween, mergedCleanly, nodeIn, putUnder } from './comparing';
import { assertNear, assertSameModel, imported, loadObject } from './converting';
import {
  assetsOf,
  change,
  check,
  named,
  open,
  remove,
  restructure,
  savedText,
  savedValue,
  transform,
} from './documents';
import { COLLADA, FBX, flag, glbOf, MTL, OBJ, ply, png, RED_PNG, STL, uriOf } from './model-files';
import { contentOf, factsOf, loaded, part, reimport, sceneWith } from './reimporting';

const BLUE_PNG = png([0, 0, 255, 255]);
const door = (rest = {}, name = 'Door') => part(name, { size: 2, at: [1, 0, 0], paint: 'Paint', ...rest });
const body = (...children) => part('Body', { size: 1 }, ...children);
const wheel = (rest = {}) => part('Wheel', { size: 3, at: [0, 0, 1], ...rest });
const cart = (paint = {}, rest = {}) =>
  contentOf([body(door(rest)), wheel()], { Paint: { color: 0xff0000, ...paint } });

const setMaterial = (file, name, property, value, rest = {}) =>
  applyIntents(file, [
    { kind: 'property', nodes: [named(file, name).handle], propertyGroup: 'material', property, value, ...rest },
  ]);
const addUnder = (file, name, addable = 'box') =>
  applyIntents(file, [{ kind: 'add', addable, at: [0, 0, 0], parent: named(file, name).handle }]);
const partIn = (file, name, model = 'cart') => loaded(file, model).getObjectByName(name);
const tableSizes = (file) =>
  ['geometries', 'materials', 'textures', 'images'].map((key) => savedValue(file)[key]?.length);

suite('Re-import', () => {
  test('an unchanged file of any format changes no byte, in a three.js scene and in a threepp one', async () => {
    const models = [
      { 'cart.glb': await glbOf(flag().gltf) },
      { 'cart.obj': OBJ, 'tile.mtl': MTL, 'red glaze.png': RED_PNG },
      ...Object.entries({ stl: STL, ply: ply(), dae: COLLADA, fbx: FBX }).map(([kind, text]) => ({
        [`cart.${kind}`]: text,
      })),
    ];
    for (const { content } of await Promise.all(models.map((files) => imported(files))))
      for (const options of [
        {},
        { generator: 'threepp' },
        { isRecorded: false },
        { isRecorded: false, generator: 'threepp' },
      ]) {
        const file = open(savedText(sceneWith(content, options)));
        for (const resets of [false, true])
          assert.deepEqual(await reimport(file, content, { resets }), { notes: [], changed: false });
      }
  });

  test('a new skin, bone, morph and clip play as in a fresh import, also on renamed and deleted bones', async () => {
    const { gltf, node, bone, primitive, data } = flag();
    bone.setName('Pole');
    const read = async () => (await imported({ 'cart.glb': await glbOf(gltf) })).content;
    const before = await read();
    const tip = gltf.createNode('Tip').setTranslation([1, 0, 0]);
    bone.addChild(tip);
    node.getSkin().addJoint(tip);
    primitive.setAttribute('JOINTS_0', data('VEC4', [0, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0], Uint8Array));
    gltf
      .getRoot()
      .listAnimations()[0]
      .listSamplers()[1]
      .setOutput(data('SCALAR', [1, 0]));
    const after = await read();

    const [renamed, deleted] = [sceneWith(before), sceneWith(before)];
    change(renamed, 'Pole', { kind: 'rename', name: 'Mast: main' });
    restructure(renamed, 'duplicate', ['cart']);
    assert.deepEqual((await reimport(renamed, after)).notes, []);
    assertSameModel(loaded(renamed), loadObject(after));
    assertSameModel(loaded(renamed, 'cart 2'), loadObject(before));
    assert.equal(partIn(renamed, 'Tip').parent.name, 'Mast: main');
    remove(deleted, 'Pole');
    assert.match((await reimport(deleted, after)).notes.join(), /are back, since a skin needs them: "Pole"/);
    assertSameModel(loaded(deleted), loadObject(after));
  });

  test("the user's morph weights follow their targets by name", async () => {
    const { gltf, node, primitive, data } = flag();
    const read = async () => (await imported({ 'cart.glb': await glbOf(gltf) })).content;
    const file = sceneWith(await read());
    setMaterial(file, 'Flag', 'Billow', 0.75, { propertyGroup: 'morph' });
    const [billow] = primitive.listTargets();
    const sag = gltf.createPrimitiveTarget('Sag').setAttribute('POSITION', data('VEC3', Array(12).fill(1)));
    primitive.removeTarget(billow).addTarget(sag).addTarget(billow);
    node.getMesh().setWeights([0.5, 0.25]);
    gltf.getRoot().listAnimations()[0].dispose();
    assert.match((await reimport(file, await read())).notes.join(), /no longer has these clips: "Wave"/);
    assert.deepEqual(partIn(file, 'Flag').morphTargetInfluences, [0.5, 0.75]);
  });

  test('a part that the file renames, reshapes or moves keeps its uuid, components, children and joints', async () => {
    const file = sceneWith(await cart());
    change(file, 'cart', { kind: 'rename', name: 'Taxi' });
    transform(file, 'Taxi', { position: [5, 0, 0] });
    change(file, 'Door', { kind: 'addComponent', component: 'physics' });
    change(file, 'Wheel', { kind: 'addComponent', component: 'joint' });
    change(file, 'Wheel', { kind: 'entry', key: 'jointBody', value: 'Door' });
    change(file, 'Wheel', { kind: 'flag', flag: 'visible', value: false });
    addUnder(file, 'Door');
    const { uuid } = partIn(file, 'Door', 'Taxi');
    const next = await contentOf([body(), part('Frame', {}, door({}, 'Hatch')), wheel({ size: 4 })]);
    assert.deepEqual((await reimport(file, next, { name: 'Taxi' })).notes, []);
    const [hatch, tire] = ['Hatch', 'Wheel'].map((name) => partIn(file, name, 'Taxi'));
    assert.deepEqual([hatch.uuid, hatch.parent.name, hatch.children[0].name], [uuid, 'Frame', 'Box']);
    assert.ok(hatch.userData.physics);
    assert.deepEqual([tire.userData.jointBody, tire.visible, factsOf(tire.parent).Wheel.size], ['Hatch', false, 4]);
    assert.equal(loaded(file, 'Taxi').position.x, 5);
  });

  test("position, rotation and scale merge apart, and where both have changed one the user's stays, with a note", async () => {
    const file = sceneWith(await cart({}, { turn: [10, 20, 30] }));
    transform(file, 'Door', { position: [7, null, null], scale: [2, 3, 4] });
    const { notes } = await reimport(file, await cart({}, { at: [2, 0, 0], turn: [0, 45, 0] }));
    assert.deepEqual(notes, ['You and cart.json have both changed these. Yours are kept: "Door" (position).']);
    const { position, rotation, scale } = partIn(file, 'Door');
    assertNear([...position, rotation.x, rotation.y, ...scale], [7, 0, 0, 0, Math.PI / 4, 2, 3, 4]);
  });

  test('a moved part stays in place under a new parent, and a parent that would make a cycle is not taken', async () => {
    const file = sceneWith(await cart());
    transform(file, 'Door', { position: [7, 0, 0] });
    putUnder(file, 'Wheel', 'Body');
    await reimport(file, await contentOf([body(), { ...wheel(), children: [door()] }]));
    assertNear([...partIn(file, 'Door').position], [7, 0, -1]);
    const { notes } = await reimport(file, await contentOf([{ ...wheel(), children: [door(), body()] }]));
    assert.match(notes.join(), /Yours are kept: "Body" \(parent\)/);
    assert.equal(partIn(file, 'Wheel').parent.name, 'Body');
  });

  test('a deleted part stays deleted, and a duplicate takes the new shape', async () => {
    const file = sceneWith(await cart());
    remove(file, 'Door');
    restructure(file, 'duplicate', ['Wheel']);
    const next = await contentOf([
      body({ ...door({ size: 5 }), children: [part('Knob', { size: 9 })] }),
      wheel({ size: 4 }),
    ]);
    assert.match((await reimport(file, next)).notes.join(), /are left out.*"Knob"/);
    const sizes = Object.entries(factsOf(loaded(file))).map(([name, { size }]) => `${name} ${size}`);
    assert.deepEqual(sizes, ['Body 1', 'Wheel 4', 'Wheel 2 4']);
  });

  test('a part that was taken out of the model is left alone, with a note if the file has changed it', async () => {
    const file = sceneWith(await cart());
    restructure(file, 'move', ['Door'], { parent: file.format.root.handle });
    assert.equal((await reimport(file, await cart())).changed, false);
    assert.match((await reimport(file, await cart({}, { size: 5 }))).notes.join(), /outside the model.*"Door"/);
    assert.equal(partIn(file, 'Door'), undefined);
  });

  test('parts with one name, or none, keep their own userData when a sibling is removed', async () => {
    const posts = (name, ...places) => contentOf(places.map((x) => part(name, { size: 1, at: [x, 0, 0] })));
    for (const name of ['Post', undefined]) {
      const file = sceneWith(await posts(name, 1, 2, 3));
      const node = file.format.childrenOf(named(file, 'cart'))[2].handle;
      applyIntents(file, [{ kind: 'entry', node, key: 'last', value: true }]);
      assert.deepEqual((await reimport(file, await posts(name, 2, 3))).notes, []);
      assert.deepEqual(
        loaded(file).children.map(({ position, userData }) => [position.x, userData]),
        [
          [2, {}],
          [3, { last: true }],
        ],
      );
    }
  });

  test('a part that is gone stays empty for its components and children, and what is lost is named', async () => {
    const file = sceneWith(await cart());
    change(file, 'Door', { kind: 'entry', key: 'locked', value: true });
    setMaterial(file, 'Door', 'color', '#00ff00');
    transform(file, 'Wheel', { position: [3, 3, 3] });
    const next = await contentOf([body()]);
    assert.deepEqual((await reimport(file, next)).notes, [
      'cart.json has no place for these changes of yours, so they are lost: "Wheel" (position), "Door" (material color).',
      'cart.json no longer has these parts. Each stays as an empty node, for what depends on it: "Door".',
    ]);
    const { Door, Wheel } = factsOf(loaded(file));
    assert.deepEqual([Door.type, Door.userData, Wheel], ['Object3D', { locked: true }, undefined]);
    assert.deepEqual(tableSizes(file), tableSizes(sceneWith(next)));
  });

  test('materials and textures merge by setting, and another copy of the model is left as it was', async () => {
    const file = sceneWith(await cart({ map: RED_PNG, roughness: 0.5 }));
    setMaterial(file, 'Door', 'color', '#00ff00');
    setMaterial(file, 'Door', 'repeatX', 4, { texture: 'map' });
    restructure(file, 'duplicate', ['cart']);
    const [other, sizes] = [factsOf(loaded(file, 'cart 2')), tableSizes(file)];
    const next = await contentOf([body(door(), part('Roof', { size: 2, paint: 'Paint' })), wheel()], {
      Paint: { color: 0xff0000, map: BLUE_PNG, roughness: 0.25 },
    });
    assert.deepEqual((await reimport(file, next)).notes, []);
    const { color, roughness, map } = partIn(file, 'Door').material;
    assert.deepEqual([color.getHex(), roughness, map.image, map.repeat.x], [0x00ff00, 0.25, uriOf(BLUE_PNG), 4]);
    assert.equal(partIn(file, 'Roof').material.uuid, partIn(file, 'Door').material.uuid);
    assert.deepEqual(factsOf(loaded(file, 'cart 2')), other);
    await reimport(file, next, { name: 'cart 2' });
    assert.deepEqual(tableSizes(file), sizes, 'The copies share again, and nothing is left over.');
  });

  test("the user's picture and material type stay, and settings follow a slot that moves", async () => {
    const paints = { Paint: { map: RED_PNG }, Trim: {} };
    const file = sceneWith(await contentOf([door({ paint: ['Paint', 'Trim'] })], paints));
    const own = uriOf(png([1, 2, 3, 255]));
    setMaterial(file, 'Door', 'map', undefined, { kind: 'image', file: { name: 'own.png', url: own } });
    setMaterial(file, 'Door', 'type', 'MeshBasicMaterial', { slot: 1 });
    const next = { Paint: { map: BLUE_PNG }, Trim: { color: 0x123456, emissive: 0xffffff } };
    const { notes } = await reimport(file, await contentOf([door({ paint: ['Trim', 'Paint'] })], next));
    assert.match(notes.join(), /Yours are kept: "Door" \(material map\)/);
    const [trim, paint] = partIn(file, 'Door').material;
    assert.deepEqual([trim.type, trim.color.getHex(), paint.map.image], ['MeshBasicMaterial', 0x123456, own]);
    assert.doesNotMatch(savedText(file), /"emissive"/);
  });

  test('an extracted picture is no change of the user, and stays in its file until the model has another', async () => {
    const file = sceneWith(await cart({ map: RED_PNG }));
    const assets = { ...assetsOf(), write: async () => {} };
    applyTransfer(file, '', await extract(file, assets, { folder: 'files', hasVertices: true }));
    assert.deepEqual((await reimport(file, await cart({ map: RED_PNG, roughness: 0.5 }))).notes, []);
    assert.match(partIn(file, 'Door').material.map.image, /^files\//);
    assert.deepEqual((await reimport(file, await cart({ map: BLUE_PNG }))).notes, []);
    assert.equal(partIn(file, 'Door').material.map.image, uriOf(BLUE_PNG));
  });

  test("a new clip moves a renamed part, and not the user's node that has taken its name", async () => {
    const file = sceneWith(await contentOf([door()]));
    change(file, 'Door', { kind: 'rename', name: 'Gate' });
    addUnder(file, 'cart');
    change(file, 'Box', { kind: 'rename', name: 'Door' });
    await reimport(file, await contentOf([door()], {}, { Lift: ['Door', 8] }));
    const model = loaded(file);
    const mixer = new AnimationMixer(model);
    mixer.clipAction(model.animations[0]).play();
    mixer.setTime(0.5);
    assert.deepEqual(
      model.children.map(({ name, position }) => [name, position.y === 4]),
      [
        ['Gate', true],
        ['Door', false],
      ],
    );
  });

  test("a reset gives the file's parts and materials back, and keeps components and added nodes", async () => {
    const content = await cart({ map: RED_PNG });
    const file = sceneWith(content);
    setMaterial(file, 'Door', 'color', '#00ff00');
    change(file, 'Door', { kind: 'flag', flag: 'visible', value: false });
    transform(file, 'Door', { rotation: [1, 0, 0] });
    putUnder(file, 'Door', 'cart');
    remove(file, 'Wheel');
    addUnder(file, 'Body', 'group');
    change(file, 'Body', { kind: 'entry', key: 'heavy', value: true });
    change(file, 'Body', { kind: 'rename', name: 'Hull' });
    assert.deepEqual((await reimport(file, content, { resets: true })).notes, []);
    const [{ Group, ...facts }, fresh] = [factsOf(loaded(file)), factsOf(loadObject(content))];
    assert.deepEqual(facts, { ...fresh, Body: { ...fresh.Body, userData: { heavy: true } } });
    assert.equal(Group.parent, 'Body');
  });

  test('a model with no record takes shapes and unedited materials, keeps and lists all else, and gets a record', async () => {
    const file = sceneWith(await cart(), { isRecorded: false });
    setMaterial(file, 'Door', 'color', '#00ff00');
    transform(file, 'Door', { position: [7, 0, 0] });
    addUnder(file, 'Body');
    const paints = { Paint: { color: 0xff0000 }, Steel: { roughness: 0.125 } };
    const parts = (at) => [body(door({ size: 5 })), wheel({ at }), part('Lamp', { size: 9 })];
    const { notes } = await reimport(file, await contentOf(parts([0, 0, 1]), paints));
    assert.deepEqual(
      notes.map((note) => note.split(': ')[1]),
      ['"Door" (position, material color).', '"Box".', '"Lamp".'],
    );
    assert.deepEqual((await reimport(file, await contentOf(parts([0, 0, 6]), paints))).notes, []);
    const { Door, Wheel, Box } = factsOf(loaded(file));
    assert.deepEqual([Door.size, Door.numbers[12], Door.looks[0][1], Box.parent], [5, 7, 0x00ff00, 'Body']);
    assert.deepEqual([Wheel.numbers[14], Wheel.looks[0][2]], [6, 0.125]);
  });

  test("with no record, a mesh that may be the user's own is not replaced in silence", async () => {
    const file = sceneWith(await contentOf([part('Mine', { size: 7 })]), { isRecorded: false });
    assert.match((await reimport(file, await contentOf([door()]))).notes.join(), /may have been your own.*"Mine"/);
  });

  test('the record is one line of a diff, passes check, is not built, and merges between branches', async () => {
    const base = savedText(sceneWith(await cart()));
    const next = await contentOf([body(door()), wheel(), part('Lamp', { size: 9 })], {
      Paint: { color: 0xff0000, roughness: 0.5 },
    });
    const [ours, again, theirs] = [open(base), open(base), open(base)];
    for (const file of [ours, again]) await reimport(file, next);
    assert.equal(savedText(ours), savedText(again));
    assert.deepEqual(
      linesBetween(base, savedText(ours)).filter((line) => /import/i.test(line)),
      ['cart: import record updated'],
    );
    assert.deepEqual(await check(ours), []);
    assert.doesNotMatch(JSON.stringify(prunedScene(savedValue(ours))), /import/);
    setMaterial(theirs, 'Door', 'color', '#00ff00');
    const both = open(mergedCleanly(base, savedText(ours), savedText(theirs)).bytes);
    assert.deepEqual(factsOf(loaded(both)).Door.looks[0].slice(1, 3), [0x00ff00, 0.5]);
    assert.deepEqual(await reimport(both, next), { notes: [], changed: false });
  });

  test('a model beside a prefab instance is re-imported, and one inside it is refused', async () => {
    const source = savedValue(sceneWith(await cart()));
    const level = structuredClone(source);
    nodeIn(level, 'cart').name = 'Own';
    nodeIn(level, 'Door').children = [instance('West', 'cell.scene.json', [0, 0, 0])];
    const file = await ExpandedFile.open(open(level), assetsOf({ 'cell.scene.json': JSON.stringify(source) }));
    const parts = [body(part('Lamp', { size: 9 })), part('Frame', {}, door({ size: 5 }))];
    const content = await contentOf(parts, { Paint: { color: 0x0000ff, map: RED_PNG } }, { Lift: ['Door', 1] });
    const intentFor = (name) =>
      reimportIntent(file.format, findNode(file.format, name), { content, link: 'cart.json', choices: {} });
    await assert.rejects(intentFor('West/cart'), /belongs to a prefab. Re-import it in its source, cell.scene.json/);
    assert.deepEqual(file.edit([await intentFor('Own')]).notes, []);
    const { West, ...facts } = factsOf(loaded(file.stored, 'Own'));
    assert.deepEqual([facts, West.parent], [factsOf(loadObject(content)), 'Door']);
    assert.deepEqual(file.edit([await intentFor('Own')]).edit.changes, []);
  });

  test('a record from a newer version, or a damaged one, is refused', async () => {
    const content = await cart();
    for (const [importRecord, message] of [
      [{ version: 2 }, /newer Scenewright/],
      ['x', /damaged importRecord/],
    ])
      await assert.rejects(
        reimport(open(scene([{ ...content.object, children: [], importRecord }])), content),
        message,
      );
  });
});
