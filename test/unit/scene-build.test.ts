import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as THREE from 'three';
import { nodesUnder } from '../../core/model/nodes/format';
import { assetsBeside } from '../../core/node/disk-assets';
import { CHECKER } from '../../core/scene/objects/checker';
import { sample } from '../support/places';
import { group, matrix, mesh, scene } from '../support/scenes';
import { assertNear, assetsOf } from './documents';
import { build, describeObject, embeddedImage, triangleGlb } from './pictures';
import { LIGHTMAP, OLD_BLENDER_SCENE } from './samples';

const THREEPP = { metadata: { version: 4.5, type: 'Object', generator: 'threepp.ObjectExporter' } };

function showroom() {
  const root = new THREE.Scene();
  root.background = new THREE.Color(0x203040);
  root.fog = new THREE.FogExp2(0x405060, 0.02);
  const map = new THREE.DataTexture(new Uint8Array([255, 0, 0, 255]), 1, 1);
  map.colorSpace = THREE.SRGBColorSpace;
  const [box, paint] = [new THREE.BoxGeometry(1, 2, 3), new THREE.MeshStandardMaterial({ map })];
  const glass = new THREE.MeshPhysicalMaterial({ ior: 1.3, transmission: 1, sheenColor: 0xff0000 });
  const outline = new THREE.Shape([new THREE.Vector2(0, 0), new THREE.Vector2(1, 0), new THREE.Vector2(0, 1)]);
  const baked = new THREE.BufferGeometry().copy(new THREE.TorusGeometry(1, 0.2, 3, 4));
  const crowd = new THREE.InstancedMesh(box, paint, 2);
  crowd.setMatrixAt(1, new THREE.Matrix4().makeTranslation(4, 0, 0));
  const [bone, skinned] = [new THREE.Bone(), new THREE.SkinnedMesh(baked, paint)];
  skinned.add(bone).bind(new THREE.Skeleton([bone]));
  const spot = new THREE.SpotLight(0xffeedd, 20, 9, 0.4);
  Object.assign(spot.shadow, { bias: -0.001 }).mapSize.set(256, 128);
  root.add(
    ...[spot, spot.target, crowd, skinned, new THREE.PointLight(0xff0000, 3), new THREE.HemisphereLight()],
    new THREE.Group().add(
      new THREE.Mesh(new THREE.CapsuleGeometry(0.5, 3), glass),
      new THREE.Mesh(box, [paint, glass, paint, glass, paint, glass]),
    ),
    new THREE.Mesh(new THREE.ExtrudeGeometry(outline), new THREE.MeshPhongMaterial({ shininess: 5 })),
    new THREE.LOD().addLevel(new THREE.Mesh(box, paint), 0).addLevel(new THREE.Mesh(baked, glass), 10),
    ...[new THREE.LineSegments(baked), new THREE.Points(baked), new THREE.Sprite(), new THREE.PerspectiveCamera(35)],
  );
  let n = 0;
  root.traverse((object) => {
    if (object === root) return;
    object.position.set(++n, 1, -n);
    object.rotation.set(0.1 * n, 0.2, 0.3);
    object.scale.set(1, 2, 0.5);
    Object.assign(object, { castShadow: n % 2 === 0, visible: n % 5 !== 0, renderOrder: n % 3 });
  });
  root.updateMatrixWorld();
  return JSON.stringify(root.toJSON());
}

function textured(texture, image, rest = {}) {
  return scene([mesh('Crate')], {
    materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'grain' }],
    textures: [{ uuid: 'grain', image: 'picture', ...texture }],
    images: [{ uuid: 'picture', url: embeddedImage('wood'), ...image }],
    ...rest,
  });
}

async function mapOf(value) {
  const picture = await build(value, { assets: assetsOf({ 'wood.png': 'wood' }) });
  return picture.object('Crate').material.map;
}

async function crateWith(table, entry, rest) {
  const uuid = table === 'geometries' ? 'cube' : 'clay';
  return (await build(scene([mesh('Crate')], { [table]: [{ uuid, ...entry }], ...rest }))).object('Crate');
}

