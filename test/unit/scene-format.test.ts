import fc from 'fast-check';
import assert from 'node:assert/strict';
import { ObjectLoader } from 'three';
import { draggedChange } from '../../core/model/nodes/dragged-change';
import { compose, decompose, quaternionOf, toDegrees, toRadians } from '../../core/model/nodes/transform';
import { PRIMITIVES } from '../../core/model/scene-format/primitives';
import { group, matrix, mesh, scene } from '../support/scenes';
import { add, assertNear, assertRefused, change, named, open, remove, savedValue, transform } from './documents';
import { coordinates, SEED } from './random-edits';

const withCrate = (keys) => open(scene([mesh('Crate', [0, 0, 0], keys)]));
const savedCrate = (file) => savedValue(file).object.children[0];
const shown = (file) => file.format.transformOf(named(file, 'Crate'));
const drawnByThree = (file) => {
  const crate = new ObjectLoader().parse(savedValue(file)).children[0];
  crate.updateMatrix();
  return crate.matrix.elements;
};

suite('transforms in a scene', () => {
  const SHEARED = [1, 0, 0, 0, 0.5, 1, 0, 0, 0, 0.25, 1, 0, 1, 2, 3, 1];

  test('a move keeps a shear', () => {
    const file = withCrate({ matrix: SHEARED });
    transform(file, 'Crate', { position: [7, 8, 9] });
    assert.deepEqual(savedCrate(file).matrix, SHEARED.toSpliced(12, 3, 7, 8, 9));
  });

  test('scaling one axis changes only that column', () => {
    const file = withCrate({ matrix: SHEARED });
    transform(file, 'Crate', { scale: [3, null, null] });
    assert.deepEqual(savedCrate(file).matrix, SHEARED.with(0, 3));
  });

  test('a quarter turn is stored without rounding noise', () => {
    const file = withCrate({});
    transform(file, 'Crate', { rotation: [0, Math.PI / 2, 0] });
    assert.deepEqual(savedCrate(file).matrix, [0, 0, -1, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 1]);
  });

  test('a typed turn of 120° and a typed mirror read back as typed', () => {
    const [turned, mirrored] = [withCrate({}), withCrate({})];
    transform(turned, 'Crate', { rotation: [null, toRadians(120), null] });
    transform(mirrored, 'Crate', { scale: [null, -2, null] });
    assertNear(shown(turned).rotation.map(toDegrees), [0, 120, 0]);
    assertNear([...shown(mirrored).scale, ...shown(mirrored).rotation], [1, -2, 1, 0, 0, 0]);
  });

  test('a scale of zero on one axis does not lose the rotation', () => {
    const original = matrix([1, 2, 3], [10, 20, 30]);
    const file = withCrate({ matrix: original });
    for (const y of [0, 1]) transform(file, 'Crate', { scale: [null, y, null] });
    assertNear(savedCrate(file).matrix, original);
  });

  test(`three.js draws any typed transform as typed, however the node stores it (seed ${SEED})`, () => {
    const vectors = fc.tuple(coordinates, coordinates, coordinates);
    const storage = fc.constantFrom(
      {},
      { matrix: undefined },
      { matrix: matrix([1, 2, 3], [10, 20, 30], [1, 2, 3]) },
      { matrix: undefined, position: [1, 2, 3] },
      { matrix: undefined, rotation: [1, 2, 3, 'ZYX'] },
      { matrix: undefined, quaternion: [0, 1, 0, 0] },
    );
    const scales = vectors.filter((scale) => !scale.includes(0));
    const property = fc.property(storage, vectors, vectors, scales, (keys, position, rotation, scale) => {
      const file = withCrate(keys);
      transform(file, 'Crate', { position, rotation, scale });
      const expected = matrix(position, rotation.map(toDegrees), scale);
      assertNear(drawnByThree(file), expected, 1e-5);
      assertNear(file.format.matrixOf(named(file, 'Crate')), expected, 1e-5);
      assertNear(compose(decompose(expected)), expected);
    });
    fc.assert(property, { seed: SEED, numRuns: 150 });
  });

  test('a node with separate keys is not given a matrix, and keeps its Euler order', () => {
    const file = withCrate({ matrix: undefined, position: [1, 2, 3], rotation: [0, 0, 0, 'ZYX'] });
    transform(file, 'Crate', { position: [null, 5, null], rotation: [0, 1, 0] });
    const { matrix, position, rotation } = savedCrate(file);
    assert.deepEqual([matrix, position, rotation], [undefined, [1, 5, 3], [0, 1, 0, 'ZYX']]);
  });

  test('a transform that cannot be read is not written over', () => {
    const unreadable = [
      { matrix: SHEARED.slice(1) },
      { matrix: SHEARED.map(String) },
      { matrix: undefined, position: ['1', '2', '3'] },
      { matrix: undefined, position: { x: 1, y: 2, z: 3 } },
      { matrix: undefined, rotation: [1, 2] },
      { matrix: undefined, quaternion: [0, 1, 0] },
      { matrix: undefined, scale: 2 },
    ];
    const everything = { position: [9, null, null], rotation: [1, null, null], scale: [2, null, null] };
    for (const keys of unreadable) {
      const file = withCrate(keys);
      assertRefused(
        file,
        () => transform(file, 'Crate', everything),
        /children\[0\]\.\w+ is not a list of \d+ numbers/,
      );
    }
  });

  test('a drag stores only the axes it changed, with few digits', () => {
    const from = { position: [0.123456789, 1, 0], quaternion: [0, 0, 0, 1], scale: [1, 1, 1] };
    const dragged = (part, to) => draggedChange(part, from, { ...from, ...to }, 'XYZ', [0, 0, 0]);
    assert.deepEqual(dragged('position', { position: [0.123456789, 2.34567, 0] }), { position: [null, 2.346, null] });
    assert.deepEqual(dragged('scale', { scale: [1.000123, 1, 1] }), { scale: [1.00012, null, null] });
    const turn = dragged('rotation', { quaternion: quaternionOf([0, toRadians(33.3333), 0], 'XYZ') });
    assert.deepEqual(turn.rotation, [null, toRadians(33.33), null]);
    assert.equal(dragged('position', {}), undefined);
    assert.equal(dragged('position', { position: [NaN, 0, 0] }), undefined);
  });
});

