// Reverts changes, as an ordinary edit of the new version.
import type { Draft } from '../../document/draft';
import { asList, asObject, isObject, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { UserError } from '../../errors';
import { derive, derivingOn } from '../../model/derive/derive';
import { labelOf } from '../../model/nodes/format';
import { ancestry, matrixUnder, worldMatrixOf } from '../../model/nodes/placement';
import { FILE_KEYS, OBJECT_KEYS } from '../../model/scene-format/key-order';
import { releaseEntries } from '../../model/scene-format/shared-tables';
import type { Change } from '../records/change';
import type { Matching } from '../records/match';
import { withFieldOf } from '../records/parts';
import { entriesIn, holderKeys, idOf, isEntry, isSingle, ownValue, referencesOf } from '../records/records';
import { sameValue, type Value } from '../records/same';
import { writeOwnValue } from '../records/write-value';
import { inputsOf } from './made';
import { Renames } from './renames';

/** @param draft Of the new version. */
export function revert(draft: Draft, matching: Matching, ...changes: Change[]): void {
  const { after: format } = matching;
  const reverter = new Reverter(draft, matching);
  // A change that alone caused a rebuild restores its old derived content. Any other needs a new build.
  const around = changes
    .flatMap(({ after, before, isSoleCause }) => (isSoleCause ? [] : [after, matching.newOf(before?.parent)]))
    .flatMap((record) => (record && format.isNode(record) ? ancestry(format, record) : []));
  const inputs = new Map(
    around.filter((node) => derivingOn(format, node).length).map((node) => [node.handle, inputsOf(format, node)]),
  );
  // Restore first, then move, then remove: a restored node may be a move's target, and a removed one its source.
  const phaseOf = ({ before, after }: Change): number => Number(Boolean(after)) - Number(Boolean(before));
  for (const change of changes.toSorted((a, b) => phaseOf(a) - phaseOf(b)))
    for (const one of change.isSoleCause ? [change, ...change.folded] : [change]) reverter.revertChange(one);
  reverter.tidy();
  for (const [handle, was] of inputs) {
    const node = format.tree.find(handle);
    if (node && !sameValue(was, inputsOf(format, node))) derive(format, draft, node);
  }
}

class Reverter {
  private readonly renames: Renames;
  /** Values that are no longer in the file, and may have been the last to use an entry. */
  private readonly released: Value[] = [];
  private readonly restored = new Map<JsonRecord, number>();

  constructor(
    private readonly draft: Draft,
    private readonly matching: Matching,
  ) {
    this.renames = new Renames(matching.after.kind);
    for (const old of matching.ids.size ? matching.oldRecords : []) {
      const id = idOf(matching.before, old);
      if (matching.ids.has(id)) this.renames.add(old, id, matching.ids.get(id)!);
    }
  }

  revertChange({ kind, before: old, after, fields }: Change): void {
    const { draft, matching } = this;
    if (!after) return this.restore(old!);
    let record = draft.tree.find(after.handle);
    if (!record) return;
    if (!old) return this.remove(record);
    if (kind === 'reparented' || kind === 'reordered') record = this.putBack(old, record, fields.length > 0);
    if (kind === 'reparented' || !fields.length) return;
    if (holderKeys(matching.after, record).includes(String(fields[0]!.path[0])))
      throw new UserError(
        'This part of the file is not in a form that can be edited here. Correct it with Open as Text.',
      );
    const wanted = this.renames.applied(ownValue(matching.before, old));
    const value = ownValue(matching.after, record);
    this.released.push(fields.map((field) => field.after ?? null));
    this.restoreEntries(fields.map((field) => field.before ?? null));
    writeOwnValue(
      draft,
      record,
      fields.reduce((result, { path }) => asObject(withFieldOf(result, wanted, path)), value),
    );
  }

  tidy(): void {
    const { parent: holder } = this.matching.after.root;
    if (holder) releaseEntries(this.draft, holder, this.released as JsonObject[]);
  }

  /** A move makes new records, with the handles of the old. */
  private current = (old: JsonRecord | undefined): JsonRecord | undefined =>
    old && this.draft.tree.find(this.restored.get(old) ?? this.matching.newOf(old)?.handle ?? -1);

  /** The current sibling before which `old` must go to regain its place. */
  private successorOf(old: JsonRecord, parent: JsonRecord): JsonRecord | undefined {
    const olds = this.matching.before.tree.recordsAt(old.parent!, old.key);
    const siblings = this.draft.tree.recordsAt(parent, old.key).filter((one) => one !== this.current(old));
    const earlier = olds
      .slice(0, olds.indexOf(old))
      .map(this.current)
      .findLast((one) => one?.parent === parent);
    return siblings[earlier ? siblings.indexOf(earlier) + 1 : 0];
  }

  private putBack(old: JsonRecord, record: JsonRecord, keepsPose: boolean): JsonRecord {
    const { before, after: format } = this.matching;
    const parent = this.current(old.parent);
    const was = labelOf(before, old.parent!);
    if (!parent) throw new UserError(`"${was}" is gone. Revert its removal first.`);
    if (ancestry(format, parent).includes(record))
      throw new UserError(`"${was}" is now inside this node. Revert that first.`);
    const world = worldMatrixOf(format, record);
    const moved = format.move(this.draft, record, { parent, before: this.successorOf(old, parent) });
    if (keepsPose) format.setMatrix(this.draft, moved, matrixUnder(format, parent, world));
    return moved;
  }

  private remove(record: JsonRecord): void {
    const { draft, matching } = this;
    if (isEntry(record)) {
      const isLast = asList(record.parent!.value[record.key]).length === 1;
      return isLast ? draft.remove(record.parent!, [record.key]) : draft.removeRecord(record);
    }
    // Existing nodes that were moved into this new group return to their old parents.
    for (const inner of draft.tree.subtree(record).slice(1)) {
      const old = matching.oldOf(inner);
      if (old && !matching.oldOf(inner.parent)) this.putBack(old, draft.tree.find(inner.handle)!, true);
    }
    matching.after.delete(draft, [record]);
  }

  private restore(old: JsonRecord): void {
    const { draft, matching } = this;
    const { before, after: format } = matching;
    const parent = this.current(old.parent);
    if (!parent || this.current(old)) return;
    const isGone = (item: Value): boolean => !matching.newOf(before.tree.recordOf(item));
    const goneOnes: JsonRecord[] = [];
    const valueOf = (record: JsonRecord): JsonObject => {
      goneOnes.push(record);
      const value = { ...record.value, ...this.renames.applied(ownValue(before, record)) };
      for (const key of holderKeys(before, record).filter((one) => Array.isArray(value[one])))
        value[key] = asList(value[key])
          .filter(isGone)
          .map((item) => (isObject(item) ? valueOf(before.tree.recordOf(item)!) : item));
      return value;
    };
    const value = valueOf(old);
    const orders = [isEntry(old) ? FILE_KEYS : OBJECT_KEYS];
    if (isSingle(old)) return draft.set(parent, [old.key], value);
    const record = draft.insertRecord(parent, old.key, this.successorOf(old, parent), value, orders);
    draft.tree.subtree(record).forEach(({ handle }, i) => this.restored.set(goneOnes[i]!, handle));
    // Children that were moved out before the removal, as by Ungroup, move back in.
    for (const inner of before.tree.subtree(old))
      if (matching.newOf(inner) && this.restored.has(inner.parent!) && format.isNode(inner))
        this.putBack(inner, this.current(inner)!, true);
    this.restoreEntries(value);
  }

  private restoreEntries(value: Value): void {
    const named = referencesOf(value);
    const { before } = this.matching;
    for (const entry of entriesIn(before)) if (named.has(idOf(before, entry))) this.restore(entry);
  }
}
