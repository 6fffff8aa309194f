import fc from 'fast-check';
import { parseTree } from 'jsonc-parser';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { invert, patchesOf } from '../../core/document/edit';
import { presentFile } from '../../core/model/formats/open';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { sample } from '../support/places';
import { assertNear, open, saved, undo } from './documents';
import { decode, formatted, formattings } from './formatting';
import { OTHER_WRITERS } from './other-writers';
import { coordinates, gestureRuns, ODD_FILES, perform, SEED } from './random-edits';
import { SAMPLES } from './samples';

const holds = (numRuns, ...parts) => fc.assert(fc.property(...parts), { seed: SEED, numRuns });
const moves = fc.record({ pick: fc.nat(), position: fc.tuple(coordinates, coordinates, coordinates) });

const PLACEMENTS = {
  entity: [['transform', 'position']],
  light: [['position']],
  terrain: [['origin']],
  water: [['center'], ['surfaceHeight']],
  river: [['controlPoints']],
};

function placementOf({ kind, value }) {
  return PLACEMENTS[kind] ?? (value.matrix ? [12, 13, 14].map((i) => ['matrix', i]) : [['position']]);
}

/** The text with each number under `paths` blanked. Another parser finds them, so that ours is not its own judge. */
function withoutNumbers(text, paths) {
  const root = parseTree(text);
  const step = ({ type, children }, key) =>
    type === 'array' ? children[key] : children.findLast((pair) => pair.children[0].value === key).children[1];
  const spans = paths.map((path) => path.reduce(step, root)).sort((a, b) => b.offset - a.offset);
  return spans.reduce((rest, { offset, length }) => {
    const blanked = rest.slice(offset, offset + length).replace(/[-+.\deE]+/g, '#');
    return rest.slice(0, offset) + blanked + rest.slice(offset + length);
  }, text);
}

function assertMoveIsLocal(bytes, encoding, { pick, position }) {
  const file = open(bytes);
  const { format } = file;
  const movable = nodesUnder(format).filter((node) => format.can(node, 'position'));
  const node = movable[pick % movable.length];
  const paths = placementOf(node).map((path) => [...format.tree.pathOf(node), ...path]);

  applyIntents(file, [{ kind: 'transform', node: node.handle, change: { position } }]);

  const [before, after] = [bytes, saved(file)].map((each) => withoutNumbers(decode(each, encoding), paths));
  assert.ok(before === after, 'Text outside the position has changed');
  assert.deepEqual(saved(file).subarray(0, 4), bytes.subarray(0, 4));
  const reopened = open(saved(file)).format;
  assertNear(reopened.transformOf(reopened.tree.find(node.handle)).position, position);
}

function assertHistoryIsExact(bytes, encoding, gestures) {
  const file = open(bytes);
  const { tree } = file.format;
  const view = presentFile(structuredClone(tree.root.value), tree.handles()).tree;
  const follow = (edit) => structuredClone(patchesOf(edit)).forEach((patch) => view.apply(patch));
  const state = () => ({ bytes: saved(file), handles: tree.handles() });
  const assertState = (expected) => {
    assert.ok(saved(file).equals(expected.bytes), 'The saved bytes differ');
    assert.deepEqual(tree.handles(), expected.handles);
    assert.deepEqual(view.handles(), expected.handles);
  };
  const assertValues = () => {
    assert.deepEqual(JSON.parse(decode(saved(file), encoding)), tree.root.value);
    assert.deepEqual(view.root.value, tree.root.value);
  };

  const steps = [];
  for (const gesture of gestures) {
    const before = state();
    const edit = perform(file, gesture);
    if (edit) {
      follow(edit);
      steps.push({ edit, before, after: state() });
    } else assertState(before);
  }
  assertValues();
  for (const { edit, before } of steps.toReversed()) {
    undo(file, edit);
    follow(invert(edit));
    assertState(before);
  }
  assert.ok(saved(file).equals(bytes), 'Undo did not bring back the original bytes');
  assertValues();
  for (const { edit, after } of steps) {
    file.document.apply(edit);
    follow(edit);
    assertState(after);
  }
  assertValues();
}

for (const [kind, value] of Object.entries({ ...ODD_FILES, ...OTHER_WRITERS })) {
  suite(`the save laws for a ${kind} in any formatting (seed ${SEED})`, () => {
    test('saving it untouched writes the same bytes', () => {
      holds(60, formattings, (how) => {
        const bytes = formatted(value, how);
        const file = open(bytes);
        // Splitting the text at every node proves that it joins again, and not merely that it was kept.
        for (const node of nodesUnder(file.format)) {
          const probe = file.document.edit('', (draft) => draft.set(node, ['probe'], 1));
          undo(file, probe);
        }
        assert.deepEqual([saved(open(bytes)), saved(file)], [bytes, bytes]);
      });
    });

    test('a move changes only the numbers of that position', () => {
      holds(100, formattings, moves, (how, move) => assertMoveIsLocal(formatted(value, how), how.encoding, move));
    });

    test('after any edits, undo gives the original bytes, redo the edited ones, and a view keeps step', () => {
      holds(120, formattings, gestureRuns, (how, gestures) =>
        assertHistoryIsExact(formatted(value, how), how.encoding, gestures),
      );
    });
  });
}

suite(`the save laws for the samples (seed ${SEED})`, () => {
  for (const name of SAMPLES) {
    test(`${name} saves unchanged, moves locally and undoes exactly`, function () {
      const bytes = fs.readFileSync(sample(this, name));
      assert.deepEqual(saved(open(bytes)), bytes);
      holds(4, moves, (move) => assertMoveIsLocal(bytes, 'UTF-8', move));
      holds(4, gestureRuns, (gestures) => assertHistoryIsExact(bytes, 'UTF-8', gestures));
    });
  }
});
