import assert from 'node:assert/strict';
import { diff } from '../../core/compare/diff/diff';
import { textReport } from '../../core/compare/diff/report';
import { modelToDocument } from '../../core/io/import/import-model';
import { deriveAgain } from '../../core/model/derive/derive';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { ARM } from '../support/robots';
import { mesh, scene } from '../support/scenes';
import { assertSame, edited, linesBetween, merged, mergedCleanly, resolved, reverted, setField } from './comparing';
import { add, assetsOf, change, open, remove, restructure, transform } from './documents';

const set = (name, field, value) => (file) => setField(file, name, name.toLowerCase(), field, value);
const moved = (name, position) => (file) => transform(file, name, { position });
const duplicated = (name) => (file) => restructure(file, 'duplicate', [name]);

const SAPLING = { attractorCount: 20, seed: 1 };
const bases = new Map();
function sceneWith(name) {
  const start = (file) => {
    add(file, name.toLowerCase());
    if (name === 'Spline') set(name, 'mesh', 'tube')(file);
    // A small one, since each test grows it several times.
    if (name === 'Tree') for (const [field, value] of Object.entries(SAPLING)) set(name, field, value)(file);
  };
  if (!bases.has(name)) bases.set(name, edited(scene([mesh('Crate')]), start));
  return bases.get(name);
}

function assertUpToDate({ file }) {
  assert.equal(
    deriveAgain(file, nodesUnder(file.format)).changes.length,
    0,
    'Some content does not follow from its causes',
  );
}

suite('Derived content in a diff', () => {
  for (const [name, edit, line] of [
    ['Spline', (file) => remove(file, 'Point 2'), 'Point 2: removed from Spline (rebuilds 1 node)'],
    ['Text', set('Text', 'text', 'Exit'), 'Text: text "Text" → "Exit" (rebuilds 1 node)'],
    ['Tree', set('Tree', 'trunkHeight', 2), 'Tree: trunk height 3.5 → 2 m (rebuilds 2 nodes)'],
    ['Tree', set('Tree', 'species', 'pine'), 'Tree: species Custom → Pine (rebuilds 2 nodes)'],
  ]) {
    test(`folds under "${line}", and is reverted with it`, () => {
      const [before, after] = [sceneWith(name), edited(sceneWith(name), edit)];
      assert.deepEqual(textReport(diff(open(before).format, open(after).format)), [line]);
      assertSame(before, reverted(before, after, ([only]) => only).bytes);
    });
  }
});

suite('Derived content in a merge', () => {
  for (const [what, name, mine, others] of [
    ['two points of a spline', 'Spline', moved('Point', [-3, 2, 0]), moved('Point 4', [3, 4, 0])],
    ['a point and the radius', 'Spline', (file) => remove(file, 'Point 2'), set('Spline', 'radius', 0.4)],
    ['the words and the size of a text', 'Text', set('Text', 'text', 'Exit'), set('Text', 'size', 1)],
    ['the height and the bark of a tree', 'Tree', set('Tree', 'trunkHeight', 2), set('Tree', 'barkColor', '#ff0000')],
  ]) {
    test(`follows ${what}, changed by one side each`, () => {
      const base = sceneWith(name);
      const [ours, theirs] = [edited(base, mine), edited(base, others)];
      const both = edited(ours, others);
      assertSame(both, mergedCleanly(base, ours, theirs).bytes);
      assertSame(both, mergedCleanly(base, theirs, ours).bytes);
    });
  }

  for (const [name, edit] of [
    ['Spline', moved('Point', [-3, 2, 0])],
    ['Text', set('Text', 'text', 'Exit')],
    ['Tree', set('Tree', 'barkColor', '#ff0000')],
  ]) {
    test(`stays as it was in a duplicate of a ${name} that the other side changed`, () => {
      const base = sceneWith(name);
      const [copied, changed] = [edited(base, duplicated(name)), edited(base, edit)];
      for (const result of [mergedCleanly(base, copied, changed), mergedCleanly(base, changed, copied)]) {
        assertUpToDate(result);
        assert.equal(linesBetween(base, result.bytes).length, 2, linesBetween(base, result.bytes).join('\n'));
      }
    });
  }

  test('follows the side that is taken at a conflict', () => {
    const base = sceneWith('Tree');
    const sides = [base, ...['#ff0000', '#00ff00'].map((color) => edited(base, set('Tree', 'barkColor', color)))];
    const { bytes, conflicts } = merged(...sides);
    assert.equal(conflicts.length, 1);
    assertSame(sides[1], bytes);
    assertSame(sides[2], resolved(...sides, 'theirs').bytes);
  });

  test('keeps the drawn textures of a new tree, though the other side deleted the last one that had them', () => {
    const base = sceneWith('Tree');
    const [felled, planted] = [
      edited(base, (file) => remove(file, 'Tree')),
      edited(base, (file) => add(file, 'tree', [4, 0, 0])),
    ];
    assertSame(
      edited(planted, (file) => remove(file, 'Tree')),
      mergedCleanly(base, felled, planted).bytes,
    );
  });
});

suite('A robot’s joint, in a diff and a merge', () => {
  let base;
  const posed = (values, content = base) => edited(content, (file) => change(file, 'Arm', { kind: 'pose', values }));

  suiteSetup(async () => {
    const content = await modelToDocument(
      'arm.urdf',
      { assets: assetsOf({ 'arm.urdf': ARM }), warn() {}, progress() {} },
      {},
    );
    base = edited(scene([]), (file) => applyIntents(file, [{ kind: 'insert', content }]));
  });

  test('is one change, which is reverted whole', () => {
    const after = posed({ shoulder: Math.PI / 2, reach: 0.2 });
    assert.deepEqual(linesBetween(base, after), ['Arm › Robot: shoulder 0° → 90°', 'Arm › Robot: reach 0 → 0.2 m']);
    assertSame(posed({ reach: 0.2 }), reverted(base, after, ([first]) => first).bytes);
  });

  test('does not hide a joint’s node that was then moved by hand', () => {
    const after = edited(posed({ reach: 0.2 }), moved('reach', [null, 1, null]));
    assert.match(linesBetween(base, after).join('\n'), /^reach: moved/m);
  });

  test('merges with another joint, and is one conflict with itself', () => {
    const ours = posed({ shoulder: 1 });
    assertSame(posed({ reach: 0.2 }, ours), mergedCleanly(base, ours, posed({ reach: 0.2 })).bytes);
    const sides = [base, ours, posed({ shoulder: -1 })];
    assert.deepEqual(merged(...sides).lines, ['Arm › Robot: shoulder changed two ways']);
    assertSame(ours, merged(...sides).bytes);
    assertSame(sides[2], resolved(...sides, 'theirs').bytes);
  });
});
