import type { Draft } from '../../document/draft';
import { asList, asString, isObject, type Json } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';

/** The lists of entries that nodes and other entries name by uuid. */
export const TABLES = ['geometries', 'materials', 'textures', 'images', 'shapes', 'skeletons', 'animations'] as const;
export type Table = (typeof TABLES)[number];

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
    const mentions = stringsIn(tree.root.value, new Set(candidates.map(({ value }) => value)));
    const longer = [...mentions].filter((text) => !text.startsWith('data:') && /[\s=;,"]/.test(text));
    const unused = candidates.filter(({ value }) => {
      const uuid = asString(value.uuid);
      return !mentions.has(uuid) && !longer.some((text) => text.includes(uuid));
    });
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

/** Every key and string in `value`, apart from the own uuids of `owners`. */
function stringsIn(value: Json | undefined, owners: ReadonlySet<Json>, found = new Set<string>()): Set<string> {
  if (typeof value === 'string') found.add(value);
  else if (Array.isArray(value)) {
    for (const item of value) if (typeof item !== 'number') stringsIn(item, owners, found);
  } else if (isObject(value)) {
    for (const key in value) {
      if (key !== 'uuid' || !owners.has(value)) stringsIn(value[key], owners, found.add(key));
    }
  }
  return found;
}
