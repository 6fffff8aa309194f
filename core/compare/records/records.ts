// Records as a comparison sees them: an id, a value of their own, and the ids that this value names.
import { addTo } from '../../collections';
import { withExactNumbers } from '../../document/exact-numbers';
import { asString, isObject, memberOf, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Format } from '../../model/nodes/format';
import type { Value } from './same';

export const UUID = /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i;

export const idKeyOf = ({ kind }: Format): string => (kind === 'scene' ? 'uuid' : 'id');
export const idOf = (format: Format, record: JsonRecord): string => asString(record.value[idKeyOf(format)]);
export const isEntry = ({ kind }: JsonRecord): boolean => kind === 'entry';
export const holderKeys = ({ tree }: Format, record: JsonRecord): string[] => Object.keys(tree.holdersOf(record) ?? {});

/** Records can take each other's place only within one family: a table, or a kind of node. */
export const familyOf = (record: JsonRecord): string => (isEntry(record) ? record.key : record.kind);

/** The only record under its key, such as the root node or a terrain. */
export const isSingle = ({ parent, key, value }: JsonRecord): boolean => !parent || parent.value[key] === value;

/** A record's value without the records below it, and with exact numbers. */
export function ownValue(format: Format, record: JsonRecord): JsonObject {
  const holders = format.tree.holdersOf(record) ?? {};
  return Object.fromEntries(
    Object.entries(withExactNumbers(record.value, [], holders)).filter(([key]) => !Object.hasOwn(holders, key)),
  );
}

/** The non-record values under a key that should hold only records. */
export function strayValue({ value }: JsonRecord, key: string): Value {
  const held = memberOf(value, key) ?? undefined;
  if (!Array.isArray(held)) return isObject(held) ? undefined : held;
  return held.every(isObject) ? undefined : held.filter((item) => !isObject(item));
}

/** Calls `visit` with each string that may name another record. */
export function eachReference(value: Value, visit: (text: string) => void, skipped?: object, isUserData = false): void {
  // An empty string would name every record that has no id.
  if (typeof value === 'string' && value) visit(value);
  else if (Array.isArray(value)) {
    for (const item of value) if (typeof item !== 'number') eachReference(item, visit, undefined, isUserData);
  } else if (isObject(value)) {
    for (const key in value) {
      if (key === 'name' || key === 'type' || (!isUserData && (key === 'uuid' || key === 'id'))) continue;
      if (!skipped || !Object.hasOwn(skipped, key))
        eachReference(value[key], visit, undefined, isUserData || key === 'userData');
    }
  }
}

export function referencesOf(value: Value): Set<string> {
  const ids = new Set<string>();
  eachReference(value, (id) => ids.add(id));
  return ids;
}

/** For each of `ids` that is in use, the records that name it. */
export function usersOf(format: Format, ids: ReadonlySet<string>): Map<string, JsonRecord[]> {
  const { tree } = format;
  const users = new Map<string, JsonRecord[]>();
  let user = tree.root;
  const note = (text: string): void => {
    if (ids.has(text) && users.get(text)?.at(-1) !== user) addTo(users, text, user);
  };
  if (ids.size) for (user of tree.records()) eachReference(user.value, note, tree.holdersOf(user));
  return users;
}

export function entriesIn(format: Format): JsonRecord[] {
  const { tree, root } = format;
  const holder = root.parent;
  if (!holder) return [];
  return holderKeys(format, holder).flatMap((key) => tree.recordsAt(holder, key).filter(isEntry));
}

export type ChildrenOf = (record: JsonRecord, key: string) => JsonRecord[];

/** As `recordsAt`, for a pass over a whole tree that does not change: it looks no record up by its value. */
export function listChildren({ tree }: Format): ChildrenOf {
  const lists = new Array<Map<string, JsonRecord[]> | undefined>(tree.firstFreeHandle);
  for (const record of tree.records())
    if (record.parent) addTo((lists[record.parent.handle] ??= new Map<string, JsonRecord[]>()), record.key, record);
  return (record, key) => lists[record.handle]?.get(key) ?? [];
}
