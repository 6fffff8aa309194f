import assert from 'node:assert/strict';
import { Box3, ObjectLoader } from 'three';
import { invert } from '../../core/document/edit';
import { modelToDocument } from '../../core/io/import/import-model';
import { JOINT_FIELDS } from '../../core/model/components/joint';
import { NodeNames } from '../../core/model/components/node-names';
import { findNode, pathLabelOf } from '../../core/model/nodes/find-node';
import { nodesUnder } from '../../core/model/nodes/format';
import { entryFor } from '../../core/model/properties/entries';
import { expandFile } from '../../core/prefabs/expand';
import { requireInstantiable } from '../../core/prefabs/new-instance';
import { overridesToApply, prefabOf } from '../../core/prefabs/prefab-intents';
import { cell, instance } from '../support/instances';
import { ARM } from '../support/robots';
import { group, matrix, mesh, pretty, scene } from '../support/scenes';
import { nodeIn, rewritten } from './comparing';
import { add, assertNear, assetsOf, change, open, savedText, savedValue } from './documents';
import { CELL, twoCells, level, mass, color, massOf } from './instance-levels';

suite('prefab instances', () => {
  test('an edit is one field, and the rest follows a source that is renamed, reordered and added to', async () => {
    const { files, edit, reload, overrides, physics, material, placeOf, file } = await level();
    edit('West/Crate', mass(9));
    edit('West/Crate', color('#0000ff'));
    edit('West/Crate', { kind: 'transform', change: { rotation: [0, 1, 0] } });
    assert.deepEqual(overrides('West'), {
      'id-Crate': { ...massOf(9)['id-Crate'], '/material/color': 255, '/matrix/rotation': [0, 1, 0] },
      // It shares the crate's material.
      'id-Lamp': { name: 'Rig/Lamp', '/material/color': 255 },
    });
    assert.deepEqual([overrides('East'), material('East/Crate').color], [undefined, 0xd08b52]);

    const [saved, handle] = [savedText(file.stored), findNode(file.format, 'West/Crate').handle];
    files[CELL] = rewritten(cell(), (source) => {
      const userData = { physics: 'body=dynamic;mass=6;friction=0.9' };
      Object.assign(nodeIn(source, 'Crate'), { name: 'Box', matrix: matrix([0, 2, 0]), userData });
      nodeIn(source, 'Rig').children.reverse().unshift(mesh('Sign'));
      source.materials[0].roughness = 0.25;
    });
    await reload();
    assert.deepEqual(
      [physics('West/Box'), physics('East/Box')],
      [9, 6].map((kg) => `body=dynamic;mass=${kg};friction=0.9`),
    );
    assert.deepEqual([material('West/Box').color, material('West/Box').roughness], [255, 0.25]);
    assertNear(
      [...placeOf('West/Box'), ...file.format.transformOf(file.format.tree.find(handle)).rotation],
      [-4, 2, 0, 0, 1, 0],
    );
    assert.equal(savedText(file.stored), saved);
  });

  test('setting a field back, or Revert, leaves the file as it was, and an override that the source has come to share stays', async () => {
    const { files, edit, reload, overrides, file } = await level();
    const original = savedText(file.stored);
    for (const undoing of [mass(5), { kind: 'revertOverrides', pointers: ['/userData/physics'] }]) {
      edit('West/Crate', mass(9));
      edit('West/Crate', undoing);
      assert.equal(savedText(file.stored), original);
    }
    edit('West/Crate', mass(9));
    files[CELL] = cell(9);
    await reload();
    edit('West/Lamp', { kind: 'flag', flag: 'visible', value: false });
    assert.deepEqual(overrides('West'), { ...massOf(9), 'id-Lamp': { name: 'Rig/Lamp', '/visible': false } });
  });

  test('nodes and components are added to an instance and removed from it, and a part keeps its place', async () => {
    const { file, at, edit, outline, stored, physics, placeOf } = await level();
    file.edit([{ kind: 'add', addable: 'box', at: [-4, 5, 0], parent: at('West/Crate').handle }]);
    edit('West/Lamp', { kind: 'delete' });
    edit('West/Post', { kind: 'removeComponent', component: 'physics' });
    edit('West/Rig', { kind: 'addComponent', component: 'physics' });
    assert.throws(
      () => edit('West/Crate', { kind: 'move', parent: file.format.root.handle }),
      /from cell\.scene\.json\. Rearrange it there/,
    );

    const reopened = await level(savedValue(file.stored));
    assert.deepEqual(reopened.outline(), outline());
    assert.deepEqual(outline().slice(0, 5), ['West', 'West/Post', 'West/Rig', 'West/Crate', 'Box']);
    assert.deepEqual([physics('West/Post'), physics('West/Rig').includes('mass=')], [undefined, true]);
    assert.deepEqual(reopened.placeOf('Box'), placeOf('Box'));
    assert.deepEqual(
      stored('West').children.map(({ prefabPlace }) => prefabPlace),
      [{ parent: 'id-Crate', name: 'Rig/Crate' }],
    );
    edit('West', { kind: 'revertOverrides', id: 'id-Lamp' });
    assert.deepEqual(placeOf('West/Lamp'), [-2, 0, 0]);
  });

  test('an override whose node is gone is kept through other edits, listed, and reattached or discarded', async () => {
    const renewed = rewritten(cell(), (source) => (nodeIn(source, 'Crate').uuid = 'new-crate'));
    for (const [how, expected] of [
      ['reattach', 9],
      ['discard', 5],
    ]) {
      const { edit, overrides, problems, physics } = await level(twoCells(massOf(9)), { [CELL]: renewed });
      edit('West/Post', { kind: 'rename', name: 'Pole' });
      assert.deepEqual(overrides('West')['id-Crate'], massOf(9)['id-Crate']);
      assert.match(
        (await problems()).join('\n'),
        /^"West" overrides "Rig\/Crate", which cell\.scene\.json no longer has\.[^\n]*$/,
      );
      edit('West', { kind: 'mendOverrides', how });
      assert.deepEqual([await problems(), physics('West/Crate')], [[], `body=dynamic;mass=${expected};friction=0.5`]);
    }
  });

  test('an instance whose source is missing or broken keeps its overrides, in a copy too', async () => {
    for (const [files, problem] of [
      [{}, /was not found/],
      [{ [CELL]: '<<<<<<< HEAD' }, /cannot be read/],
    ]) {
      const { edit, overrides, problems } = await level(twoCells(massOf(9)), files);
      edit('West', { kind: 'transform', change: { position: [1, 2, 3] } });
      edit('West', { kind: 'duplicate' });
      assert.deepEqual([overrides('West'), overrides('West 2')], [massOf(9), massOf(9)]);
      assert.match((await problems())[0], problem);
    }
  });

  test("paths start at the source's file, and its sky, fog and render settings stay out", async () => {
    const source = scene(
      [
        mesh('Bell', undefined, { userData: { script: '../ring.py', soundFile: 'ding.wav' } }),
        instance('Inner', 'deep/cell.scene.json'),
      ],
      {
        images: [{ uuid: 'image', url: 'paint.png' }],
        textures: [{ uuid: 'texture', image: 'image' }],
        materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'texture' }],
      },
    );
    Object.assign(source.object, { background: 0xff0000, fog: { type: 'FogExp2', color: 1, density: 1 } });
    source.object.userData.render = 'exposure=9';
    const files = { 'parts/bell.scene.json': source, 'parts/deep/cell.scene.json': cell() };
    const expanded = await expandFile(scene([instance('Tower', 'parts\\bell.scene.json')]), assetsOf(files));
    assert.deepEqual(nodeIn(expanded, 'Bell').userData, { script: 'ring.py', soundFile: 'parts/ding.wav' });
    assert.deepEqual(
      expanded.images.map(({ url }) => url),
      ['parts/paint.png'],
    );
    assert.ok(nodeIn(expanded, 'Crate'));
    assert.doesNotMatch(JSON.stringify(expanded), /background|FogExp2|exposure/);
  });

  test("a name finds the instance's own node, and the level reaches into one by a path that follows a rename", async () => {
    const jointed = (name, jointBody) => group(name, [], { userData: { joint: 'type=fixed', jointBody } });
    const source = rewritten(cell(), (value) => (nodeIn(value, 'Crate').children = [jointed('Weld', 'Post')]));
    const content = scene([
      ...twoCells().object.children,
      mesh('Post'),
      jointed('Own', 'Post'),
      jointed('Far', 'East/Post'),
    ]);
    const { file, at, edit, stored } = await level(content, { [CELL]: source });
    const targets = () =>
      ['West/Weld', 'East/Weld', 'Own', 'Far'].map((path) =>
        pathLabelOf(file.format, new NodeNames(file.format).picked(at(path), JOINT_FIELDS.body)),
      );
    assert.deepEqual(targets(), ['West/Post', 'East/Post', 'Post', 'East/Post']);
    edit('East', { kind: 'rename', name: 'North' });
    assert.equal(stored('Far').userData.jointBody, 'North/Post');
    edit('North', { kind: 'rename', name: 'East' });
    file.edit([{ kind: 'unpackInstances', nodes: [at('West').handle, at('East').handle] }]);
    assert.deepEqual(
      ['Own', 'Far'].map((name) => stored(name).userData.jointBody),
      ['Post#3', 'Post#2'],
    );
  });

  test('derived meshes are built again from overridden settings, and are not stored', async () => {
    const source = open(scene([]));
    add(source, 'spline');
    const spline = (field, value) => ({ kind: 'field', component: 'spline', field, value });
    change(source, 'Spline', spline('mesh', 'tube'));
    const { file, files, edit, reload, assets } = await level(twoCells(), { [CELL]: savedValue(source) });
    edit('West/Spline', spline('radius', 0.75));
    assert.ok(savedText(file.stored).length < pretty(twoCells()).length + 300);

    // The judge is the source itself, with the same two edits, as stock three.js loads it.
    const point = source.format.childrenOf(findNode(source.format, 'Spline'))[0].value.name;
    change(source, point, { kind: 'transform', change: { position: [-9, 1, 2] } });
    files[CELL] = savedValue(source);
    await reload();
    const sizeOf = (content, name) => {
      const { min, max } = new Box3().setFromObject(new ObjectLoader().parse(content).getObjectByName(name), true);
      return max.sub(min).toArray();
    };
    const thin = sizeOf(savedValue(source), 'Spline');
    change(source, 'Spline', spline('radius', 0.75));
    for (const content of [file.format.tree.root.value, await expandFile(savedValue(file.stored), assets)])
      assertNear(
        [...sizeOf(content, 'West'), ...sizeOf(content, 'East')],
        [...sizeOf(savedValue(source), 'Spline'), ...thin],
      );
  });

  test("a robot's joint is posed in one instance, and a copy has its own links", async () => {
    const services = { assets: assetsOf({ 'arm.urdf': ARM }), warn() {}, progress() {} };
    const arm = await modelToDocument('arm.urdf', services, {});
    const { file, edit, placeOf, overrides, at } = await level(twoCells(), { [CELL]: arm });
    const reach = (name) => placeOf(`${name}/tool`).map((value, i) => value - placeOf(`${name}/base`)[i]);
    edit('West/Arm', { kind: 'pose', values: { reach: 0.25 } });
    edit('West', { kind: 'duplicate' });
    assertNear(
      ['West', 'West 2', 'East'].map((name) => Math.hypot(...reach(name))),
      [1.75, 1.75, 1.5],
    );
    assert.deepEqual(overrides('West 2'), overrides('West'));
    assert.ok(JSON.stringify(overrides('West')).length < 400);
    const own = nodesUnder(file.format, at('West 2')).map(({ value }) => value.uuid);
    assert.ok(at('West 2/Arm').value.threeppRobot.links.every((uuid) => own.includes(uuid)));
  });

  test("a robot's other joints, and a tree's textures, go on following the source", async () => {
    const services = { assets: assetsOf({ 'arm.urdf': ARM }), warn() {}, progress() {} };
    const source = open(await modelToDocument('arm.urdf', services, {}));
    add(source, 'tree');
    const tree = (field, value) => ({ kind: 'field', component: 'tree', field, value });
    const { file, files, edit, reload, at, material } = await level(twoCells(), { [CELL]: savedValue(source) });
    edit('West/Arm', { kind: 'pose', values: { reach: 0.25 } });
    edit('West/Tree', tree('seed', 5));
    edit('East/Tree', tree('leafColor', '#0000ff'));
    assert.ok(savedText(file.stored).length < pretty(twoCells()).length + 1500);

    change(source, 'Arm', { kind: 'pose', values: { shoulder: 0.5 } });
    change(source, 'Tree', tree('leafColor', '#ff0000'));
    files[CELL] = savedValue(source);
    await reload();
    assert.deepEqual(
      ['West', 'East'].map((name) => at(`${name}/Arm`).value.userData.jointValues),
      ['0.5,0.25', '0.5,0'],
    );
    const pictureOf = (format, { map }) =>
      entryFor(format, 'images', entryFor(format, 'textures', map).value.image).value.url;
    const red = pictureOf(
      source.format,
      entryFor(source.format, 'materials', findNode(source.format, 'Leaves').value.material).value,
    );
    assert.deepEqual(
      ['West', 'East'].map((name) => pictureOf(file.format, material(`${name}/Leaves`)) === red),
      [true, false],
    );
  });

  test('overrides wait for a nested source that is missing, and a copy of a nested instance keeps what was added to it', async () => {
    const house = scene([instance('Porch', CELL)]);
    const content = scene([instance('Home', 'house.scene.json'), mesh('Box')]);
    const { files, edit, reload, physics, problems, at } = await level(content, {
      [CELL]: cell(),
      'house.scene.json': house,
    });
    edit('Home/Crate', mass(9));
    edit('Box', { kind: 'move', parent: at('Home/Porch').handle });
    delete files[CELL];
    await reload();
    assert.doesNotMatch(String(await problems()), /no longer has/);
    assert.throws(() => edit('Home', { kind: 'unpackInstances' }), /may be for cell\.scene\.json, which is missing/);
    edit('Home', { kind: 'mendOverrides', how: 'discard' });
    files[CELL] = cell();
    await reload();
    assert.match(physics('Home/Crate'), /mass=9/);
    edit('Home/Porch', { kind: 'duplicate' });
    assert.deepEqual(await problems(), []);
    edit('Home', { kind: 'unpackInstances' });
    assert.deepEqual(await problems(), []);
  });

  test('a variant is a scene whose root is an instance, and Replace With keeps the overrides whose names it has', async () => {
    const heavy = scene([]);
    heavy.object.threeppAsset = { path: CELL, nodes: [], overrides: massOf(50) };
    const { file, at, edit, physics, material, assets, problems } = await level(twoCells(), {
      [CELL]: cell(),
      'heavy.scene.json': heavy,
    });
    edit('West/Crate', color('#0000ff'));
    await file.editPrepared([{ kind: 'replacePrefab', node: at('West').handle, path: 'heavy.scene.json' }], assets);
    assert.deepEqual(
      [physics('West/Crate'), material('West/Crate').color, await problems()],
      ['body=dynamic;mass=50;friction=0.5', 255, []],
    );
    const variant = await level(heavy);
    variant.edit('Crate', mass(60));
    assert.deepEqual(variant.overrides('Scene'), massOf(60));
  });

  test('Make Prefab and Unpack move nothing, keep nested instances and joints, and are each one step', async () => {
    const hinge = group('Hinge', [], { userData: { joint: 'type=fixed', jointBody: 'Leaf' } });
    const leaf = mesh('Leaf', [1, 2, 3], { userData: { physics: 'body=dynamic' } });
    const { file, files, at, assets, placeOf, stored, physics, outline } = await level(
      scene([leaf, instance('West', CELL, [5, 0, 0], massOf(9)), hinge]),
    );
    const [original, places] = [savedText(file.stored), () => ['Leaf', 'Crate'].flatMap(placeOf)];
    const [before, nodes] = [places(), [at('Leaf').handle, at('West').handle]];
    files['gate.scene.json'] = prefabOf(file.format, file.sources, nodes, 'Gate');
    const made = await file.editPrepared(
      [{ kind: 'makeInstance', nodes, path: 'gate.scene.json', name: 'Gate' }],
      assets,
    );
    assertNear(places(), before);
    assert.deepEqual(
      [stored('Leaf'), stored('Hinge').userData.jointBody, made.added],
      [undefined, 'Gate/Leaf', [at('Gate').handle]],
    );
    assert.deepEqual(nodeIn(files['gate.scene.json'], 'West').threeppAsset.overrides, massOf(9));
    assert.ok(new ObjectLoader().parse(files['gate.scene.json']).getObjectByName('Leaf').isMesh);

    file.edit([{ ...color('#0000ff'), nodes: [at('Crate').handle] }]);
    const linked = savedText(file.stored);
    const unpacked = file.edit([{ kind: 'unpackInstances', nodes: [at('Gate').handle] }]);
    assertNear(places(), before);
    assert.deepEqual(
      [outline().slice(0, 4), physics('Crate')],
      [['Gate', 'Leaf', 'West', 'West/Post'], 'body=dynamic;mass=9;friction=0.5'],
    );
    assert.equal(stored('West').threeppAsset.overrides['id-Crate']['/material/color'], 255);
    assert.equal(
      new ObjectLoader().parse(savedValue(file.stored)).getObjectByName('Leaf').material.color.getHex(),
      0xd08b52,
    );
    file.apply(invert(unpacked.edit));
    assert.equal(savedText(file.stored), linked);
    file.edit([{ kind: 'revertOverrides', node: at('Gate').handle }]);
    file.apply(invert(made.edit));
    assert.equal(savedText(file.stored), original);
  });

  test('Apply to Source gives every instance the fields, the removals and the added nodes, also inside a nested prefab', async () => {
    const house = scene([mesh('Wall'), instance('Porch', CELL)]);
    const content = scene(['West', 'East'].map((name) => instance(name, 'house.scene.json')));
    const { file, files, at, edit, reload, outline, material, physics, stored, placeOf } = await level(content, {
      [CELL]: cell(),
      'house.scene.json': house,
    });
    edit('West/Crate', mass(9));
    edit('West/Wall', color('#0000ff'));
    edit('West/Wall', { kind: 'transform', change: { position: [0, 7, 0] } });
    edit('West/Lamp', { kind: 'delete' });
    file.edit([{ kind: 'add', addable: 'sphere', at: [1, 1, 1], parent: at('West/Crate').handle }]);
    const source = await level(house, files);
    source.file.edit([
      { kind: 'applyOverrides', overrides: overridesToApply(file.stored.format, file.format, at('West')).overrides },
    ]);
    files['house.scene.json'] = savedValue(source.file.stored);
    edit('West', { kind: 'revertOverrides', withAdded: true });
    await reload();

    assert.deepEqual(stored('West'), content.object.children[0]);
    assert.deepEqual(source.overrides('Porch'), { ...massOf(9), 'id-Lamp': { name: 'Rig/Lamp', removed: true } });
    assert.deepEqual(
      outline()
        .filter((path) => path.startsWith('East/'))
        .map((path) => path.slice(5)),
      ['Wall', 'Porch', 'Porch/Post', 'Porch/Rig', 'Porch/Crate', 'Porch/Sphere'],
    );
    assert.deepEqual(
      [material('East/Wall').color, physics('East/Crate').includes('mass=9'), placeOf('East/Wall')],
      [255, true, [0, 7, 0]],
    );
    assert.deepEqual(await source.problems(), []);
  });

  test("a format 1 link's changes to parts still hold, and become overrides at the first edit", async () => {
    const nodes = [{ i: 2, name: 'Crate', matrix: matrix([0, 8, 0]), visible: false }];
    const content = scene([{ ...instance('West', CELL), threeppAsset: { path: CELL, nodes } }]);
    const { at, edit, placeOf, stored } = await level(content);
    assert.deepEqual([placeOf('Crate'), at('Crate').value.visible], [[0, 8, 0], false]);
    edit('Crate', mass(9));
    const crate = { ...massOf(9)['id-Crate'], '/matrix/position': [0, 8, 0], '/visible': false };
    assert.deepEqual(stored('West').threeppAsset, { path: CELL, nodes: [], overrides: { 'id-Crate': crate } });
  });

  test('numbers that a double cannot hold keep their digits, from a source and in an override', async () => {
    const source = pretty(scene([mesh('Tag', undefined, { userData: { owner: 'OWNER', note: 'a' } })])).replace(
      '"OWNER"',
      '76561198000000001',
    );
    const text = pretty(twoCells({ 'id-Tag': { name: 'Tag', '/userData/heir': 'HEIR' } })).replace(
      '"HEIR"',
      '76561198000000003',
    );
    const { file, at, edit } = await level(text, { [CELL]: source });
    edit('West/Tag', { kind: 'entry', key: 'note', value: 'b' });
    assert.deepEqual(savedText(file.stored).match(/765\d+/g), ['76561198000000003']);
    file.edit([{ kind: 'unpackInstances', nodes: [at('West').handle] }]);
    assert.deepEqual(savedText(file.stored).match(/765\d+/g), ['76561198000000001', '76561198000000003']);
  });

  test('a cycle names its files, and a huge or deep expansion is refused without being made', async () => {
    const files = {
      'a.scene.json': scene([instance('B', 'sub/b.scene.json')]),
      'sub/b.scene.json': scene([instance('A', '../a.scene.json')]),
    };
    const cycle = /contains itself: sub\/b\.scene\.json → a\.scene\.json → sub\/b\.scene\.json/;
    await assert.rejects(expandFile(files['a.scene.json'], assetsOf(files)), cycle);
    assert.match((await (await level(files['a.scene.json'], files)).problems())[0], cycle);
    files['a.scene.json'] = scene([]);
    await assert.rejects(
      requireInstantiable('sub/b.scene.json', 'a.scene.json', assetsOf(files)),
      /itself: a\.scene\.json → sub\/b\.scene\.json → a\.scene\.json/,
    );

    const chain = (length, width) =>
      Object.fromEntries(
        Array.from({ length }, (_, i) => [
          `${i}.json`,
          scene(Array.from({ length: i ? width : 0 }, (_, n) => instance(`N${n}`, `${i - 1}.json`))),
        ]),
      );
    const top = (length) => scene([instance('Top', `${length - 1}.json`)]);
    await assert.rejects(
      expandFile(top(20), assetsOf(chain(20, 10))),
      /6\.json would expand to more than 500,000 nodes/,
    );
    await assert.rejects(expandFile(top(33), assetsOf(chain(33, 1))), /nested more than 32 deep/);
    await expandFile(top(32), assetsOf(chain(32, 1)));
  });

  test('1,000 instances share their geometry, add under 1 kB each, and follow an edit of the source by one patch each', async () => {
    const source = (x) => scene(Array.from({ length: 50 }, (_, i) => mesh(`Brick ${i}`, [i || x, 0, 0])));
    const { file, files, reload, edit } = await level(
      scene(Array.from({ length: 999 }, (_, i) => instance(`Wall ${i}`, CELL))),
      { [CELL]: source(0) },
    );
    const { length } = savedText(file.stored);
    edit('Wall 0', { kind: 'duplicate' });
    assert.ok(savedText(file.stored).length - length < 1000);
    assert.equal(new Set(nodesUnder(file.format).flatMap(({ value }) => value.geometry ?? [])).size, 1);
    files[CELL] = source(7);
    assert.equal((await reload()).length, 1000);
  });
});
