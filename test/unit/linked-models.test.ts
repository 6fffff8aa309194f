import assert from 'node:assert/strict';
import { Box3 } from 'three';
import { UserError } from '../../core/errors';
import { modelToDocument } from '../../core/io/import/import-model';
import { overridePart } from '../../core/model/scene-format/overrides';
import { withModelConverter } from '../../core/node/converter';
import { modelConverter } from '../../core/scene/models/converted';
import { disposeModel, loadModel } from '../../core/scene/models/load-model';
import { linkedParts } from '../../core/scene/models/overrides';
import { CHECKER } from '../../core/scene/objects/checker';
import { entity, group, matrix, mesh, scene, world } from '../support/scenes';
import { optionsBeside } from './converting';
import { assertNear, assetsOf, check, instanceOf, open, prefab, prefabChild } from './documents';
import { build, decodeImage, embeddedImage, triangleGlb, triangleGltf } from './pictures';
import { ODD_FILES } from './random-edits';

const linking = (path, nodes = []) =>
  scene([group('It', [], { threeppAsset: { path, nodes } }), group('Plain', [], { threeppAsset: { path } })]);
const placeOf = (object) => object.matrixWorld.elements.slice(12, 15);

/** A glTF file with a triangle under a node, and its vertices embedded. */
function arm(rest = {}) {
  const { model } = triangleGltf(`data:;base64,${triangleGltf('').vertices.toString('base64')}`);
  return {
    ...model,
    nodes: [
      { name: 'Upper arm', children: [1] },
      { name: 'Hand', mesh: 0, translation: [0, 2, 0] },
    ],
    ...rest,
  };
}

const texturedArm = (uri) =>
  arm({
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, normalTexture: { index: 0 } }],
    textures: [{ source: 0 }],
    images: [{ uri }],
  });

function disposals(things) {
  const left = new Set(things);
  for (const thing of things) thing.addEventListener('dispose', () => left.delete(thing));
  return left;
}

async function reloaded({ graph }, path) {
  graph.reloadAsset(path);
  await graph.settled();
}