suite('flags in a scene', () => {
  const hideAndShow = (file) => {
    change(file, 'Crate', { kind: 'flag', flag: 'visible', value: false });
    assert.equal(savedCrate(file).visible, false);
    change(file, 'Crate', { kind: 'flag', flag: 'visible', value: true });
    return savedCrate(file).visible;
  };

  test('a default is left out, unless the file spells defaults out', () => {
    assert.equal(hideAndShow(withCrate({})), undefined);
    assert.equal(hideAndShow(withCrate({ visible: true, frustumCulled: true })), true);
  });
});

suite('shared tables in a scene', () => {
  const uuids = (file, table) => savedValue(file)[table]?.map(({ uuid }) => uuid);
  const afterDeleting = (value) => {
    const file = open(value);
    remove(file, 'Crate');
    return file;
  };
  const textured = (others, rest = {}) =>
    scene([group('Crate', [mesh('Lid', [0, 0, 0], { material: 'wood' })]), ...others], {
      materials: [{ uuid: 'wood', type: 'MeshStandardMaterial', map: 'grain' }],
      textures: [{ uuid: 'grain', image: 'grain-image' }],
      images: [{ uuid: 'grain-image', url: 'grain.png' }],
      ...rest,
    });

  test('deleting a node removes what only it used, and nothing that was unused already', () => {
    const file = afterDeleting(textured([]));
    assert.deepEqual(Object.keys(savedValue(file)), ['metadata', 'geometries', 'object']);
    assert.deepEqual(uuids(file, 'geometries'), ['slab', 'ball', 'pill']);
  });

  test('an entry stays while anything mentions it, even a key that is not ours', () => {
    for (const keys of [{ vendorMaps: ['grain'] }, { userData: { decal: 'size=2;texture=grain' } }]) {
      const file = afterDeleting(textured([group('Other', [], keys)]));
      assert.deepEqual([uuids(file, 'materials'), uuids(file, 'images')], [undefined, ['grain-image']]);
    }
  });

  test('an entry without a uuid is never removed', () => {
    const animations = [{ name: 'walk', tracks: [] }];
    const object = group('Root', [mesh('Crate', [0, 0, 0], { userData: { note: '' } })]);
    assert.deepEqual(savedValue(afterDeleting(scene([], { animations, object }))).animations, animations);
  });

  test("an unused entry stays when its uuid merely equals a deleted node's name or key", () => {
    const materials = ['clay', 'Crate', 'matrix'].map((uuid) => ({ uuid, type: 'MeshBasicMaterial' }));
    assert.deepEqual(uuids(afterDeleting(scene([mesh('Crate')], { materials })), 'materials'), ['Crate', 'matrix']);
  });

  test('every primitive loads in stock three.js, resting on the ground', () => {
    for (const { id } of PRIMITIVES) {
      const file = open({ object: group('Root', [], { children: undefined }) });
      add(file, id);
      const [added] = new ObjectLoader().parse(savedValue(file)).children;
      added.geometry.applyMatrix4(added.matrix).computeBoundingBox();
      assertNear([added.geometry.boundingBox.min.y], [0], 1e-3);
      assert.deepEqual(Object.keys(savedValue(file)), ['geometries', 'materials', 'object']);
    }
  });

  test('a new capsule has its length under the names of both three.js and threepp', () => {
    const file = open(scene([]));
    add(file, 'capsule');
    const { length, height } = savedValue(file).geometries.at(-1);
    assert.deepEqual([length, height], [1, 1]);
  });
});