suite('a scene written by three.js', () => {
  test('is built as stock ObjectLoader builds it', async () => {
    const text = showroom();
    const stock = new THREE.ObjectLoader().parse(JSON.parse(text));
    stock.updateMatrixWorld();
    const { format, graph, warnings } = await build(text);
    for (const node of nodesUnder(format)) {
      const expected = stock.getObjectByProperty('uuid', format.idOf(node));
      assert.deepEqual(describeObject(graph.objectOf(node.handle)), describeObject(expected));
    }
    assert.deepEqual([graph.scene.background, graph.scene.fog], [stock.background, stock.fog]);
    assert.deepEqual([graph.look.toneMapping, warnings], ['none', []]);
  });

  test('keeps the flip and the color space of its textures', async () => {
    const map = await mapOf(textured({ flipY: true, colorSpace: 'srgb' }, {}));
    assert.deepEqual([map.image, map.flipY, map.colorSpace], [{ content: 'wood' }, true, 'srgb']);
  });

  test('is drawn with old geometry names too', async () => {
    const { geometry } = await crateWith('geometries', { type: 'BoxBufferGeometry', width: 3 });
    assert.equal(geometry.parameters.width, 3);
  });

  test('is drawn with a shear, and with matrixAutoUpdate off', async () => {
    const sheared = matrix([1, 2, 3]).with(4, 0.5);
    const picture = await build(scene([mesh('Crate', [0, 0, 0], { matrix: sheared, matrixAutoUpdate: false })]));
    assert.deepEqual(picture.object('Crate').matrixWorld.elements, sheared);
  });

  test('shows the textured levels of an LOD one at a time', async () => {
    const levels = ['Near', 'Far'].map((name, i) => ({ object: `id-${name}`, distance: 10 * i }));
    const { object } = scene([group('Tree', [mesh('Near'), mesh('Far')], { type: 'LOD', levels })]);
    const picture = await build(textured({}, {}, { object }));
    picture.object('Tree').update(new THREE.PerspectiveCamera());
    assert.deepEqual([picture.object('Near').visible, picture.object('Far').visible], [true, false]);
  });

  test('aims a light at its target after the target has got its texture', async () => {
    const { object } = scene([group('Spot', [], { type: 'SpotLight', target: 'id-Crate' }), mesh('Crate')]);
    const picture = await build(textured({}, {}, { object }));
    assert.ok(picture.object('Spot').target === picture.object('Crate'));
  });
});

suite('a scene written by threepp', () => {
  test("has capsules of their own length, and threepp's segment counts", async () => {
    const { geometry } = await crateWith('geometries', { type: 'CapsuleGeometry', radius: 1, length: 3 }, THREEPP);
    assert.deepEqual([geometry.parameters.height, geometry.parameters.radialSegments], [3, 16]);
  });

  test('takes the color space from threeppColorSpace, then encoding, then colorSpace', async () => {
    const cases = [
      [{ threeppColorSpace: -1, encoding: 3001 }, ''],
      [{ encoding: 3001, colorSpace: '' }, 'srgb'],
      [{ encoding: 3000 }, 'srgb-linear'],
      [{ colorSpace: 'srgb' }, 'srgb'],
    ];
    for (const [keys, space] of cases) assert.equal((await mapOf(textured(keys, {}, THREEPP))).colorSpace, space);
  });

  test('flips a picture as its image says, or else flips files and not embedded ones', async () => {
    const images = [{}, { flipY: true }, { url: 'wood.png' }, { url: 'wood.png', flipY: false }];
    for (const [i, flipY] of [false, true, true, false].entries()) {
      assert.equal((await mapOf(textured({ flipY: false }, images[i], THREEPP))).flipY, flipY);
    }
  });

  test('uploads a decoded picture as 8-bit RGBA, whatever the entry says', async () => {
    const map = await mapOf(textured({ format: 1024, type: THREE.FloatType }, {}, THREEPP));
    assert.deepEqual([map.format, map.type], [THREE.RGBAFormat, THREE.UnsignedByteType]);
  });

  test('has physical materials with their ior, their sheen and no attenuation', async () => {
    const entry = {
      type: 'MeshPhysicalMaterial',
      ior: 1.2,
      reflectivity: 0.9,
      sheenColor: 255,
      attenuationDistance: 0,
    };
    const { material } = await crateWith('materials', entry, THREEPP);
    assertNear([material.ior, material.sheen], [1.2, 1]);
    assert.equal(material.attenuationDistance, Infinity);
  });

  test('has lights that fall off as in threepp and aim at the origin', async () => {
    const lamp = group('Lamp', [], { type: 'SpotLight', matrix: matrix([1, 5, 1], [30, 0, 0]) });
    const light = (await build(scene([lamp], THREEPP))).object('Lamp');
    assert.deepEqual([light.decay, ...light.target.getWorldPosition(new THREE.Vector3())], [1, 0, 0, 0]);
  });

  test('is tone mapped with ACES, unless its render entry says otherwise', async () => {
    const object = group('Root', [], { userData: { render: 'tonemap=agx;exposure=1.5;shadows=0' } });
    const looks = await Promise.all([{}, { object }].map((rest) => build(scene([], { ...THREEPP, ...rest }))));
    assert.deepEqual(looks[0].graph.look, { toneMapping: 'aces', exposure: 1, shadows: true });
    assert.deepEqual(looks[1].graph.look, { toneMapping: 'agx', exposure: 1.5, shadows: false });
  });

  test('shows a linked model, or a box while it is missing', async () => {
    const linked = (name, path) => group(name, [], { matrix: matrix([5, 0, 0]), threeppAsset: { path } });
    const assets = assetsOf({ 'a.glb': triangleGlb() });
    const picture = await build(scene([linked('Here', 'a.glb'), linked('Gone', 'b.glb')], THREEPP), { assets });
    assertNear(picture.meshes('Here')[0].matrixWorld.elements, matrix([5, 2, 0]));
    assert.equal(picture.meshes('Gone')[0].geometry.type, 'BoxGeometry');
  });
});

