// A scene stores a matrix, which many rotations and scales give. Stock three.js composes the expected ones.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { patchesOf } from '../../core/document/edit';
import { presentFile } from '../../core/model/formats/open';
import { draggedChange } from '../../core/model/nodes/dragged-change';
import { quaternionOf, toDegrees, toRadians } from '../../core/model/nodes/transform';
import { partTransform } from '../../core/model/scene-format/overrides';
import { entity, group, matrix, mesh, scene, world } from '../support/scenes';
import { linesBetween, mergedCleanly, reverted } from './comparing';
import { assertNear, change, named, open, restructure, savedText, savedValue, transform, undo } from './documents';

const SEED = 16;
const fieldsOf = ({ rotation, scale }) => [...rotation.map(toDegrees), ...scale];
const shown = (file, name = 'Crate') => fieldsOf(file.format.transformOf(named(file, name)));
const posed = (degrees, scale) => scene([mesh('Crate', undefined, { matrix: matrix(undefined, degrees, scale) })]);
const storedMatrix = (value) => value.object.children[0].matrix;

/** @param field 0 to 2 are the angles, in degrees, and 3 to 5 the factors. */
function typed(field, value) {
  const axes = [null, null, null].with(field % 3, field < 3 ? toRadians(value) : value);
  return field < 3 ? { rotation: axes } : { scale: axes };
}

const keystrokes = fc.array(
  fc.oneof(
    fc.tuple(fc.nat(2), fc.constantFrom(0, 12.5, 30, 89.9, 90, -90, 120, 180, -180, 270, 360, 370, -725)),
    fc.tuple(fc.integer({ min: 3, max: 5 }), fc.constantFrom(1, -1, 2, -2, 0.01, 0)),
  ),
  { minLength: 1, maxLength: 10 },
);