suite('a linked model', () => {
  const overrides = [
    { i: 0, name: 'Upper arm', matrix: matrix([3, 0, 0]) },
    { i: 1, name: 'Hand', matrix: matrix([0, 0, 4]), visible: false, receiveShadow: true, renderOrder: 2 },
  ];

  test('takes its overrides, and other copies do not', async () => {
    const picture = await build(linking('arm.gltf', overrides), { assets: assetsOf({ 'arm.gltf': arm() }) });
    const describe = ([hand]) => [
      ...placeOf(hand),
      hand.visible,
      hand.castShadow,
      hand.receiveShadow,
      hand.renderOrder,
    ];
    assert.deepEqual(describe(picture.meshes('It')), [3, 0, 4, false, false, true, 2]);
    assert.deepEqual(describe(picture.meshes('Plain')), [0, 2, 0, true, true, true, 0]);
    assert.deepEqual(picture.warnings, []);
  });

  test('follows its file as that comes, changes and goes, and skips an override whose part is renamed', async () => {
    const files = {};
    const picture = await build(linking('arm.gltf', overrides), { assets: assetsOf(files) });
    assert.deepEqual(picture.graph.linkedPaths(), ['arm.gltf']);
    assert.match((await check(open(linking('arm.gltf'))))[0].message, /arm\.gltf, which was not found/);

    files['arm.gltf'] = arm();
    await reloaded(picture, 'arm.gltf');
    const [hand] = picture.meshes('It');
    assertNear(placeOf(hand), [3, 0, 4]);
    await reloaded(picture, 'other.gltf');
    assert.ok(picture.meshes('It')[0] === hand);

    const undisposed = disposals([hand.geometry, hand.material]);
    files['arm.gltf'].nodes[1].name = 'Claw';
    await reloaded(picture, 'arm.gltf');
    assertNear([...placeOf(picture.meshes('It')[0]), undisposed.size], [3, 2, 0, 0]);
    assert.match(picture.warnings.join('\n'), /^"It" has changes to "Hand", which arm\.gltf no longer has.*$/);

    delete files['arm.gltf'];
    await reloaded(picture, 'arm.gltf');
    assert.equal(picture.meshes('It')[0].geometry.type, 'BoxGeometry');
  });

  const house = (...nodes) => arm({ scenes: [{ nodes: [0] }], nodes });
  const part = (name, ...children) => (children.length ? { name, children } : { name, mesh: 0 });
  const hiddenIn = (picture) =>
    linkedParts(picture.object('It')).flatMap(({ i, visible }) => (visible === false ? [i] : []));

  /** @returns A function that changes a part as the inspector does. */
  function editing(value, picture) {
    const file = open(value);
    const [node] = file.format.childrenOf(file.format.root);
    return async (i, change) => {
      const chosen = linkedParts(picture.object('It'))[i];
      picture.follow(file.document.edit('Change', (draft) => overridePart(draft, node, chosen, change)));
      await picture.graph.settled();
      return node.value.threeppAsset.nodes;
    };
  }

  test('keeps its roof hidden when the house gains a part, and an edit changes that same override', async () => {
    const files = { 'house.gltf': house(part('House', 1, 2), part('Porch'), part('Roof.001')) };
    const value = linking('house.gltf', [{ i: 1, name: 'Roof.001', matrix: matrix(), visible: false }]);
    const picture = await build(value, { assets: assetsOf(files) });
    assert.deepEqual([hiddenIn(picture), picture.warnings], [[2], []]);
    const edit = editing(value, picture);
    assert.deepEqual(await edit(2, { visible: true }), [{ i: 2, name: 'Roof.001', matrix: matrix() }]);
    assert.deepEqual(await edit(2, 'reset'), []);
  });

  test('tells parts of one name apart by their parents, and never gives an override to a namesake', async () => {
    const wings = [part('East', 2), part('Roof'), part('West', 4), part('Roof'), part('Porch')];
    const files = { 'house.gltf': house(part('House', 1, 3), ...wings) };
    const value = linking('house.gltf');
    const picture = await build(value, { assets: assetsOf(files) });
    await editing(value, picture)(2, { visible: false });
    for (const [children, hidden] of [
      [[3, 1], [4]],
      [[5, 1, 3], [3]],
      [[3], []],
    ]) {
      files['house.gltf'] = house(part('House', ...children), ...wings);
      await reloaded(picture, 'house.gltf');
      assert.deepEqual([hiddenIn(picture), picture.warnings.length], [hidden, 1 - hidden.length]);
    }
  });

  test("follows an OBJ's library as that comes and changes, and watches its textures", async () => {
    const files = { 'm/sail.obj': 'mtllib cloth.mtl\nv 0 0 0\nv 2 0 0\nv 0 3 0\nusemtl Cloth\nf 1 2 3\n' };
    const [assets, { dist }] = [assetsOf(files), await optionsBeside('.')];
    const convertModel = modelConverter(withModelConverter(assets, dist));
    const picture = await build(linking('m/sail.obj'), { assets, convertModel });
    for (const [keys, color] of [
      ['Kd 1 0 0', 0xff0000],
      ['Kd 0 0 1\nmap_Kd weave.png', 0x0000ff],
    ]) {
      files['m/cloth.mtl'] = `newmtl Cloth\n${keys}\n`;
      await reloaded(picture, 'm/cloth.mtl');
      assert.equal(picture.meshes('It')[0].material.color.getHex(), color);
    }
    assert.ok(picture.graph.linkedPaths().includes('m/weave.png'));
    files['m/weave.png'] = 'GIF89a';
    await reloaded(picture, 'm/weave.png');
    assert.deepEqual(picture.meshes('It')[0].material.map.image, { content: 'GIF89a' });
  });

  test('shows the last state of a file that changes again while it is read', async () => {
    const files = { 'arm.gltf': arm() };
    const [assets, gates] = [assetsOf(files), []];
    const picture = await build(linking('arm.gltf'), { assets });
    const { read } = assets;
    const isReading = new Promise((resolve) => {
      assets.read = async (path) => {
        assets.read = read;
        const bytes = await read(path);
        await new Promise((open) => resolve(gates.push(open)));
        return bytes;
      };
    });
    picture.graph.reloadAsset('arm.gltf');
    await isReading;
    files['arm.gltf'] = arm({ nodes: [{ mesh: 0, translation: [0, 9, 0] }] });
    picture.graph.reloadAsset('arm.gltf');
    picture.meshes('It')[0].geometry.addEventListener('dispose', gates[0]);
    await picture.graph.settled();
    assertNear(placeOf(picture.meshes('It')[0]), [0, 9, 0]);
  });

  test('has a checker for a missing texture, until that file is there', async () => {
    const files = { 'm/arm.gltf': texturedArm('old%20skin.png') };
    const picture = await build(linking('m/arm.gltf'), { assets: assetsOf(files) });
    const material = () => picture.meshes('It')[0].material;
    assert.ok(material().map === CHECKER && material().normalMap === null);
    assert.match(picture.warnings[0], /^An image of m\/arm\.gltf is not drawn\. .* was not found/);
    files['m/old skin.png'] = 'freckles';
    await reloaded(picture, 'm/old skin.png');
    assert.deepEqual([material().map.image, material().map.flipY], [{ content: 'freckles' }, false]);
  });

  test('comes from the converter when it is not plain glTF, with its images and overrides', async () => {
    const converted = scene([group('Arm', [mesh('Hand')])], {
      materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'grain' }],
      textures: [{ uuid: 'grain', image: 'picture' }],
      images: [{ uuid: 'picture', url: embeddedImage('wood') }],
    });
    const files = {
      'arm.OBJ': '',
      'draco.gltf': arm({ extensionsUsed: ['KHR_draco_mesh_compression'] }),
      'ktx.gltf': arm({ extensionsRequired: ['KHR_texture_basisu'] }),
    };
    for (const path of Object.keys(files)) {
      const asked = [];
      const convertModel = async (wanted) => (asked.push(wanted), converted);
      const value = linking(path, [{ ...overrides[1], i: 0 }]);
      const [hand] = (await build(value, { assets: assetsOf(files), convertModel })).meshes('It');
      assert.deepEqual([asked, placeOf(hand), hand.material.map.image], [[path], [0, 0, 4], { content: 'wood' }]);
      const { warnings } = await build(value, { assets: assetsOf(files) });
      assert.match(warnings[0], /could not be loaded, so it is shown as a box\. .*(Draco|KTX2|Only glTF)/);
    }
  });

  test('is drawn from what the importer makes of an OBJ file', async () => {
    const assets = assetsOf({ 'sail.obj': 'v 0 0 0\nv 2 0 0\nv 0 3 0\nf 1 2 3\n' });
    const convertModel = (path) => modelToDocument(path, { assets, warn() {}, progress() {} });
    const picture = await build(linking('sail.obj'), { assets, convertModel });
    assertNear(new Box3().setFromObject(picture.object('It')).max.toArray(), [2, 3, 0]);
    assert.deepEqual([picture.warnings, picture.logged], [[], []]);
  });

  test('can be loaded alone and disposed of, or says why not', async () => {
    const assets = assetsOf({ 'arm.gltf': texturedArm(embeddedImage('skin')), 'bad.glb': 'not a model' });
    const services = { assets, decodeImage, warn: assert.fail };
    const model = await loadModel('arm.gltf', services);
    assertNear(new Box3().setFromObject(model).max.toArray(), [1, 3, 0]);
    const { geometry, material } = model.getObjectByName('Hand');
    const undisposed = disposals([geometry, material, material.map]);
    disposeModel(model);
    assert.equal(undisposed.size, 0);
    for (const path of ['bad.glb', 'gone.glb']) await assert.rejects(loadModel(path, services), UserError);
  });
});

