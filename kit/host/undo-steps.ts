// Some edits are stored at once, and have output that is computed seconds later. The two make one undo step.
import type { Change, Edit } from '../../core/document/edit';
import type { Handle } from '../../core/document/record-tree';
import type { Intent } from '../../core/model/intents';

/** An entry of the undo stack. Its edit may be exchanged while output is awaited. */
export interface UndoEntry {
  edit: Edit;
}

/** The node whose output an intent makes outdated, or with `isOutput` delivers. */
export type DelayedOutputOf = (intent: Intent) => { node: Handle; isOutput: boolean } | undefined;

export class UndoSteps {
  /** The top of the stack, from the oldest awaited edit on. */
  private recent: UndoEntry[] = [];
  /** By node, the edit whose output is on its way. */
  private readonly awaited = new Map<Handle, Edit>();

  constructor(private readonly recognizers: readonly DelayedOutputOf[]) {}

  /** @returns The entry to put on the stack. Nothing, if the edit is empty or has joined one that is there. */
  add(edit: Edit, intents: readonly Intent[]): UndoEntry | undefined {
    const found = intents.map((intent) => this.recognizers.map((recognize) => recognize(intent)).find(Boolean));
    const delayed = found.every((each) => each !== undefined) ? found : [];
    const cause = delayed[0] && this.awaited.get(delayed[0].node);
    let entry: UndoEntry | undefined;
    if (edit.changes.length && !(cause && this.join(cause, edit))) this.recent.push((entry = { edit }));
    for (const { node } of delayed) {
      if (delayed[0]!.isOutput) this.awaited.delete(node);
      else if (edit.changes.length) this.awaited.set(node, this.recent.at(-1)!.edit);
    }
    if (!this.awaited.size) this.recent = [];
    return entry;
  }

  /** No output will come for this node, or without one for any. */
  stopWaiting(node?: Handle): void {
    if (node === undefined) this.awaited.clear();
    else this.awaited.delete(node);
    if (!this.awaited.size) this.recent = [];
  }

  /** Merges `edit` into the step of `cause`. Edits made in between move below it, unless one depends on `cause`. */
  private join(cause: Edit, edit: Edit): boolean {
    const entries = this.recent.slice(this.recent.findIndex((entry) => entry.edit === cause));
    const between = entries.slice(1).map((entry) => entry.edit);
    if (between.some(({ changes }) => changes.some((later) => cause.changes.some((own) => overlap(own, later)))))
      return false;
    const joined = { label: cause.label, changes: [...cause.changes, ...edit.changes] };
    entries.forEach((entry, i) => (entry.edit = between[i] ?? joined));
    for (const [node, awaited] of this.awaited) if (awaited === cause) this.awaited.set(node, joined);
    return true;
  }
}

function handlesIn(change: Change): Handle[] {
  const slots = change.kind === 'hint' ? [] : change.kind === 'set' ? [change.before, change.after] : [change.slot];
  return slots.flatMap(({ handles = [] }) => handles);
}

/** Whether `b`, the later one, could depend on `a`. */
function overlap(a: Change, b: Change): boolean {
  // A later edit may use any record that an earlier one brought.
  if (handlesIn(a).length || handlesIn(b).includes(a.target)) return true;
  return a.target === b.target && (!a.path.length || !b.path.length || a.path[0] === b.path[0]);
}
