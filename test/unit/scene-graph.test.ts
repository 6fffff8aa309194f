import fc from 'fast-check';
import assert from 'node:assert/strict';
import { invert } from '../../core/document/edit';
import { nodesUnder } from '../../core/model/nodes/format';
import { entity, group, matrix, mesh, scene, world } from '../support/scenes';
import { assetsOf, change, named, open, saved, transform, undo } from './documents';
import { OTHER_WRITERS } from './other-writers';
import { build, describeGraph, triangleGlb } from './pictures';
import { gestureRuns, ODD_FILES, perform, SEED } from './random-edits';

const levels = ['Near', 'Far'].map((name, i) => ({ object: `id-${name}`, distance: 10 * i }));
const linkedScene = scene([
  group('Spot', [], { type: 'SpotLight', target: 'id-Far' }),
  group('Tree', [mesh('Near'), mesh('Far', [1, 2, 3])], { type: 'LOD', levels }),
  group('Lamp', [], { type: 'SpotLight', target: 'id-Spot' }),
]);
const modelWorld = world(['A', 'B'].map((name) => entity(name, [1, 0, 0], { modelRef: 'a.glb' })));
const FILES = {
  ...ODD_FILES,
  ...OTHER_WRITERS,
  'scene with links between nodes': linkedScene,
  'world with models': modelWorld,
};

suite('the picture of a document', () => {
  for (const [kind, value] of Object.entries(FILES)) {
    test(`follows edits and undo in a ${kind} as a fresh build would (seed ${SEED})`, async () => {
      const assets = assetsOf({ 'a.glb': triangleGlb() });
      const original = describeGraph(await build(value, { assets }));
      const property = fc.asyncProperty(gestureRuns, async (gestures) => {
        const announced = new Set();
        const observer = {
          added: (_, object) => announced.add(object),
          removed: (_, object) => assert.ok(announced.delete(object)),
        };
        const [file, picture] = [open(value), await build(value, { assets, observer })];
        const assertShows = async (expected) => {
          await picture.graph.settled();
          assert.deepEqual(describeGraph(picture), expected);
          const objects = nodesUnder(picture.format).map(({ handle }) => picture.graph.objectOf(handle));
          assert.ok(objects.length === announced.size && objects.every((object) => announced.has(object)));
        };

        const edits = gestures.flatMap((gesture) => perform(file, gesture) ?? []);
        edits.forEach(picture.follow);
        await assertShows(describeGraph(await build(saved(file), { assets })));
        for (const edit of edits.reverse()) {
          undo(file, edit);
          picture.follow(invert(edit));
        }
        await assertShows(original);
      });
      await fc.assert(property, { seed: SEED, numRuns: 25 });
    });
  }

  test('builds nothing again for a move or a new name', async () => {
    for (const value of [scene([mesh('Crate')]), world([entity('Crate')])]) {
      const [file, picture] = [open(value), await build(value)];
      const before = picture.object('Crate');
      picture.follow(transform(file, 'Crate', { position: [1, 2, 3] }));
      picture.follow(change(file, 'Crate', { kind: 'rename', name: 'Chest' }));
      assert.ok(picture.object('Chest') === before);
      assert.deepEqual(before.matrixWorld.elements, matrix([1, 2, 3]));
    }
  });

  test('repaints every user of a material that changes', async () => {
    const value = scene([mesh('A'), mesh('B')]);
    const [file, picture] = [open(value), await build(value)];
    const [clay] = file.format.tree.recordsAt(file.format.tree.root, 'materials');
    picture.follow(file.document.edit('Paint', (draft) => draft.set(clay, ['color'], 0x0000ff)));
    assert.equal(picture.object('A').material.color.getHex(), 0x0000ff);
    assert.ok(picture.object('A').material === picture.object('B').material);
  });

  test('previews a pose, children included, without touching the document', async () => {
    const value = scene([group('Shelf', [mesh('Crate', [0, 1, 0])])]);
    const picture = await build(value);
    const shelf = named(picture, 'Shelf');
    picture.graph.setPose(shelf.handle, matrix([5, 0, 0]));
    assert.deepEqual(picture.object('Crate').matrixWorld.elements, matrix([5, 1, 0]));
    assert.deepEqual(picture.format.tree.root.value, value);
    picture.graph.resetPose(shelf);
    assert.deepEqual(picture.object('Crate').matrixWorld.elements, matrix([0, 1, 0]));
  });
});
