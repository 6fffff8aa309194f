import { joinBytes } from './bytes';
import type { Path } from './json';
import type { Handle, Hint } from './record-tree';

/** A value, as the text it has in the file, so that undo brings back `1.0` and not `1`. */
export interface Slot {
  text: Uint8Array;
  /** The handles of the records inside the value, in document order. Filled in when the slot is first applied. */
  handles?: readonly Handle[];
}

/** The white space and commas at a member's place, with the member and without it. */
export interface Spacing {
  around: readonly [before: string, after: string];
  without: string;
}

export interface SetChange {
  kind: 'set';
  target: Handle;
  /** From the target to the value. */
  path: Path;
  before: Slot;
  after: Slot;
  /** Ascending indices. If set, the path leads to a list of numbers, and each slot holds only those items. */
  items?: readonly number[];
}

export interface MemberChange {
  kind: 'insert' | 'remove';
  target: Handle;
  /** From the target to the list or object. */
  path: Path;
  /** The member's place in the text. */
  index: number;
  /** Absent in a list. */
  key?: string;
  head: string;
  slot: Slot;
  spacing: Spacing;
  /** A later duplicate of this key wins, so this member changes the text and not the values. */
  shadowed?: boolean;
}

/** Changes no text. */
interface HintChange {
  kind: 'hint';
  target: Handle;
  path: Path;
  before: Hint;
  after: Hint;
}

export type Change = SetChange | MemberChange | HintChange;

/** One user action. Applying an edit and then its inverse leaves every byte and handle as it was. */
export interface Edit {
  label: string;
  changes: readonly Change[];
}

/** What a change does to the values, which is all that a view needs. Without a slot, it removes the member. */
export interface Patch {
  target: Handle;
  /** From the target to the member. */
  path: Path;
  /** Whether the slot is inserted into a list, or replaces what is there. */
  inserts: boolean;
  slot?: Slot;
  /** As in a `SetChange`. */
  items?: readonly number[];
  /** If set, the patch changes only the hint, and not the member. */
  hint?: Hint;
}

export function invertChange(change: Change): Change {
  if (change.kind === 'set') return { ...change, before: change.after, after: change.before };
  if (change.kind === 'hint') return { ...change, before: change.after, after: change.before };
  return { ...change, kind: change.kind === 'insert' ? 'remove' : 'insert' };
}

export function invert(edit: Edit): Edit {
  return { ...edit, changes: edit.changes.map(invertChange).reverse() };
}

export function patchOf(change: Change): Patch | undefined {
  const { target } = change;
  if (change.kind === 'set')
    return { target, path: change.path, inserts: false, slot: change.after, items: change.items };
  if (change.kind === 'hint') return { target, path: change.path, inserts: false, hint: change.after };
  if (change.shadowed) return undefined;
  const path = [...change.path, change.key ?? change.index];
  return change.kind === 'insert'
    ? { target, path, inserts: true, slot: change.slot }
    : { target, path, inserts: false };
}

export const patchesOf = (edit: Edit): Patch[] => edit.changes.flatMap((change) => patchOf(change) ?? []);

/** For `postMessage`. The texts share one buffer, since VS Code sends only about 250 at once. */
export function inOneBuffer(patches: readonly Patch[]): Patch[] {
  const texts = joinBytes(patches.flatMap(({ slot }) => (slot ? [slot.text] : [])));
  let at = 0;
  return patches.map(({ slot, ...patch }) =>
    slot ? { ...patch, slot: { ...slot, text: texts.subarray(at, (at += slot.text.length)) } } : patch,
  );
}
