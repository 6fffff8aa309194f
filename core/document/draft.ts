import { UserError } from '../errors';
import { fromUtf8, toUtf8 } from './bytes';
import type { Change, Slot } from './edit';
import { exactText, exactValueAt, withExactNumbers } from './exact-numbers';
import {
  asList,
  asNumbers,
  formatPath,
  isObject,
  sameJson,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from './json';
import { requireFileSize } from './limits';
import { pickItems } from './list-items';
import type { Hint, JsonRecord, RecordTree } from './record-tree';
import { bytesOf, indentAfter, indexOfStep, type SourceText, type TextContainer } from './source-text';
import { spacingForInsert, spacingForRemove } from './spacing';
import { staysInline, writeHead, writeValue, type TextStyle } from './text-style';

/** Where a new key goes among an object's keys. `sorted` holds only while those are in order. */
export type KeyOrder = readonly string[] | 'sorted';

/**
 * Builds an edit. Each call takes effect at once, so later calls read what earlier ones wrote.
 * A path starts at a record and does not pass through another one.
 */
export class Draft {
  hasChanges = false;

  constructor(
    readonly tree: RecordTree,
    private readonly text: SourceText,
    private readonly style: TextStyle,
    private readonly apply: (change: Change) => void,
  ) {}

  /**
   * Writes only what differs: a list of the same length keeps the text of its equal items.
   * Missing objects on the way are made; `orders[i]` places a new key at step i of the path.
   */
  set(record: JsonRecord, path: Path, given: Json, orders: readonly KeyOrder[] = []): void {
    const [current, value] = [exactValueAt(record.value, path), withExactNumbers(given, path)];
    if (sameJson(current, value)) return;
    if (current === undefined) this.addKey(record, path, value, orders);
    else if (Array.isArray(current) && Array.isArray(value) && current.length === value.length) {
      value.forEach((item, i) => this.set(record, [...path, i], item));
    } else this.replace(record, path, value);
  }

  /** Sets the first items of a vector or a matrix, and keeps any that follow them. */
  setNumbers(record: JsonRecord, path: Path, numbers: readonly number[], orders: readonly KeyOrder[] = []): void {
    const stored = valueAt(record.value, path) ?? [];
    // An unreadable value was shown as its default. Writing that default back would destroy what the user stored.
    const isReadable =
      Array.isArray(stored) && (!stored.length || asNumbers(stored.slice(0, numbers.length), numbers.length));
    if (!isReadable) throw this.notA(`list of ${numbers.length} numbers`, record, path);
    this.set(record, path, [...numbers, ...stored.slice(numbers.length)], orders);
  }

  /** Sets some items of a long list of numbers, as one change. @param items In ascending order. */
  setItems(record: JsonRecord, path: Path, items: readonly number[], values: readonly number[]): void {
    const list = asList(valueAt(record.value, path));
    const differing = [...items.keys()].filter((i) => list[items[i]!] !== values[i]);
    if (!differing.length) return;
    const [changed, member] = [differing.map((i) => items[i]!), this.text.memberAt(this.fromRoot(record, path))];
    const before = member && pickItems(bytesOf(member.value), changed);
    if (!before) throw this.notA('list of that length', record, path);
    const after = toUtf8(`[${differing.map((i) => writeValue(values[i]!, this.style, undefined, path)).join()}]`);
    const slots = { before: { text: before }, after: { text: after } };
    this.commit({ kind: 'set', target: record.handle, path, items: changed, ...slots });
  }

  setHint(record: JsonRecord, path: Path, hint: Hint): void {
    const before = this.tree.hintAt(record, path);
    if (before.join() !== hint.join()) this.apply({ kind: 'hint', target: record.handle, path, before, after: hint });
  }

  /** Inserts an item into an existing list. */
  insertItem(record: JsonRecord, path: Path, index: number, value: Json): void {
    const list = valueAt(record.value, path);
    if (!Array.isArray(list) || list.length < index) throw this.notA('list of that length', record, path);
    this.insert(record, path, index, undefined, value);
  }

  /** Adds to the end of a list, which is made if it is missing. */
  append(record: JsonRecord, path: Path, value: Json, orders: readonly KeyOrder[] = []): void {
    const list = valueAt(record.value, path);
    if (list === undefined || list === null) return this.set(record, path, [value], orders);
    if (!Array.isArray(list)) throw this.notA('list', record, path);
    this.insert(record, path, list.length, undefined, value);
  }

  /** Adds a record to one of `parent`'s lists, before another or at the end. */
  insertRecord(
    parent: JsonRecord,
    key: string,
    before: JsonRecord | undefined,
    value: JsonObject,
    orders: readonly KeyOrder[] = [],
  ): JsonRecord {
    const index = this.indexFor(parent, key, before);
    if (before) this.insert(parent, [key], index, undefined, value);
    else this.append(parent, [key], value, orders);
    return this.tree.recordOf(valueAt(parent.value, [key, index]))!;
  }

  /** Takes a record's text to another list, or another place in its own. Only its indentation changes. */
  moveRecord(
    record: JsonRecord,
    parent: JsonRecord,
    key: string,
    before: JsonRecord | undefined,
    orders: readonly KeyOrder[] = [],
  ): JsonRecord {
    const place = this.tree.placeOf(record);
    const isThere = record.parent === parent && record.key === key;
    if (isThere && this.indexFor(parent, key, before) === Number(place[1]) + 1) return record;
    const { text, handles } = this.slotAt(record.parent!, place);
    const oldIndent = this.text.indentAt(this.tree.pathOf(record));
    this.removeRecord(record);
    if ((valueAt(parent.value, [key]) ?? null) === null) this.set(parent, [key], [], orders);
    if (!Array.isArray(valueAt(parent.value, [key]))) throw this.notA('list', parent, [key]);

    const index = this.indexFor(parent, key, before);
    const lineIndent = this.text.indentAt(this.fromRoot(parent, [key]));
    const spacing = spacingForInsert(this.containerAt(parent, [key]), index, this.style, lineIndent);
    const indent = indentAfter(spacing.around[0]) ?? lineIndent;
    // Reindenting every line break is safe, because a JSON string cannot hold a raw one.
    let size = text.length;
    const moved = fromUtf8(text).replace(new RegExp(`(\\r\\n|\\r|\\n)${oldIndent}`, 'g'), (_, lineEnd: string) => {
      requireFileSize((size += indent.length - oldIndent.length));
      return lineEnd + indent;
    });
    const slot = { text: toUtf8(moved), handles };
    this.commit({ kind: 'insert', target: parent.handle, path: [key], index, head: '', slot, spacing });
    return this.tree.find(record.handle)!;
  }

  /** Removes a key or a list item, if it is there. */
  remove(record: JsonRecord, path: Path): void {
    const parentPath = path.slice(0, -1);
    const step = path.at(-1)!;
    const container = this.text.containerAt(this.fromRoot(record, parentPath));
    while (container && indexOfStep(container, step) >= 0) {
      // Duplicates of a key are removed first to last. The last one wins, so an earlier one must not resurface.
      const index = typeof step === 'number' ? step : container.members.findIndex(({ key }) => key === step);
      const { key, head, value } = container.members[index]!;
      const shadowed = index !== indexOfStep(container, step);
      const slot = shadowed ? { text: bytesOf(value) } : this.slotAt(record, path);
      const spacing = spacingForRemove(container, index);
      this.commit({
        kind: 'remove',
        target: record.handle,
        path: parentPath,
        index,
        key,
        head,
        slot,
        spacing,
        shadowed,
      });
      if (!shadowed) return;
    }
  }

  removeRecord(record: JsonRecord): void {
    if (record.parent) this.remove(record.parent, this.tree.placeOf(record));
  }

  private commit(change: Change): void {
    this.apply(change);
    this.hasChanges = true;
  }

  protected indexFor(parent: JsonRecord, key: string, before: JsonRecord | undefined): number {
    return before ? Number(this.tree.placeOf(before)[1]) : asList(valueAt(parent.value, [key])).length;
  }

  private replace(record: JsonRecord, path: Path, value: Json): void {
    const before = this.slotAt(record, path);
    const indent = typeof value === 'object' ? this.text.indentAt(this.fromRoot(record, path)) : undefined;
    let text = writeValue(value, this.style, indent, path);
    if (typeof value === 'number') {
      const old = fromUtf8(before.text);
      if (Number(old) === Number(text) && !exactText(exactValueAt(record.value, path))) return;
      if (/^-?\d+\.0$/.test(old) && /^-?\d+$/.test(text)) text += '.0';
    }
    this.commit({ kind: 'set', target: record.handle, path, before, after: { text: toUtf8(text) } });
  }

  private addKey(record: JsonRecord, path: Path, value: Json, orders: readonly KeyOrder[]): void {
    const parentPath = path.slice(0, -1);
    const key = path.at(-1);
    const parent = valueAt(record.value, parentPath);
    if (typeof key !== 'string') throw this.notA('list of that length', record, parentPath);
    if (parent === undefined || parent === null) return this.set(record, parentPath, { [key]: value }, orders);
    if (!isObject(parent)) throw this.notA('JSON object', record, parentPath);
    const keys = this.containerAt(record, parentPath).members.map((member) => member.key ?? '');
    this.insert(record, parentPath, placeFor(key, keys, orders[parentPath.length]), key, value);
  }

  private insert(record: JsonRecord, path: Path, index: number, key: string | undefined, value: Json): void {
    const container = this.containerAt(record, path);
    const inline = container.isList && staysInline([value], this.style);
    const lineIndent = this.text.indentAt(this.fromRoot(record, path));
    const spacing = spacingForInsert(container, index, this.style, inline ? undefined : lineIndent);
    const text = writeValue(withExactNumbers(value, path), this.style, indentAfter(spacing.around[0]), [
      ...path,
      key ?? index,
    ]);
    const head = key === undefined ? '' : writeHead(key, this.style);
    this.commit({
      kind: 'insert',
      target: record.handle,
      path,
      index,
      key,
      head,
      slot: { text: toUtf8(text) },
      spacing,
    });
  }

  private slotAt(record: JsonRecord, path: Path): Slot {
    return {
      text: bytesOf(this.text.memberAt(this.fromRoot(record, path))!.value),
      handles: this.tree.recordsWithin(record, path).map(({ handle }) => handle),
    };
  }

  private containerAt(record: JsonRecord, path: Path): TextContainer {
    return this.text.containerAt(this.fromRoot(record, path))!;
  }

  private fromRoot(record: JsonRecord, path: Path): Path {
    return [...this.tree.pathOf(record), ...path];
  }

  protected notA(expected: string, record: JsonRecord, path: Path): UserError {
    const place = formatPath(this.fromRoot(record, path));
    return new UserError(`${place} is not a ${expected}, so it was left as it is. Correct it with Open as Text.`);
  }
}

function placeFor(key: string, keys: readonly string[], order: KeyOrder | undefined): number {
  if (order === 'sorted') {
    const inOrder = keys.every((other, i) => i === 0 || keys[i - 1]! <= other);
    return inOrder ? keys.filter((other) => other < key).length : keys.length;
  }
  if (!order?.includes(key)) return keys.length;
  if (order.at(-1) === key) return keys.length;
  const earlier = order.slice(0, order.indexOf(key));
  return keys.findLastIndex((other) => earlier.includes(other)) + 1;
}
