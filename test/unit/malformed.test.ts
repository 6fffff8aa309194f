import fc from 'fast-check';
import assert from 'node:assert/strict';
import { UnreadableError } from '../../core/document/unreadable';
import { UserError } from '../../core/errors';
import { nodesUnder } from '../../core/model/nodes/format';
import { RUNS_LONG_TESTS } from '../support/long';
import { changesBetween, merged } from './comparing';
import { check, open, savedText, savedValue, undo } from './documents';
import { OTHER_WRITERS } from './other-writers';
import { build } from './pictures';
import { gestureRuns, ODD_FILES, perform, SEED } from './random-edits';

const RUNS = Number(process.env.SCENEWRIGHT_RUNS ?? (RUNS_LONG_TESTS ? 25 : 8));
const WRONG_VALUES = [undefined, null, 'text', '', -1, true, [], [null], [[{}]], {}, { toString: 1 }];
const mistakes = fc.array(fc.tuple(fc.nat(), fc.constantFrom(...WRONG_VALUES)), { minLength: 1, maxLength: 8 });

/** Each place that holds a value. A list of numbers counts once, or matrices would get every mistake. */
function placesIn(holder) {
  if (typeof holder !== 'object' || !holder) return [];
  const keys = typeof holder[0] === 'number' ? ['0'] : Object.keys(holder);
  return keys.flatMap((key) => [[holder, key], ...placesIn(holder[key])]);
}

function spoiled(original, picks) {
  const value = structuredClone(original);
  const places = placesIn(value);
  for (const [pick, wrong] of picks) {
    const [holder, key] = places[pick % places.length];
    holder[key] = structuredClone(wrong);
  }
  return JSON.stringify(value, null, 1);
}

function unless(Refusal, act) {
  try {
    return act();
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}

const openIfOurs = (text) => unless(UnreadableError, () => open(text));

suite(`a file with values of the wrong kind (seed ${SEED})`, () => {
  for (const [kind, value] of Object.entries({ ...ODD_FILES, ...OTHER_WRITERS })) {
    test(`is still checked, drawn, edited and restored, as a ${kind}`, async () => {
      const property = fc.asyncProperty(mistakes, gestureRuns, async (picks, gestures) => {
        const text = spoiled(value, picks);
        const file = openIfOurs(text);
        fc.pre(file !== undefined);
        for (const { range } of await check(file)) assert.ok(range.start.line <= text.split('\n').length);
        const picture = await build(text);

        const edits = gestures.flatMap((gesture) => perform(file, gesture) ?? []);
        edits.forEach(picture.follow);
        await picture.graph.settled();
        assert.ok(nodesUnder(picture.format).every(({ handle }) => picture.graph.objectOf(handle)));
        assert.deepEqual(savedValue(file), file.format.tree.root.value);
        for (const edit of edits.reverse()) undo(file, edit);
        assert.equal(savedText(file), text);
      });
      await fc.assert(property, { seed: SEED, numRuns: 100 });
    });

    test(`is still compared, and merged or refused in words, as a ${kind}`, () => {
      const property = fc.property(fc.tuple(mistakes, mistakes, mistakes), ([shared, ...own]) => {
        const base = spoiled(value, shared.slice(0, 2));
        const [ours, theirs] = own.map((picks) => spoiled(JSON.parse(base), picks));
        fc.pre([base, ours, theirs].every((text) => openIfOurs(text)?.format.kind === open(value).format.kind));
        assert.deepEqual(changesBetween(ours, ours), []);
        assert.equal(unless(UserError, () => merged(base, ours, base).bytes.toString()) ?? ours, ours);
        const outcome = unless(UserError, () => merged(base, ours, theirs));
        if (outcome) assert.deepEqual(openIfOurs(outcome.bytes)?.format.tree.root.value, outcome.value);
      });
      fc.assert(property, { seed: SEED, numRuns: RUNS });
    });
  }
});
