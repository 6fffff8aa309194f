import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { Matrix4, Vector3 } from 'three';
import { posesOf } from '../../core/io/export/poses';
import { sample } from '../support/places';
import { entity, group, matrix, mesh, scene, sun, world } from '../support/scenes';
import {
  assertNear,
  assertSameModel,
  bytesOfUri,
  cornersOf,
  drawnIn,
  exported,
  imported,
  loadGlb,
  loadObject,
  saved,
} from './converting';
import { flag, glbOf, RED_PNG, STL } from './model-files';
import { SAMPLES } from './samples';

const floats = (itemSize, array) => ({ itemSize, type: 'Float32Array', array });
const TRIANGLE = floats(3, [0, 0, 0, 1, 0, 0, 0, 1, 0]);
const geometryOf = (data) => ({ geometries: [{ uuid: 'cube', type: 'BufferGeometry', data }] });
const track = (name, type, times, values, rest) => ({ name, type, times, values, ...rest });
const importedFlag = async () => (await imported({ 'flag.glb': await glbOf(flag().gltf) })).content;

suite('exporting GLB', () => {
  for (const name of SAMPLES) {
    test(`${name} passes the Khronos validator`, async function () {
      const beside = sample(this, name);
      const { json, model } = await exported(JSON.parse(fs.readFileSync(beside, 'utf8')), { beside });
      assert.ok(name.includes('quarks') ? json.nodes.length : drawnIn(model).length);
    });
  }

  test("a real scene's visible shapes are where ObjectLoader puts them", async function () {
    const file = JSON.parse(fs.readFileSync(sample(this, 'scenes/timber-yard.json'), 'utf8'));
    assertNear(cornersOf((await exported(file)).model), cornersOf(loadObject(file)), 1e-4);
  });

  for (const name of ['Fox', 'RobotExpressive']) {
    test(`${name}.glb, imported and exported, stands and moves as before`, async function () {
      const file = sample(this, `packs/assets/${name}.glb`);
      const { content } = await imported(file);
      const { model, warnings, bytes } = await exported(content);
      assertSameModel(model, await loadGlb(fs.readFileSync(file)), 1e-3);
      for (const { url } of content.images ?? []) assert.ok(Buffer.from(bytes).includes(bytesOfUri(url)));
      assert.deepEqual(warnings, []);
    });
  }

  test('a skin, a morph, a clip, a texture and userData come back, and the same document gives the same bytes', async () => {
    const content = await importedFlag();
    content.object.matrix = matrix([1, 2, 3], [0, 40, 0], [2, 2, 2]);
    const { model, json, imageOf, bytes, warnings } = await exported(content);
    assertSameModel(model, loadObject(content));
    assert.deepEqual(imageOf(json.materials[0].pbrMetallicRoughness.baseColorTexture), RED_PNG);
    assert.deepEqual(
      [json.meshes[0].extras.targetNames, model.getObjectByName('Flag').userData.team, warnings],
      [['Billow'], 'red', []],
    );
    assert.deepEqual((await exported(content)).bytes, bytes);
  });

  test('any matrix is one pose or two: mirrored, sheared or flat', () => {
    const number = fc.oneof(
      fc.integer({ min: -2, max: 2 }),
      fc.integer({ min: -5000, max: 5000 }).map((n) => n / 1000),
    );
    const property = fc.property(fc.array(number, { minLength: 16, maxLength: 16 }), (numbers) => {
      const given = new Matrix4().fromArray(numbers.map((value, i) => (i % 4 === 3 ? Number(i === 15) : value)));
      const made = posesOf(given).reduce(
        (sum, { position, rotation, scale }) => sum.multiply(new Matrix4().compose(position, rotation, scale)),
        new Matrix4(),
      );
      assertNear(made.elements, given.elements, 1e-4);
    });
    fc.assert(property, { seed: 3, numRuns: 20_000 });
  });

  test('mirrored, sheared and zero scales keep their shapes, and a selection keeps its place in the world', async () => {
    const fixed = (name, elements) => mesh(name, [0, 0, 0], { matrix: elements, matrixAutoUpdate: false });
    const shapes = [
      fixed('Mirrored', matrix([1, 0, 0], [10, 20, 30], [1, -1, 1])),
      fixed('Flat', matrix([0, 1, 0], [0, 45, 0], [1, 0, 2])),
      fixed('Gone', matrix([0, 0, 1], [0, 0, 0], [0, 0, 0])),
      fixed('Sheared', [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0.25, 1, 0, 3, 2, 1, 1]),
    ];
    const file = scene([group('Shelf', shapes, { matrix: matrix([5, 0, 0], [0, 30, 0], [1, 3, 1]) }), mesh('Other')]);
    const original = loadObject(file);
    const whole = await exported(file);
    assertNear(cornersOf(whole.model), cornersOf(original));
    assert.deepEqual([whole.json.meshes.length, whole.warnings], [1, []]);
    const { model } = await exported(file, { only: ['Sheared', 'Mirrored'] });
    assertNear(
      cornersOf(model),
      ['Mirrored', 'Sheared'].flatMap((name) => cornersOf(original.getObjectByName(name))),
    );
    assert.equal(model.getObjectByName('Shelf'), undefined);
  });

  test('a skinned mesh selected alone brings its bones and its clip', async () => {
    const content = await importedFlag();
    content.object.matrix = matrix([4, 0, 0]);
    assertSameModel((await exported(content, { only: ['Flag'] })).model, loadObject(content));
  });

  test('instances, material groups, lines and points are drawn in the same places', async () => {
    const instanceMatrix = floats(16, [...matrix([2, 0, 0], [0, 90, 0]), ...matrix([4, 0, 0], [0, 0, 0], [1, 2, 3])]);
    const file = scene([
      mesh('Row', [0, 1, 0], {
        type: 'InstancedMesh',
        count: 2,
        instanceMatrix,
        instanceColor: floats(3, [1, 0, 0, 0, 1, 0]),
      }),
      mesh('Die', [0, 0, 0], { material: Array(3).fill(['clay', 'slate']).flat() }),
      ...['Line', 'LineSegments', 'LineLoop', 'Points'].map((type) => mesh(type, [0, 0, 3], { type, material: 'ink' })),
    ]);
    file.materials.push({ uuid: 'ink', type: 'LineBasicMaterial', color: 0xff0000 });
    const { model, json } = await exported(file);
    assertNear(cornersOf(model), cornersOf(loadObject(file)));
    assert.deepEqual(
      json.meshes.map(({ primitives }) => primitives.map(({ mode }) => mode).join('')),
      ['4', '444444', '3', '1', '2', '0'],
    );
    assert.deepEqual([...model.getObjectByName('Row').instanceColor.array], [1, 0, 0, 0, 1, 0]);
  });

  test('lights shine where they did, and cameras see what they saw', async () => {
    const node = (type, rest) => ({ uuid: type, type, name: type, matrix: matrix([0, 4, 0], [20, 0, 0]), ...rest });
    const file = scene([
      sun(),
      mesh('Mark', [3, 0, 0]),
      node('SpotLight', { color: 0xff0000, intensity: 20, distance: 9, angle: 0.5, penumbra: 0, target: 'id-Mark' }),
      node('PerspectiveCamera', { fov: 40, aspect: 2, near: 0.5, far: 90, zoom: 2 }),
      node('OrthographicCamera', { left: -2, right: 2, top: 1, bottom: -1, near: 0, far: 9 }),
    ]);
    const { model, warnings } = await exported(file);
    const beam = (name) => {
      const light = model.getObjectByName(name).getObjectByProperty('isLight', true);
      const [from, to] = [light, light.target].map((object) => object.getWorldPosition(new Vector3()));
      return [...to.sub(from).normalize(), light.intensity];
    };
    assertNear(beam('Sun'), [...new Vector3(4, -20, -6).normalize(), 3]);
    assertNear(beam('SpotLight'), [0.6, -0.8, 0, 20]);
    for (const name of ['PerspectiveCamera', 'OrthographicCamera']) {
      const [actual, expected] = [model, loadObject(file)].map(
        (root) => root.getObjectByName(name).projectionMatrix.elements,
      );
      assertNear(actual, expected);
    }
    assert.deepEqual(warnings, []);
  });

  test('clips of single axes, angles, steps and curves play the same', async () => {
    const tracks = [
      track('Door.position[x]', 'number', [0, 2], [0, 4]),
      track('Door.position[z]', 'number', [0.5, 1], [1, 2]),
      track('Door.rotation[y]', 'number', [0, 2], [0, 7]),
      track('id-Lamp.scale', 'vector', [0, 0.5, 0.5, 2], [1, 1, 1, 2, 2, 2, 2, 2, 2, 3, 3, 3], { interpolation: 2300 }),
      track('Lamp.position', 'vector', [0, 1, 2], [0, 0, 0, 1, 3, 0, 0, 1, 0], { interpolation: 2302 }),
      track('Lamp.material.opacity', 'number', [0, 2], [1, 1]),
    ];
    const file = scene([mesh('Door', [0, 1, 0]), mesh('Lamp')], {
      animations: [{ uuid: 'open', name: 'Open', duration: 2, tracks }],
    });
    file.object.animations = ['open'];
    const { model, warnings } = await exported(file);
    assertNear(cornersOf(model, 'Open', 0.8).slice(0, 108), cornersOf(loadObject(file), 'Open', 0.8).slice(0, 108));
    assertNear(cornersOf(model, 'Open', 1), cornersOf(loadObject(file), 'Open', 1));
    assert.deepEqual(warnings, [
      'glTF animates only the poses and morphs of its nodes, so other tracks are left out of: "Open".',
    ]);
  });

  test('vertex data that three.js forgives is brought within what glTF allows', async () => {
    const attributes = {
      position: TRIANGLE,
      normal: floats(3, [0, 0, 0, 0, 0, 9, 0, 0, 1]),
      color: floats(3, [2, -1, 0, 0, 0, 0, 1, 1, 1]),
      skinIndex: floats(4, [0, 0, 1, 0, 1, 1, 1, 1, 0, 1, 2, 0]),
      skinWeight: floats(4, [1, 1, 1, 1, 0, 0, 0, 0, 0.3, 0.3, 0.3, -1]),
      heat: floats(1, [1, 2, 3]),
    };
    const bones = ['Hip', 'Knee'].map((name) => group(name, [], { type: 'Bone' }));
    const file = scene([mesh('Leg', [0, 0, 0], { type: 'SkinnedMesh', skeleton: 'rig' }), ...bones], {
      ...geometryOf({
        attributes,
        index: { type: 'Uint16Array', array: [0, 1, 2, 0] },
        morphAttributes: { position: [floats(3, Array(9).fill(2))] },
      }),
      materials: [{ uuid: 'clay', type: 'MeshStandardMaterial', vertexColors: true, roughness: 3 }],
      skeletons: [{ uuid: 'rig', bones: ['id-Hip', 'id-Knee', 'id-Hip'], boneInverses: Array(3).fill(matrix()) }],
    });
    const { geometry } = drawnIn((await exported(file)).model)[0];
    assertNear(geometry.attributes.skinWeight.array.slice(0, 8), [0.75, 0.25, 0, 0, 1, 0, 0, 0]);
    assertNear(geometry.morphAttributes.position[0].array, [2, 2, 2, 1, 2, 2, 2, 1, 2]);
    assertNear(geometry.attributes._heat.array, [1, 2, 3]);
  });

  test("a world's models are embedded with their textures, and a missing one is a warning", async () => {
    const beside = saved({ 'yard.world.json': '', 'flag.glb': await glbOf(flag().gltf) });
    const file = world([
      entity('Flag', [1, 0, 0], { modelRef: 'flag.glb', userData: { kind: 'goal' } }),
      entity('Lost', [0, 0, 0], { modelRef: 'lost.glb' }),
    ]);
    const { json, imageOf, warnings, model } = await exported(file, { beside });
    assert.deepEqual(imageOf(json.materials[0].pbrMetallicRoughness.baseColorTexture), RED_PNG);
    assert.deepEqual([cornersOf(model).slice(0, 3), model.getObjectByName('Flag').userData.kind], [[1, 2, 0], 'goal']);
    assert.equal(warnings[0], 'lost.glb was not found, so a box stands in for it.');
  });

  test('linked models of any format are embedded, with their clips', async () => {
    const { gltf, bone } = flag();
    bone.setName('Pole');
    const plain = await glbOf(gltf);
    gltf.createExtension(KHRDracoMeshCompression).setRequired(true);
    const beside = saved({
      'scene.json': '',
      'flag.glb': plain,
      'packed.glb': await glbOf(gltf),
      'parts/wedge.stl': STL,
    });
    const linking = (...paths) => scene(paths.map((path) => group(path, [], { threeppAsset: { path } })));
    const { model, warnings } = await exported(linking('flag.glb'), { beside });
    assertSameModel(model, await loadGlb(plain));
    const converted = await exported(linking('packed.glb', 'parts/wedge.stl'), { beside });
    assert.deepEqual(
      [cornersOf(converted.model).length, converted.json.images.length, warnings, converted.warnings],
      [27, 1, [], []],
    );
  });

  test('what glTF cannot hold is listed by name, and an empty scene is refused', async () => {
    const levels = [
      { object: 'id-Near', distance: 0 },
      { object: 'id-Far', distance: 9 },
    ];
    const file = scene([
      mesh('Trigger', [0, 0, 0], { visible: false }),
      group('Tree', [mesh('Near'), mesh('Far')], { type: 'LOD', levels }),
      group('Glow', [], { type: 'AmbientLight' }),
      group('Label', [], { type: 'Sprite' }),
      group('Smoke', [], { type: 'ParticleEmitter' }),
    ]);
    file.object.fog = { type: 'Fog', color: 0, near: 1, far: 2 };
    const { warnings, model } = await exported(file);
    assert.deepEqual(
      drawnIn(model).map(({ name }) => name),
      ['Near'],
    );
    assert.deepEqual(warnings, [
      'glTF has no background, environment or fog, so they are left out.',
      'glTF has no ParticleEmitter, so an empty node stands in: "Smoke".',
      'Hidden nodes are left out: "Trigger".',
      'glTF has no levels of detail, so only the finest is kept: "Tree".',
      'glTF has no AmbientLight, so it is left out: "Glow".',
      'glTF has no Sprite, so it is left out: "Label".',
    ]);
    await assert.rejects(exported(scene([])), /There is nothing to export/);
  });

  test('a hidden node with data stays where it is as an empty node, and a hidden model is not said to be a box', async () => {
    const userData = { physics: 'body=static;trigger=1' };
    const zones = group('Zones', [mesh('Goal', [1, 2, 3], { userData }), mesh('Sketch')], { visible: false });
    const lost = group('Lost', [], { visible: false, threeppAsset: { path: 'lost.glb' } });
    const { json, warnings } = await exported(scene([zones, lost]));
    assert.deepEqual(json.nodes, [
      { name: 'Zones', children: [1] },
      { name: 'Goal', extras: userData, translation: [1, 2, 3] },
    ]);
    assert.deepEqual(warnings, [
      'Hidden nodes with userData are kept as empty nodes: "Zones".',
      'Hidden nodes are left out: "Lost".',
    ]);
  });

  test('the settings that glTF drops are named with their nodes', async () => {
    const nodes = [
      mesh('Map', [0, 0, 0], { layers: 2, renderOrder: 1 }),
      mesh('Ghost', [0, 0, 0], { material: 'unseen' }),
      group('Lamp', [], { type: 'PointLight', castShadow: true }),
      group('Arm', [], { threeppRobot: { links: [], joints: [] } }),
    ];
    const file = scene(nodes);
    file.materials.push({ uuid: 'unseen', type: 'MeshStandardMaterial', visible: false });
    assert.match(
      (await exported(file)).warnings.join('\n'),
      /^.*layers.*"Map"\.\n.*render order.*"Map"\.\n.*hidden material.*"Ghost"\.\n.*shadow.*"Lamp"\.\n.*joints.*"Arm"\.$/,
    );
  });
});
