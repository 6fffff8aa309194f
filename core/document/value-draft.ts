import { toUtf8 } from './bytes';
import { Draft, type KeyOrder } from './draft';
import type { Patch, Slot } from './edit';
import { exactValueAt, stringifyExact, withExactNumbers } from './exact-numbers';
import { asList, isObject, sameJson, valueAt, type Json, type JsonObject, type Path } from './json';
import type { Effect, Handle, Hint, JsonRecord, RecordTree } from './record-tree';
import { SourceText } from './source-text';
import { detectStyle } from './text-style';

const NO_TEXT = toUtf8('{}');

const slotOf = (value: Json, path: Path, handles?: readonly Handle[]): Slot => ({
  text: toUtf8(stringifyExact(withExactNumbers(value, path))),
  handles,
});

/** A draft for a tree that has values and no text. Its patches bring an equal tree to the same state. */
export class ValueDraft extends Draft {
  readonly patches: Patch[] = [];
  private readonly inverses: Patch[] = [];

  constructor(
    tree: RecordTree,
    private readonly willChange?: (record: JsonRecord) => void,
    private readonly didChange?: (effect: Effect) => void,
  ) {
    super(tree, new SourceText(NO_TEXT), detectStyle(NO_TEXT), () => {
      throw new Error('This tree has no text.');
    });
  }

  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  override set(record: JsonRecord, path: Path, value: Json, _orders?: readonly KeyOrder[]): void {
    if (!sameJson(exactValueAt(record.value, path), withExactNumbers(value, path))) this.put(record, path, value);
  }

  override setItems(record: JsonRecord, path: Path, items: readonly number[], values: readonly number[]): void {
    items.forEach((item, i) => this.set(record, [...path, item], values[i]!));
  }

  override setHint(record: JsonRecord, path: Path, hint: Hint): void {
    const [before, place] = [this.tree.hintAt(record, path), { target: record.handle, path, inserts: false }];
    if (before.join() !== hint.join()) this.patch({ ...place, hint }, { ...place, hint: before });
  }

  override insertItem(record: JsonRecord, path: Path, index: number, value: Json): void {
    this.insertAt(record, path, index, value);
  }

  // eslint-disable-next-line @typescript-eslint/no-unused-vars
  override append(record: JsonRecord, path: Path, value: Json, _orders?: readonly KeyOrder[]): void {
    this.insertAt(record, path, asList(valueAt(record.value, path)).length, value);
  }

  override insertRecord(parent: JsonRecord, key: string, before: JsonRecord | undefined, value: JsonObject) {
    return this.restoreRecord(parent, key, before, value);
  }

  /** As `insertRecord`. @param handles Those of the records in `value`, in document order. */
  restoreRecord(
    parent: JsonRecord,
    key: string,
    before: JsonRecord | undefined,
    value: JsonObject,
    handles?: Handle[],
  ) {
    return this.insertAt(parent, [key], this.indexFor(parent, key, before), value, handles).added[0]!;
  }

  override moveRecord(record: JsonRecord, parent: JsonRecord, key: string, before: JsonRecord | undefined) {
    const handles = this.tree.subtree(record).map(({ handle }) => handle);
    const next = before === record ? this.tree.after(record) : before;
    this.removeRecord(record);
    return this.restoreRecord(parent, key, next, record.value, handles);
  }

  override remove(record: JsonRecord, path: Path): void {
    const slot = this.slotNow(record, path);
    const place = { target: record.handle, path };
    if (slot) this.patch({ ...place, inserts: false }, { ...place, inserts: true, slot });
  }

  /** Puts every value and handle back. */
  takeBack(): void {
    for (const patch of this.inverses.splice(0).reverse()) this.tree.apply(patch);
  }

  private put(record: JsonRecord, path: Path, value: Json): void {
    const [parentPath, step] = [path.slice(0, -1), path.at(-1)!];
    const parent = valueAt(record.value, parentPath) ?? null;
    if (typeof step === 'number') {
      if (step >= asList(parent).length) throw this.notA('list of that length', record, parentPath);
    } else if (parent === null) return this.put(record, parentPath, { [step]: value });
    else if (!isObject(parent)) throw this.notA('JSON object', record, parentPath);
    const place = { target: record.handle, path, inserts: false };
    this.patch({ ...place, slot: slotOf(value, path) }, { ...place, slot: this.slotNow(record, path) });
  }

  private insertAt(record: JsonRecord, path: Path, index: number, value: Json, handles?: Handle[]): Effect {
    if ((valueAt(record.value, path) ?? null) === null) this.put(record, path, []);
    if (!Array.isArray(valueAt(record.value, path))) throw this.notA('list', record, path);
    const place = { target: record.handle, path: [...path, index] };
    return this.patch({ ...place, inserts: true, slot: slotOf(value, path, handles) }, { ...place, inserts: false });
  }

  private slotNow(record: JsonRecord, path: Path): Slot | undefined {
    const value = exactValueAt(record.value, path);
    const handles = this.tree.recordsWithin(record, path).map(({ handle }) => handle);
    return value === undefined ? undefined : slotOf(value, path, handles);
  }

  private patch(patch: Patch, inverse: Patch): Effect {
    if (!patch.hint) this.willChange?.(this.tree.find(patch.target)!);
    const effect = this.tree.apply(patch);
    if (patch.slot) patch.slot.handles ??= effect.added.map(({ handle }) => handle);
    this.patches.push(patch);
    this.inverses.push(inverse);
    this.hasChanges ||= !patch.hint;
    this.didChange?.(effect);
    return effect;
  }
}
