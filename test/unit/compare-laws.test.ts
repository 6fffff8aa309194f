import fc from 'fast-check';
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { lineOf } from '../../core/compare/records/change';
import { entriesIn, idOf, usersOf } from '../../core/compare/records/records';
import { UserError } from '../../core/errors';
import { applyIntents } from '../../core/model/intents';
import { nodesUnder } from '../../core/model/nodes/format';
import { sample } from '../support/places';
import {
  assertSame,
  changesBetween,
  edited,
  LAW_TIMEOUT,
  linesBetween,
  merged,
  mergedCleanly,
  resolved,
  reverted,
  RUNS,
  withRenewedUuids,
} from './comparing';
import { open, saved, savedValue, undo } from './documents';
import { formatted, formattings } from './formatting';
import { coordinates, gestureRuns, ODD_FILES, perform, SEED } from './random-edits';
import { SAMPLES } from './samples';

const holds = (...args) => fc.assert(fc.property(...args), { seed: SEED, numRuns: RUNS });
const after = (content, gestures) => edited(content, (file) => gestures.forEach((gesture) => perform(file, gesture)));

/** Without an id, a node that is renamed and moved is another node, to any comparison. */
function withIds(value) {
  const file = open(value);
  const key = file.format.kind === 'scene' ? 'uuid' : 'id';
  nodesUnder(file.format).forEach((node, i) =>
    node.kind === 'terrain' ? 0 : (node.value[key] = node.parent ? `n${i}` : node.value[key]),
  );
  return file.format.tree.root.value;
}

/** With its tables in one order, and nothing where a list or `userData` is empty. */
function canonical(value, key = '') {
  if (typeof value === 'number') return Number(value.toFixed(4)) + 0;
  if (typeof value !== 'object' || !value) return value;
  if (Array.isArray(value)) {
    const items = value.map((item) => canonical(item));
    return /^(geometries|materials|textures|images)$/.test(key)
      ? items.sort((a, b) => a.uuid.localeCompare(b.uuid))
      : items;
  }
  const isEmpty = ([name, member]) => /^(children|userData)$/.test(name) && !Object.keys(member ?? {}).length;
  return Object.fromEntries(
    Object.entries(value)
      .filter((member) => !isEmpty(member))
      .map(([name, member]) => [name, canonical(member, name)]),
  );
}
const meaning = (content) => canonical(savedValue(open(content)));

function leavesOf(value, path = []) {
  if (typeof value !== 'object' || !value) return [path];
  return Object.entries(value).flatMap(([key, member]) => leavesOf(member, [...path, key]));
}

function assertWhole(result, sides) {
  const { format } = open(result.bytes);
  const ids = nodesUnder(format)
    .slice(1)
    .map((node) => `${node.key} ${idOf(format, node)}`);
  assert.equal(new Set(ids).size, ids.length, 'An id is repeated');
  const known = new Set(sides.flatMap((side) => entriesIn(open(side).format).map(({ value }) => value.uuid)));
  for (const { value } of entriesIn(format)) known.delete(value.uuid);
  assert.deepEqual([...usersOf(format, known).keys()], [], 'An entry is missing');
}

/** One edit to one field, which two sides can share out. */
const FIELDS = {
  name: (n) => ({ kind: 'rename', name: `Name ${n}` }),
  position: (n) => ({ kind: 'transform', change: { position: [n, null, 2 * n] } }),
  rotation: (n) => ({ kind: 'transform', change: { rotation: [0.1, n / 10, 0] } }),
  scale: (n) => ({ kind: 'transform', change: { scale: [Math.abs(n) + 0.5, 2, 1] } }),
  visible: (n) => ({ kind: 'flag', flag: 'visible', value: n > 0 }),
  note: (n) => ({ kind: 'entry', key: 'note', value: `${n}` }),
  label: (n) => ({ kind: 'entry', key: 'label', value: `${n}` }),
  mass: (n) => ({ kind: 'field', component: 'physics', field: 'mass', value: Math.abs(n) + 1.5 }),
  friction: (n) => ({ kind: 'field', component: 'physics', field: 'friction', value: Math.abs(n) + 1 }),
  speed: (n) => ({ kind: 'field', component: 'script', field: 'speed', value: n }),
};
const fieldEdits = fc.uniqueArray(
  fc.record({ node: fc.nat(7), field: fc.constantFrom(...Object.keys(FIELDS)), n: coordinates, isOurs: fc.boolean() }),
  { minLength: 8, maxLength: 30, selector: ({ node, field }) => `${node} ${field}` },
);

