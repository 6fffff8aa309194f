import assert from 'node:assert/strict';
import fs from 'node:fs';
import * as THREE from 'three';
import { nodesUnder } from '../../core/model/nodes/format';
import { CONSTANTS } from '../../core/model/scene-format/constants';
import { migrateLegacy } from '../../core/model/scene-format/migrate-legacy';
import { sample } from '../support/places';
import { group, mesh, scene } from '../support/scenes';
import { assertNear, check, open } from './documents';
import { legacyScene, PACKED } from './other-writers';
import { build, describeObject, embeddedImage } from './pictures';
import { ODD_FILES } from './random-edits';
import { OLD_BLENDER_SCENE } from './samples';

const withGeometry = (data, node = {}, rest = {}) =>
  scene([mesh('Sail', [0, 0, 0], node)], { geometries: [{ uuid: 'cube', type: 'Geometry', data }], ...rest });
const sailOf = async (...parts) => (await build(withGeometry(...parts))).object('Sail');
const TRIANGLE = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0], faces: [0, 0, 1, 2] };

suite('a legacy scene', () => {
  test('has quads, normals, uvs, colors and materials where its packed faces say', async () => {
    const { geometry, material } = (await build(legacyScene())).object('Sail');
    const { position, normal, uv, color } = geometry.attributes;
    const [red, green, blue] = [
      [1, 0, 0],
      [0, 1, 0],
      [0, 0, 1],
    ];
    const [up, out, tilted] = [
      [0, 1, 0],
      [0, 0, 1],
      [0, 0.6, 0.8],
    ];
    const corners = [0, 4, 1, 0, 1, 3, 1, 2, 3];
    assertNear(
      position.array,
      corners.flatMap((i) => PACKED.vertices.slice(3 * i, 3 * i + 3)),
    );
    assertNear(normal.array, [up, up, up, out, out, tilted, out, tilted, tilted].flat());
    assertNear(uv.array.slice(6), [0, 0, 1, 0, 0, 1, 1, 0, 1, 1, 0, 1]);
    assertNear(color.array, [blue, blue, blue, red, red, green, red, green, green].flat());
    assert.deepEqual(
      geometry.groups.map(({ start, count, materialIndex }) => [start, count, material[materialIndex].type]),
      [
        [0, 3, 'MeshLambertMaterial'],
        [3, 6, 'MeshBasicMaterial'],
      ],
    );
  });

  test("has its face normals, morph targets and exporter's scale", async () => {
    const morphTargets = [{ name: 'tall', vertices: [0, 0, 0, 1, 0, 0, 0, 8, 0] }];
    const sail = await sailOf(
      { ...TRIANGLE, faces: [16, 0, 1, 2, 0], normals: [1, 0, 0], scale: 2, morphTargets },
      { morphTargetInfluences: [1] },
    );
    assertNear(sail.getVertexPosition(2, new THREE.Vector3()).toArray(), [0, 4, 0]);
    assertNear(sail.geometry.attributes.normal.array, [1, 0, 0, 1, 0, 0, 1, 0, 0]);
  });

  test('has lines and points, which have no faces', async () => {
    for (const [node, type] of [
      [{ type: 'Line', mode: 1 }, 'LineSegments'],
      [{ type: 'ParticleSystem' }, 'Points'],
    ]) {
      const drawn = await sailOf({ vertices: TRIANGLE.vertices, faces: [] }, node);
      assert.deepEqual([drawn.type, [...drawn.geometry.attributes.position.array]], [type, TRIANGLE.vertices]);
    }
  });

  test('has its light map on the second set of uvs', async () => {
    const data = { ...TRIANGLE, uvs: [[0, 0], [], [0.5, 1]], faces: [8, 0, 1, 2, 0, 0, 0, 0, 0, 0] };
    const { geometry, material } = await sailOf(
      data,
      {},
      {
        materials: [{ uuid: 'clay', type: 'MeshLambertMaterial', lightMap: 'baked' }],
        textures: [
          { uuid: 'baked', image: 'i', wrap: ['RepeatWrapping', 1001], minFilter: 'LinearMipMapNearestFilter' },
        ],
        images: [{ uuid: 'i', url: embeddedImage('light') }],
      },
    );
    const { channel, wrapS, minFilter } = material.lightMap;
    assert.deepEqual([channel, wrapS, minFilter], [1, THREE.RepeatWrapping, THREE.LinearMipmapNearestFilter]);
    assertNear(geometry.attributes.uv1.array, [0.5, 1, 0.5, 1, 0.5, 1]);
  });

  test('has the shading, vertex colors, sides and lights that it had, and its only problem is with stock three.js', async () => {
    const { object, warnings, logged } = await build(legacyScene());
    const [clay, painted] = [object('Crate').material, object('Sail').material[1]];
    assert.deepEqual([clay.flatShading, clay.vertexColors, clay.blending], [true, false, THREE.NormalBlending]);
    assert.deepEqual([painted.vertexColors, painted.side], [true, THREE.DoubleSide]);
    assert.deepEqual([object('Ball').material.color.getHex(), object('Lamp').decay], [0x0000ff, 0]);
    const others = (await check(open(legacyScene()))).filter(({ message }) => !message.includes('ObjectLoader'));
    assert.deepEqual([warnings, logged, others], [[], [], []]);
    for (const [name, number] of CONSTANTS) assert.equal(number, THREE[name], name);
    const isWanted = (name) =>
      /(Side|Blending|Operation|Depth|Equation|Factor|(?<!Tone)Mapping|Wrapping|Filter)$/.test(name);
    const wanted = Object.keys(THREE).filter((name) => isWanted(name) && !/MipMap/.test(name));
    assert.deepEqual(
      wanted.filter((name) => !CONSTANTS.has(name)),
      [],
    );
  });

  test('shows damaged faces as a box, and says what is wrong', async () => {
    const faults = [
      [[0, 0, 1], /last face is cut off/],
      [[0, 0, 1, 7], /uses vertex 7/],
      [[0, 0, '1', 2], /faces\[2\] must be/],
    ];
    for (const [faces, message] of faults) {
      const value = withGeometry({ ...TRIANGLE, faces });
      const picture = await build(value);
      assert.equal(picture.meshes('Sail')[0].geometry.type, 'BoxGeometry');
      assert.match(picture.warnings[0], message);
      assert.match((await check(open(value))).find(({ severity }) => severity === 'error').message, message);
      assert.throws(() => migrateLegacy(value), message);
    }
  });
});

