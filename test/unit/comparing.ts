// Versions of a file, compared and merged.
import assert from 'node:assert/strict';
import { lineOf, titleOf } from '../../core/compare/change';
import { diff } from '../../core/compare/diff';
import { merge } from '../../core/compare/merge/merge';
import { revert } from '../../core/compare/revert';
import { open, saved, savedValue } from './documents';

/** The bytes of `content` after the editor has done `work` to it. */
export function edited(content, work) {
  const file = open(content);
  work(file);
  return saved(file);
}

/** A copy of a document, after another program has done `work` to its JSON. */
export function rewritten(content, work) {
  const value = savedValue(open(content));
  work(value);
  return value;
}

export const changesBetween = (before, after) => diff(open(before).format, open(after).format).changes;
export const linesBetween = (before, after) => changesBetween(before, after).map(lineOf);
export const assertSame = (one, other) => assert.deepEqual(linesBetween(one, other), []);

export function merged(base, ours, theirs, choices = {}) {
  const file = open(ours);
  const outcome = merge(base && open(base).format, file, open(theirs).format, choices);
  const lines = outcome.conflicts.map((conflict) => `${titleOf(conflict)}: ${conflict.text}`);
  return { ...outcome, file, lines, bytes: saved(file), value: savedValue(file) };
}

export function mergedCleanly(base, ours, theirs) {
  const outcome = merged(base, ours, theirs);
  assert.deepEqual(outcome.lines, []);
  return outcome;
}

/** With one side taken at every conflict. */
export function resolved(base, ours, theirs, side) {
  const choices = Object.fromEntries(merged(base, ours, theirs).conflicts.map(({ key }) => [key, side]));
  return merged(base, ours, theirs, choices);
}

/** @param pick Finds the change among them all. */
export function reverted(before, after, pick) {
  const file = open(after);
  const { changes, matching } = diff(open(before).format, file.format);
  const edit = file.document.edit('Revert', (draft) => revert(draft, matching, pick(changes)));
  return { file, edit, bytes: saved(file) };
}

/** As a program that builds the scene anew does. */
export function withRenewedUuids(value) {
  let text = JSON.stringify(value);
  for (const [, uuid] of new Set(text.matchAll(/"uuid":"([^"]+)"/g))) text = text.replaceAll(`"${uuid}"`, `"${crypto.randomUUID()}"`);
  return JSON.parse(text);
}