function withFieldEdits(content, edits) {
  return edited(content, (file) => {
    const nodes = nodesUnder(file.format).slice(1);
    for (const { node, field, n } of edits.filter((edit) => edit.node < nodes.length)) {
      try {
        applyIntents(file, [{ node: nodes[node].handle, ...FIELDS[field](n) }]);
      } catch (error) {
        if (!(error instanceof UserError)) throw error;
      }
    }
  });
}

for (const [name, odd] of Object.entries(ODD_FILES)) {
  const base = withIds(odd);

  suite(`Compare laws, in a ${name} (seed ${SEED})`, () => {
    test('a file never differs from itself, however it is formatted', () => {
      holds(gestureRuns, formattings, (gestures, how) => {
        const bytes = after(odd, gestures);
        assertSame(bytes, bytes);
        assertSame(odd, formatted(odd, how));
      });
    });

    test('every edit shows in the diff, and none does once it is undone', () => {
      holds(gestureRuns, (gestures) => {
        const file = open(odd);
        for (const gesture of gestures) {
          const before = saved(file);
          const edit = perform(file, gesture);
          const lines = linesBetween(before, saved(file));
          if (!lines.length) assert.deepEqual(meaning(saved(file)), meaning(before));
          if (!edit?.changes.length) assert.deepEqual(lines, []);
          assert.doesNotMatch(lines.join(), /undefined|NaN|\[object/);
        }
      });
    });

    test('a change to any one value in the file shows in the diff', () => {
      for (const path of leavesOf(JSON.parse(JSON.stringify(base)))) {
        const value = structuredClone(base);
        const holder = path.slice(0, -1).reduce((inner, key) => inner[key], value);
        const old = holder[path.at(-1)];
        holder[path.at(-1)] = typeof old === 'number' ? old + 0.01 : typeof old === 'string' ? `${old}x` : !old;
        assert.notDeepEqual(linesBetween(base, value), [], path.join('.'));
      }
    });

    test('merging with an unchanged side gives the other side', () => {
      holds(gestureRuns, (gestures) => {
        const changed = after(base, gestures);
        assert.deepEqual(mergedCleanly(base, changed, base).bytes, changed);
        assert.deepEqual(mergedCleanly(base, changed, changed).bytes, changed);
        const { bytes } = mergedCleanly(base, base, changed);
        assertSame(changed, bytes);
        assert.deepEqual(meaning(bytes), meaning(changed));
      });
    });

    test('edits to different fields merge cleanly, and equal applying both', () => {
      holds(fieldEdits, (edits) => {
        const [ours, theirs] = [true, false].map((side) => edits.filter(({ isOurs }) => isOurs === side));
        const { bytes } = mergedCleanly(base, withFieldEdits(base, ours), withFieldEdits(base, theirs));
        assertSame(withFieldEdits(base, [...ours, ...theirs]), bytes);
      });
    });

    test('any two sides merge into a whole file, whichever is taken at each conflict', () => {
      holds(gestureRuns, gestureRuns, (mine, others) => {
        const sides = [base, after(base, mine), after(base, others)];
        const result = merged(...sides);
        assert.doesNotMatch(JSON.stringify(result.conflicts), /undefined|NaN/);
        assertWhole(result, sides);
        for (const side of result.conflicts.length ? ['ours', 'theirs'] : [])
          assertWhole(resolved(...sides, side), sides);
        assert.equal(merged(base, sides[2], sides[1]).conflicts.length > 0, result.conflicts.length > 0);
      });
    });

    test('reverting change after change leads back to the old version, and each revert can be undone', () => {
      holds(gestureRuns, (gestures) => {
        let bytes = after(base, gestures.slice(0, 5));
        for (let turn = 0; changesBetween(base, bytes).length; turn++) {
          assert.ok(turn < 100, linesBetween(base, bytes).join('\n'));
          try {
            const result = reverted(base, bytes, (changes) => changes[turn % changes.length]);
            undo(result.file, result.edit);
            assert.deepEqual(saved(result.file), bytes);
            bytes = result.bytes;
          } catch (error) {
            if (!(error instanceof UserError)) throw error;
          }
        }
      });
    });
  }).timeout(LAW_TIMEOUT);
}

suite('Compare laws, in real files', () => {
  for (const name of SAMPLES) {
    test(`${name} equals itself respelled, and with every uuid renewed`, function () {
      const bytes = fs.readFileSync(sample(this, name));
      const value = savedValue(open(bytes));
      assertSame(bytes, value);
      assert.deepEqual(changesBetween(bytes, withRenewedUuids(value)).map(lineOf), []);
    });
  }
});
