import fc from 'fast-check';
import assert from 'node:assert/strict';
import { applyIntents } from '../../core/model/intents';
import { LAW_TIMEOUT, RUNS } from './comparing';
import { loadObject } from './converting';
import { change, named, remove, savedValue, transform } from './documents';
import { SEED } from './random-edits';
import { contentOf, factsOf, loaded, part, reimport, sceneWith } from './reimporting';

const small = fc.nat(3);
const row = fc.record({
  parent: fc.nat(9),
  x: small,
  turn: small,
  shape: small,
  paint: fc.constantFrom('A', 'B', 'C'),
});
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
/** Each part in the old file, what the new file changes of it, and what the user does to it. */
const histories = fc.array(
  fc.record({
    old: row,
    changed: maybe(row),
    fate: fc.constantFrom('stays', 'stays', 'stays', 'renamed', 'added', 'removed'),
    edit: fc.constantFrom('none', 'scale', 'hide', 'tag', 'rename', 'delete'),
  }),
  { minLength: 1, maxLength: 8 },
);

/** No two parts have one shape, and a renamed part keeps its own, so that there is one right match. */
function version(history, isNew) {
  const [top, parts] = [part(''), []];
  for (const [i, { old, changed, fate }] of history.entries()) {
    if (fate === (isNew ? 'removed' : 'added')) continue;
    const { parent, x, turn, shape, paint } = (isNew && changed) || old;
    const size = 1 + 4 * i + (fate === 'renamed' ? old.shape : shape);
    parts[i] = part(`${isNew && fate === 'renamed' ? 'Q' : 'P'}${i}`, {
      size,
      paint,
      at: [x, i, 0],
      turn: [0, 25 * turn, 0],
    });
    ((parent < i && parts[parent]) || top).children.push(parts[i]);
  }
  // Two parts that stay, so that no other is ever an only child of the model.
  return [part('Left', { size: 90 }), part('Right', { size: 91 }), ...top.children];
}

suite('Laws of re-import', () => {
  const paints = (roughness) => ({ A: { color: 1, roughness }, B: { color: 2 }, C: { color: 3, roughness } });
  const options = { seed: SEED, numRuns: RUNS };

  test(`an unedited model becomes what a fresh import gives, with nothing left over (seed ${SEED})`, () =>
    fc.assert(
      fc.asyncProperty(histories, fc.boolean(), async (history, isFromThreepp) => {
        const [old, next] = [
          await contentOf(version(history, false), paints(1)),
          await contentOf(version(history, true), paints(0.5)),
        ];
        const generator = isFromThreepp ? 'threepp' : undefined;
        const [file, fresh] = [sceneWith(old, { generator }), sceneWith(next, { generator })];
        assert.deepEqual((await reimport(file, next)).notes, []);
        assert.deepEqual(factsOf(loaded(file)), factsOf(loaded(fresh)));
        for (const table of ['geometries', 'materials'])
          assert.equal(savedValue(file)[table].length, savedValue(fresh)[table].length);
      }),
      options,
    )).timeout(LAW_TIMEOUT);

  test(`editing and re-importing commute, and parts keep their uuids (seed ${SEED})`, () =>
    fc.assert(
      fc.asyncProperty(histories, async (given) => {
        // An only child that is removed, and one that is added in its place, would rightly be taken for one part.
        const history = given.map((each) =>
          each.fate === 'added' && given.some(({ fate }) => fate === 'removed') ? { ...each, fate: 'stays' } : each,
        );
        const [old, next] = [
          await contentOf(version(history, false), paints(1)),
          await contentOf(version(history, true), paints(0.5)),
        ];
        const [file, fresh] = [sceneWith(old), sceneWith(next)];
        const [before, after] = [loadObject(old), loadObject(next)];
        const uuids = new Map();
        for (const [i, { fate, edit }] of history.entries()) {
          if (fate === 'added' || fate === 'removed') continue;
          const names = [`P${i}`, `${fate === 'renamed' ? 'Q' : 'P'}${i}`];
          const [was, is] = [before.getObjectByName(names[0]), after.getObjectByName(names[1])];
          const isDeleted = edit === 'delete' && !was.children.length && !is.children.length;
          if (!isDeleted) uuids.set(edit === 'rename' ? `Mine${i}` : names[1], named(file, names[0]).value.uuid);
          for (const [side, each] of [file, fresh].entries()) {
            const name = names[side];
            // Under another parent a changed scale keeps its size in the world, and not its numbers.
            if (edit === 'scale' && was.parent.name.slice(1) === is.parent.name.slice(1))
              transform(each, name, { scale: [2, 2, 2] });
            if (edit === 'hide') change(each, name, { kind: 'flag', flag: 'visible', value: false });
            if (edit === 'tag') change(each, name, { kind: 'entry', key: 'tag', value: i });
            if (edit === 'rename') change(each, name, { kind: 'rename', name: `Mine${i}` });
            if (isDeleted) remove(each, name);
          }
        }
        for (const each of [file, fresh]) {
          const nodes = [named(each, 'Left').handle];
          applyIntents(each, [
            { kind: 'property', nodes, propertyGroup: 'material', property: 'color', value: '#123456' },
          ]);
        }
        assert.equal((await reimport(file, old)).changed, false);
        await reimport(file, next);
        assert.deepEqual(factsOf(loaded(file)), factsOf(loaded(fresh)));
        for (const [name, uuid] of uuids) assert.equal(named(file, name).value.uuid, uuid);
      }),
      options,
    )).timeout(LAW_TIMEOUT);
});