suite('the picture of a world', () => {
  test('follows its models and prefabs as their files come and change', async () => {
    const files = { '../editor.project.json': {} };
    const value = world([entity('Pen', [0, 0, 0], { ...instanceOf('pen'), tint: [1, 0, 0, 1] })]);
    const picture = await build(value, { assets: assetsOf(files) });
    files['../assets/prefabs/pen.prefab.json'] = prefab('pen', [prefabChild('post', [5, 0, 0], { modelRef: 'a.glb' })]);
    await reloaded(picture, '../assets/prefabs/pen.prefab.json');
    assertNear(placeOf(picture.meshes('Pen')[0]), [5, 0, 0]);
    for (const path of ['../assets/prefabs/', '../a.glb']) assert.ok(picture.graph.linkedPaths().includes(path), path);

    files['../a.glb'] = triangleGlb();
    await reloaded(picture, '../a.glb');
    assertNear(placeOf(picture.meshes('Pen')[0]), [5, 2, 0]);
    const undisposed = disposals([picture.meshes('Pen')[0].material]);
    await reloaded(picture, '../a.glb');
    assert.deepEqual([undisposed.size, picture.meshes('Pen')[0].material.color.getHex()], [0, 0xff0000]);
  });

  test('frees the ground and the water that it builds again, and all of them at the end', async () => {
    const [file, picture] = [open(ODD_FILES.world), await build(ODD_FILES.world)];
    const nodes = picture.format.childrenOf(picture.format.root).filter(({ kind }) => /terrain|water|river/.test(kind));
    const made = () => nodes.map(({ handle }) => picture.graph.objectOf(handle).geometry);
    const [first, shared] = [disposals(made()), disposals([picture.meshes('Café')[0].geometry])];
    assert.equal(first.size, 3);
    for (const { handle } of nodes)
      picture.follow(
        file.document.edit('Touch', (draft) => draft.set(file.format.tree.find(handle), ['color'], [0, 0, 1, 1])),
      );
    assert.equal(first.size, 0);
    const second = disposals(made());
    picture.graph.dispose();
    assert.deepEqual([second.size, shared.size], [0, 1]);
  });
});
