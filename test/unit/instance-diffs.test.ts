import assert from 'node:assert/strict';
import { diff } from '../../core/compare/diff/diff';
import { revert } from '../../core/compare/diff/revert';
import { lineOf } from '../../core/compare/records/change';
import { cell } from '../support/instances';
import { linesBetween, merged, mergedCleanly, nodeIn, rewritten } from './comparing';
import { savedValue } from './documents';
import { CELL, twoCells, level, massOf } from './instance-levels';

suite('prefab instances in source control', () => {
  const expanded = async (content, source = cell()) => (await level(content, { [CELL]: source })).file;
  const linesOf = (before, after) => diff(before.format, after.format).changes.map(lineOf);
  const withCrate = (fields) => twoCells({ 'id-Crate': { name: 'Rig/Crate', ...fields } });

  test("a diff gives an override against the source's value, and a change to the source in each instance", async () => {
    const plain = await expanded(twoCells());
    assert.deepEqual(
      linesOf(plain, await expanded(withCrate({ '/userData/physics/mass': '9', '/material/color': 255 }))),
      ['West › Crate › Material: color #d08b52 → #0000ff', 'West › Crate › Physics: mass 5 → 9 kg'],
    );
    assert.deepEqual(linesOf(plain, await expanded(twoCells(massOf(9)), cell(6))), [
      'West › Crate › Physics: mass 5 → 9 kg',
      'East › Crate › Physics: mass 5 → 6 kg',
    ]);
    assert.deepEqual(linesBetween(twoCells(), twoCells(massOf(9))), ["West › Crate › Physics: mass the prefab's → 9"]);
  });

  test('a review reverts an override, a removed part and a deleted instance', async () => {
    const removed = twoCells({ 'id-Rig': { name: 'Rig', removed: true } });
    const alone = rewritten(twoCells(), ({ object }) => object.children.pop());
    for (const content of [twoCells(massOf(9)), withCrate({ '/material/color': 255 }), removed, alone]) {
      const [before, after] = [await expanded(twoCells()), await expanded(content)];
      const { changes, matching } = diff(before.format, after.format);
      assert.equal(changes.length, 1);
      after.write(
        'Revert',
        (draft) => revert(draft, matching, changes[0]),
        changes[0].after ? changes[0].nodes.map(({ handle }) => handle) : [],
      );
      assert.deepEqual(savedValue(after.stored), twoCells());
    }
  });

  test('two branches merge their overrides by field, and conflict only over the same one', () => {
    const [heavy, rough] = [{ '/userData/physics/mass': '9' }, { '/userData/physics/friction': '1' }];
    const overridesOf = (...versions) => nodeIn(mergedCleanly(...versions).value, 'West').threeppAsset.overrides;
    assert.deepEqual(overridesOf(twoCells(), withCrate(heavy), withCrate(rough)), {
      'id-Crate': { name: 'Rig/Crate', ...heavy, ...rough },
    });
    assert.deepEqual(overridesOf(withCrate(heavy), twoCells(), withCrate({ ...heavy, ...rough })), {
      'id-Crate': { name: 'Rig/Crate', ...rough },
    });
    for (const theirs of [{ '/userData/physics/mass': '7' }, { removed: true }, { '/userData/physics': null }]) {
      const { lines } = merged(twoCells(), withCrate(heavy), withCrate(theirs));
      assert.equal(lines.length, 1);
      assert.match(lines[0], /^West › Crate.* (mass|overrides) changed two ways$/);
    }
    assert.deepEqual(merged(twoCells(), twoCells(massOf(9)), twoCells(massOf(7))).lines, [
      'West › Crate › Physics: mass changed two ways',
    ]);
  });
});
