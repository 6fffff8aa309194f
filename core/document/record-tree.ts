import { fromUtf8 } from './bytes';
import type { Patch } from './edit';
import { exactMember, exactText, noteChange, parseJson } from './exact-numbers';
import {
  asList,
  isObject,
  memberOf,
  putMember,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
  type Step,
} from './json';
import { MAX_NODE_DEPTH } from './limits';
import { UnreadableError } from './unreadable';

/** Names a record while its document is open. Never saved: real files repeat or omit their own ids. */
export type Handle = number;

/**
 * Says which of several equal readings of a value the user means, such as the angles that were typed for a matrix. It is
 * undone with its edit and reaches every view, but is never saved. An empty one says nothing.
 */
export type Hint = readonly number[];

/** For each kind of record, the keys that hold further records (one, or a list) and their kind. The root is a `file`. */
export type Outline = Readonly<Record<string, Readonly<Record<string, string>>>>;

/** A JSON object that edits can address: the root, a node or a table entry. */
export interface JsonRecord {
  readonly handle: Handle;
  readonly kind: string;
  readonly value: JsonObject;
  readonly parent: JsonRecord | undefined;
  /** The parent's key that holds this record or its list. */
  readonly key: string;
  /** Counts the records of its kind that it lies in, and itself. */
  readonly depth: number;
}

/** What one patch did, for observers that mirror the tree. */
export interface Effect {
  target: JsonRecord;
  path: Path;
  /** Both in document order, parents first. */
  removed: JsonRecord[];
  added: JsonRecord[];
  /** Set where only these items of the list at `path` have changed. */
  items?: readonly number[];
}

/** How many items on each side of a guessed index are tried before a full search. */
const SEARCH_RADIUS = 16;

/** A document's values, with a handle on each record. */
export class RecordTree {
  readonly root: JsonRecord;
  private readonly byHandle = new Map<Handle, JsonRecord>();
  private readonly byValue = new Map<Json | undefined, JsonRecord>();
  /** Where each record was last seen in its list. It is seldom far from there. */
  private readonly lastIndex = new WeakMap<JsonRecord, number>();
  private readonly observers: ((effect: Effect) => void)[] = [];
  private readonly pastMaxDepth = new Set<JsonRecord>();
  private readonly hints = new Map<string, Patch>();
  private nextHandle: Handle;
  private allInOrder: JsonRecord[] | undefined;

  /** @param handles The handles of an equal tree in document order, or the first handle to assign. */
  constructor(
    value: JsonObject,
    private readonly outline: Outline,
    handles: readonly Handle[] | Handle = 0,
  ) {
    this.nextHandle = typeof handles === 'number' ? handles : 0;
    const records: JsonRecord[] = [];
    this.adopt(
      value,
      { kind: 'file', parent: undefined, key: '' },
      typeof handles === 'number' ? [] : handles,
      records,
    );
    this.root = records[0]!;
    this.allInOrder = records;
  }

  /** No handle from here on has been given out. */
  get firstFreeHandle(): Handle {
    return this.nextHandle;
  }

  get size(): number {
    return this.byHandle.size;
  }

  /** Whether patches have nested nodes deeper than a file that is opened may. */
  get isTooDeep(): boolean {
    return this.pastMaxDepth.size > 0;
  }

  /** Keeps new records clear of handles that old edits may still name. */
  reserveHandlesBelow(handle: Handle): void {
    this.nextHandle = Math.max(this.nextHandle, handle);
  }

  find(handle: Handle): JsonRecord | undefined {
    return this.byHandle.get(handle);
  }

  recordOf(value: Json | undefined): JsonRecord | undefined {
    return this.byValue.get(value);
  }

  hintAt(record: JsonRecord, path: Path): Hint {
    return (this.hints.size && this.hints.get(placeKey(record.handle, path))?.hint) || [];
  }

  /** The patches that give an equal tree the hints of this one. */
  hintPatches(): Patch[] {
    return [...this.hints.values()].filter(({ target }) => this.byHandle.has(target));
  }

  /** The keys of `record` that hold further records, each with their kind. */
  holdersOf(record: JsonRecord): Readonly<Record<string, string>> | undefined {
    return this.outline[record.kind];
  }

  /** The records directly under one key of `record`. */
  recordsAt(record: JsonRecord, key: string): JsonRecord[] {
    const records: JsonRecord[] = [];
    const items = itemsOf(memberOf(record.value, key));
    for (let i = 0; i < items.length; i++) {
      const found = this.byValue.get(items[i]);
      if (found) records.push(found);
    }
    return records;
  }

  /** `record` and everything under it, in document order. */
  subtree(record: JsonRecord, into: JsonRecord[] = []): JsonRecord[] {
    into.push(record);
    for (const key in this.outline[record.kind]) {
      for (const child of this.recordsAt(record, key)) this.subtree(child, into);
    }
    return into;
  }

  /** In document order. */
  records(): readonly JsonRecord[] {
    return (this.allInOrder ??= this.subtree(this.root));
  }

  handles(): Handle[] {
    return this.records().map((record) => record.handle);
  }

  /** From the record's parent to the record. */
  placeOf(record: JsonRecord): Path {
    const { parent, key, value } = record;
    const holder = memberOf(parent?.value, key);
    if (!Array.isArray(holder)) return [key];
    // In a flat list, handles were given out one after another.
    const guess = this.lastIndex.get(record) ?? record.handle - (this.byValue.get(holder[0])?.handle ?? 0);
    const index = indexNear(holder, value, Math.max(0, guess));
    this.lastIndex.set(record, index);
    return [key, index];
  }