suite('typed rotations and scales', () => {
  test('no other field jumps, the matrix is the one shown, and undo, redo and every view show the same', () => {
    const storage = fc.constantFrom(
      {},
      { matrix: undefined, rotation: [0, 0, 0] },
      { matrix: undefined, rotation: [0, 0, 0, 'ZYX'] },
      { matrix: undefined, quaternion: [0, 0, 0, 1] },
    );
    const property = fc.property(storage, keystrokes, (keys, strokes) => {
      const file = open(scene([mesh('Crate', undefined, keys)]));
      const viewOf = () => ({ format: presentFile(savedValue(file), file.format.tree.handles()) });
      const [view, states, edits] = [viewOf(), [[0, 0, 0, 1, 1, 1]], []];
      for (const [field, value] of strokes) {
        const wanted = states.at(-1).with(field, value);
        states.push(wanted);
        edits.push(transform(file, 'Crate', typed(field, value)));
        for (const patch of patchesOf(edits.at(-1))) view.format.tree.apply(patch);
        const lateView = viewOf();
        for (const patch of file.format.tree.hintPatches()) lateView.format.tree.apply(patch);
        for (const each of [file, view, lateView]) assertNear(shown(each), wanted, 1e-4);
        const expected = matrix(undefined, wanted.slice(0, 3), wanted.slice(3));
        assertNear(file.format.matrixOf(named(file, 'Crate')), expected, 1e-5);
      }
      for (const [i, edit] of [...edits.entries()].reverse()) {
        undo(file, edit);
        assertNear(shown(file), states[i], 1e-4);
      }
      for (const [i, edit] of edits.entries()) {
        file.document.apply(edit);
        assertNear(shown(file), states[i + 1], 1e-4);
      }
    });
    fc.assert(property, { seed: SEED, numRuns: 300 });
  });

  test('a part of a linked model keeps them too, until it is reset', () => {
    const part = { i: 0, name: 'Roof', matrix: matrix() };
    const property = fc.property(keystrokes, (strokes) => {
      const file = open(scene([group('House', [], { threeppAsset: { path: 'house.glb' } })]));
      const partShows = () => fieldsOf(partTransform(file.format.tree, named(file, 'House'), part));
      let wanted = [0, 0, 0, 1, 1, 1];
      for (const [field, value] of strokes) {
        change(file, 'House', { kind: 'override', part, change: { transform: typed(field, value) } });
        assertNear(partShows(), (wanted = wanted.with(field, value)), 1e-4);
      }
      change(file, 'House', { kind: 'override', part, change: 'reset' });
      assertNear(partShows(), [0, 0, 0, 1, 1, 1]);
    });
    fc.assert(property, { seed: SEED, numRuns: 50 });
  });

  test('a whole turn changes no byte', () => {
    const file = open(posed([0, 10, 0]));
    const before = savedText(file);
    transform(file, 'Crate', typed(1, 370));
    assert.equal(savedText(file), before);
  });

  test('they outlast a duplicate and a move to another parent', () => {
    const file = open(scene([mesh('Crate'), group('Cart', [], { matrix: matrix([1, 0, 0], [0, 20, 0]) })]));
    transform(file, 'Crate', { ...typed(1, 370), scale: [1, -1, -3] });
    restructure(file, 'duplicate', ['Crate']);
    assertNear(shown(file, 'Crate 2'), [0, 370, 0, 1, -1, -3]);
    restructure(file, 'move', ['Crate'], { parent: named(file, 'Cart').handle });
    assertNear(shown(file), [0, 350, 0, 1, -1, -3]);
  });

  test('a drag of one ring changes one angle, in a scene and in a world', () => {
    for (const file of [open(posed()), open(world([entity('Crate')]))]) {
      transform(file, 'Crate', { rotation: [12.345, 440, 0].map(toRadians), scale: [1, 1, -2] });
      const { eulerOrder } = file.format;
      const before = file.format.transformOf(named(file, 'Crate'));
      const poseAt = (degrees) => ({
        ...before,
        quaternion: quaternionOf(before.rotation.with(1, toRadians(degrees)), eulerOrder),
      });
      transform(file, 'Crate', draggedChange('rotation', poseAt(440), poseAt(470), eulerOrder, before.rotation));
      assertNear(shown(file), [12.345, 470, 0, 1, 1, -2]);
    }
  });

  test('a file that is opened shows the plainest values', () => {
    const plain = [
      [0, 120, 0, 1, 1, 1],
      [0, 120, 0, -2, 1, 1],
      [0, -90, 0, -1, 1, 1],
      [0, 180, 0, 1, 1, 1],
      [0, 30, 0, 1, 1, -1],
      [0, 120, 0, 1, -1, 1],
      [30, 90, 0, 1, 1, 1],
      [10, 20, 30, 1, 2, 3],
    ];
    for (const fields of plain) assertNear(shown(open(posed(fields.slice(0, 3), fields.slice(3)))), fields, 1e-4);
  });

  test('a diff says that only the factor was changed, and a revert takes that back', () => {
    const scales = { '(-2, 1, 1)': [-2, 1, 1], '(1, -2, 1)': [1, -2, 1], '(1, 1, -2)': [1, 1, -2] };
    for (const [text, scale] of Object.entries(scales)) {
      for (const degrees of [
        [0, 120, 0],
        [0, 170, 0],
        [100, 40, -150],
      ]) {
        const [before, after] = [posed(degrees), posed(degrees, scale)];
        assert.deepEqual(linesBetween(before, after), [`Crate: scaled 1 → ${text}`]);
        assert.deepEqual(linesBetween(after, before), [`Crate: scaled ${text} → 1`]);
        assertNear(storedMatrix(savedValue(reverted(before, after, ([one]) => one).file)), storedMatrix(before));
      }
    }
  });

  test('a diff gives a turn past 180° as the turn that it is', () => {
    assert.deepEqual(linesBetween(posed([0, 170, 0]), posed([0, 190, 0])), ['Crate: rotated 20° about Y']);
  });

  test('a mirror on one branch and a turn on the other both survive the merge', () => {
    const { value } = mergedCleanly(posed([0, 170, 0]), posed([0, 170, 0], [-2, 1, 1]), posed([0, 150, 0]));
    assertNear(storedMatrix(value), matrix(undefined, [0, 150, 0], [-2, 1, 1]));
  });
});