suite('modernising a legacy scene', () => {
  async function assertStockDrawsIt(value) {
    const { format, graph, logged } = await build(value);
    const before = structuredClone(value);
    const stock = new THREE.ObjectLoader().parse(JSON.parse(JSON.stringify(migrateLegacy(value))));
    stock.updateMatrixWorld();
    for (const node of nodesUnder(format)) {
      const loaded = stock.getObjectByProperty('uuid', format.idOf(node));
      assert.deepEqual(describeObject(loaded), describeObject(graph.objectOf(node.handle)));
    }
    assert.deepEqual([value, logged, await check(open(migrateLegacy(value)))], [before, [], []]);
    return stock;
  }

  test('gives what stock ObjectLoader builds as we do, with its clip in seconds', async () => {
    const stock = await assertStockDrawsIt(legacyScene());
    const mixer = new THREE.AnimationMixer(stock);
    mixer.clipAction(stock.animations[0]).play();
    mixer.update(0.75);
    assertNear([stock.animations[0].duration, stock.getObjectByName('Crate').position.x], [1, 0.75]);
  });

  test("does so for the old Blender exporter's sample", async function () {
    const stock = await assertStockDrawsIt(JSON.parse(fs.readFileSync(sample(this, OLD_BLENDER_SCENE), 'utf8')));
    assert.equal(stock.animations[0].tracks.length, 9);
  });

  test('lists a material once, when a MultiMaterial names it or holds a copy', () => {
    const [clay, slate] = scene([]).materials;
    const materials = [{ uuid: 'both', type: 'MultiMaterial', materials: ['slate', clay] }, clay, slate];
    const modern = migrateLegacy(
      scene([group('Shelf', [mesh('Crate', [0, 0, 0], { material: 'both' })])], { materials }),
    );
    assert.deepEqual(
      [modern.materials, modern.object.children[0].children[0].material],
      [
        [clay, slate],
        ['slate', 'clay'],
      ],
    );
  });

  test('changes nothing that is modern already', () => {
    for (const value of [ODD_FILES.scene, ODD_FILES['threepp scene'], migrateLegacy(legacyScene())])
      assert.deepEqual(migrateLegacy(value), value);
  });
});