  /** The record that follows this one in its list. */
  after(record: JsonRecord): JsonRecord | undefined {
    const [key, index] = this.placeOf(record);
    const holder = memberOf(record.parent?.value, key!);
    for (let i = Number(index) + 1; Array.isArray(holder) && i < holder.length; i++)
      if (this.byValue.has(holder[i])) return this.byValue.get(holder[i]);
    return undefined;
  }

  /** The observer is called after each patch. */
  observe(observer: (effect: Effect) => void): void {
    this.observers.push(observer);
  }

  /** From the root of the file to the record. */
  pathOf(record: JsonRecord): Step[] {
    if (!record.parent) return [];
    const path = this.pathOf(record.parent);
    path.push(...this.placeOf(record));
    return path;
  }

  /** The records inside the value at `path`, in document order. */
  recordsWithin(target: JsonRecord, path: Path): JsonRecord[] {
    const records: JsonRecord[] = [];
    for (const item of this.recordValuesAt(target, path)) {
      const record = this.byValue.get(item);
      if (record) this.subtree(record, records);
    }
    return records;
  }

  /** The patch's target must be the innermost record on its path. */
  apply(patch: Patch): Effect {
    const { target: handle, path, inserts, slot, items, hint } = patch;
    const target = this.byHandle.get(handle);
    if (target && hint) {
      if (hint.length) this.hints.set(placeKey(handle, path), patch);
      else this.hints.delete(placeKey(handle, path));
      return { target, path, removed: [], added: [] };
    }
    const container = valueAt(target?.value, path.slice(0, -1));
    const step = path.at(-1);
    if (!target || step === undefined || typeof container !== 'object' || !container) {
      throw new Error(`No place for a change at ${handle}/${path.join('/')}`);
    }
    const text = slot && fromUtf8(slot.text);
    const value = text === undefined ? undefined : parseJson(text, path.includes('userData'));
    if (items) {
      const list = asList(memberOf(container, step));
      asList(value).forEach((item, i) => {
        list[items[i]!] = item;
        noteChange(list, items[i]!, exactText(exactMember(value, i)));
      });
      return { target, path, removed: [], added: [], items };
    }
    const shifts = Array.isArray(container) && inserts;
    const removed = shifts ? [] : this.recordsWithin(target, path);
    for (const record of removed) {
      this.byHandle.delete(record.handle);
      this.byValue.delete(record.value);
      this.pastMaxDepth.delete(record);
    }

    if (Array.isArray(container))
      container.splice(Number(step), shifts ? 0 : 1, ...(value === undefined ? [] : [value]));
    else if (value === undefined) Reflect.deleteProperty(container, step);
    else putMember(container, step, value);
    noteChange(container, step, text, shifts ? 1 : Array.isArray(container) && !slot ? -1 : 0);

    const added: JsonRecord[] = [];
    const key = String(path[0]);
    for (const item of slot ? this.recordValuesAt(target, path) : []) {
      this.adopt(item, { kind: this.outline[target.kind]![key]!, parent: target, key }, slot?.handles ?? [], added);
    }
    if (added[0] && typeof step === 'number') this.lastIndex.set(added[0], step);
    if (added.length || removed.length) this.allInOrder = undefined;
    const effect = { target, path, removed, added };
    for (const observer of this.observers) observer(effect);
    return effect;
  }

  /** The objects at `path` that the outline counts as records directly under `target`. */
  private recordValuesAt(target: JsonRecord, path: Path): JsonObject[] {
    const [key, index] = path;
    if (key === undefined || path.length > 2 || !Object.hasOwn(this.outline[target.kind] ?? {}, key)) return [];
    const value = valueAt(target.value, path);
    return (index === undefined ? itemsOf(value) : [value]).filter(isObject);
  }

  private adopt(
    value: JsonObject,
    place: Pick<JsonRecord, 'kind' | 'parent' | 'key'>,
    handles: readonly Handle[],
    adopted: JsonRecord[],
  ): void {
    const depth = place.parent?.kind === place.kind ? place.parent.depth + 1 : 1;
    // A patch must not stop halfway, and an edit may pass through a deeper state, so only opening refuses here.
    if (depth > MAX_NODE_DEPTH && !this.root) {
      throw new UnreadableError('broken', `Nodes are nested more than ${MAX_NODE_DEPTH} deep. Flatten the hierarchy.`);
    }
    const handle = handles[adopted.length] ?? this.nextHandle;
    this.reserveHandlesBelow(handle + 1);
    const record: JsonRecord = { handle, value, kind: place.kind, parent: place.parent, key: place.key, depth };
    if (depth > MAX_NODE_DEPTH) this.pastMaxDepth.add(record);
    adopted.push(record);
    this.byHandle.set(handle, record);
    this.byValue.set(value, record);
    const kinds = this.outline[place.kind];
    for (const key in kinds) {
      if (!(key in value)) continue;
      const inner = { kind: kinds[key]!, parent: record, key };
      itemsOf(memberOf(value, key)).forEach((item) => isObject(item) && this.adopt(item, inner, handles, adopted));
    }
  }
}

const placeKey = (handle: Handle, path: Path): string => [handle, ...path].join('/');

function indexNear(list: readonly Json[], item: Json, guess: number): number {
  for (let distance = 0; distance < SEARCH_RADIUS; distance++) {
    if (list[guess + distance] === item) return guess + distance;
    if (guess >= distance && list[guess - distance] === item) return guess - distance;
  }
  return list.indexOf(item);
}

function itemsOf(value: Json | undefined): readonly Json[] {
  return Array.isArray(value) ? value : value === undefined ? [] : [value];
}
