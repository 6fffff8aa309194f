import type { Draft } from '../../document/draft';
import { asList, asString, isObject, type Json, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';

/** The lists of entries that nodes and other entries name by uuid. */
export const TABLES = ['geometries', 'materials', 'textures', 'images', 'shapes', 'skeletons', 'animations'] as const;
export type Table = (typeof TABLES)[number];

/** A copy of a file that shares what lies inside each geometry's keys. Cloned, vertices take three times their memory. */
export function cloneSharingVertices(file: JsonObject): JsonObject {
  if (!Array.isArray(file.geometries)) return structuredClone(file);
  const geometries = file.geometries.map((entry) => (isObject(entry) ? { ...entry } : entry));
  return { ...structuredClone({ ...file, geometries: [] }), geometries };
}

/**
 * Removes the entries that only `removed` was using. Any mention of a uuid counts as a use, because keys
 * that we do not know may hold one. Entries that were unused already are not ours to tidy.
 */
export function releaseEntries(draft: Draft, holder: JsonRecord, removed: Json): void {
  const { tree } = draft;
  for (let gone = removed; ;) {
    const released = referencesIn(gone);
    const entries = TABLES.flatMap((table) => tree.recordsAt(holder, table));
    const candidates = entries.filter(({ value }) => released.has(asString(value.uuid)));
    if (!candidates.length) return;
    const missing = new Set(candidates.map(({ value }) => asString(value.uuid)));
    strikeMentioned(missing, tree.root.value, new Set(candidates.map(({ value }) => value)));
    const unused = candidates.filter(({ value }) => missing.has(asString(value.uuid)));
    for (const entry of unused) {
      const isLast = asList(holder.value[entry.key]).length === 1;
      if (isLast) draft.remove(holder, [entry.key]);
      else draft.removeRecord(entry);
    }
    gone = unused.map(({ value }) => value);
  }
}

/** A node's own name or type may happen to equal a uuid, and names no entry. */
const NOT_REFERENCES = new Set(['uuid', 'name', 'type']);

/** The strings in `value` that may name an entry. The empty one does not, or it would match an entry with no uuid. */
export function referencesIn(value: Json | undefined, found = new Set<string>()): Set<string> {
  if (typeof value === 'string' && value) found.add(value);
  else if (Array.isArray(value)) {
    for (const item of value) if (typeof item !== 'number') referencesIn(item, found);
  } else if (isObject(value)) {
    for (const key in value) if (!NOT_REFERENCES.has(key)) referencesIn(value[key], found);
  }
  return found;
}

/**
 * Takes out of `uuids` each one that a key or a string in `value` mentions, apart from the own uuids of `owners`.
 * It stops when none is left, which for a shared entry is long before the end of the file.
 */
function strikeMentioned(uuids: Set<string>, value: Json | undefined, owners: ReadonlySet<Json>): void {
  if (typeof value === 'string') {
    uuids.delete(value);
    if (value.startsWith('data:') || !/[\s=;,"]/.test(value)) return;
    for (const uuid of uuids) if (value.includes(uuid)) uuids.delete(uuid);
  } else if (Array.isArray(value)) {
    for (let i = 0; i < value.length && uuids.size; i++)
      if (typeof value[i] !== 'number') strikeMentioned(uuids, value[i], owners);
  } else if (isObject(value)) {
    for (const key in value) {
      if (key === 'uuid' && owners.has(value)) continue;
      strikeMentioned(uuids, key, owners);
      strikeMentioned(uuids, value[key], owners);
    }
  }
}