suite('what a scene cannot draw', () => {
  test('an unknown type is a stand-in at its place, with its children drawn', async () => {
    const picture = await build(
      scene([group('Smoke', [mesh('Crate')], { type: 'Emitter', matrix: matrix([1, 2, 3]) })]),
    );
    assert.deepEqual(picture.object('Crate').matrixWorld.elements, matrix([1, 2, 3]));
    assert.deepEqual(picture.warnings, [
      '"Smoke" has the unknown type Emitter, so it is shown as a marker and kept as it is.',
    ]);
  });

  test('an unknown, damaged or missing geometry is a box, and the rest is drawn', async () => {
    for (const broken of [[{ type: 'Geometry' }], [{ type: 'BufferGeometry' }], []]) {
      const geometries = [{ uuid: 'ball', type: 'SphereGeometry' }, ...broken.map((e) => ({ uuid: 'cube', ...e }))];
      const picture = await build(
        scene([mesh('Crate'), mesh('Ball', [0, 0, 0], { geometry: 'ball' })], { geometries }),
      );
      const shapes = ['Crate', 'Ball'].map((name) => picture.meshes(name)[0].geometry.type);
      assert.deepEqual(shapes, ['BoxGeometry', 'SphereGeometry']);
      assert.match(picture.warnings.join('\n'), /^"Crate" is shown as a box, and kept as it is in the file\. Its .*$/);
    }
  });

  test('an unknown material is plain grey', async () => {
    const picture = await build(scene([mesh('Crate')], { materials: [{ uuid: 'clay', type: 'ToonWaterMaterial' }] }));
    assert.equal(picture.object('Crate').material.color.getHex(), 0xcccccc);
    assert.match(picture.warnings[0], /"ToonWaterMaterial" is drawn as a plain grey material/);
  });

  test('a texture without a picture leaves its slot empty', async () => {
    for (const value of [textured({ image: undefined }, {}), textured({}, {}, { textures: [] })])
      assert.equal(await mapOf(value), null);
  });

  test('a missing or damaged picture is a checker on color slots, and nothing on the others', async () => {
    const materials = [{ uuid: 'clay', type: 'MeshStandardMaterial', map: 'grain', normalMap: 'grain' }];
    for (const url of ['gone.png', embeddedImage('damaged')]) {
      const { map, normalMap } = (await build(textured({}, { url }, { materials }))).object('Crate').material;
      assert.ok(map === CHECKER && normalMap === null);
    }
  });

  test('an export, whose decoder has no stand-in, gets no checker', async () => {
    const picture = await build(textured({}, { url: 'gone.png' }), { decodeImage: async () => ({}) });
    assert.equal(picture.object('Crate').material.map, null);
  });

  test('faces that a short list of materials leaves out are not drawn, and do not break picking', async () => {
    const crate = (await build(scene([mesh('Crate', [0, 0, 0], { material: ['clay'] })]))).object('Crate');
    const ray = new THREE.Raycaster(new THREE.Vector3(5, 0.1, 0.2), new THREE.Vector3(-1, 0, 0));
    assertNear([ray.intersectObject(crate)[0].distance], [4.5]);
    assert.deepEqual(
      crate.material.map(({ visible }) => visible),
      [true, false, false, false, false, false],
    );
  });

  test('a player, which decodes no pictures, prints nothing about them', async () => {
    const value = textured({}, {});
    value.object.background = 'grain';
    const { warnings, logged, graph } = await build(value, { draws: false });
    assert.deepEqual([warnings, logged, graph.scene.background], [[], [], null]);
  });
});

suite('building the sample scenes', () => {
  const buildSample = (file) => build(fs.readFileSync(file), { assets: assetsBeside(file) });

  for (const [name, count] of Object.entries({ 'hover-arena': 88, 'timber-yard': 140 })) {
    test(`${name} has all ${count} nodes and no placeholder`, async function () {
      const { format, graph, warnings, logged } = await buildSample(sample(this, `scenes/${name}.json`));
      const nodes = nodesUnder(format);
      assert.deepEqual([nodes.length, warnings, logged], [count, [], []]);
      for (const { handle, value } of nodes) assert.equal(graph.objectOf(handle).type, value.type);
    });
  }

  test('a mesh as the root is drawn with its list of materials, without its missing images', async function () {
    const { format, graph, warnings } = await buildSample(sample(this, LIGHTMAP));
    const { material } = graph.objectOf(format.root.handle);
    assert.deepEqual([material.length, warnings], [format.root.value.material.length, []]);
    assert.ok(material.some(({ lightMap }) => lightMap));
  });

  test('a file that stock three.js throws on has every face of its legacy geometry', async function () {
    const { format, graph, warnings, logged } = await buildSample(sample(this, OLD_BLENDER_SCENE));
    const meshes = nodesUnder(format).filter(({ value }) => value.geometry);
    const faces = meshes.map(({ handle }) => graph.objectOf(handle).geometry.attributes.position.count / 3);
    assert.deepEqual([faces, warnings, logged], [[92, 92, 116], [], []]);
  });
});
