import { getOrInsert } from '../../collections';
import { asString, type Json } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Node } from '../nodes/format';
import type { SceneFormat } from '../scene-format/scene-format';
import type { Table } from '../scene-format/shared-tables';

type TableIndexes = Map<string, Map<Json | undefined, JsonRecord>>;

const knownIndexes = new WeakMap<SceneFormat, TableIndexes>();

/** Each table's entries by uuid. A table is dropped, to be indexed again, when an edit may change which entry wins. */
function trackIndexes({ tree }: SceneFormat): TableIndexes {
  const indexes: TableIndexes = new Map();
  tree.observe(({ target, path, added, removed }) => {
    for (const { key } of path[0] === 'uuid' ? [target] : removed) indexes.delete(key);
    for (const entry of added) {
      const index = indexes.get(entry.key);
      if (index?.has(entry.value.uuid)) indexes.delete(entry.key);
      else index?.set(entry.value.uuid, entry);
    }
  });
  return indexes;
}

/** Where entries share a uuid, ObjectLoader takes the first material, and the last entry of any other table. */
export function entryFor(format: SceneFormat, table: Table, uuid: Json | undefined): JsonRecord | undefined {
  if (!asString(uuid)) return undefined;
  const indexes = getOrInsert(knownIndexes, format, () => trackIndexes(format));
  const byUuid = () => {
    const entries = format.entries(table);
    return new Map((table === 'materials' ? entries.reverse() : entries).map((entry) => [entry.value.uuid, entry]));
  };
  return getOrInsert(indexes, table, byUuid).get(uuid);
}

type Counts = Map<Json | undefined, number>;

const knownCounts = new WeakMap<SceneFormat, Map<string, Counts>>();

/** How many nodes name each uuid under `key`. The counts follow edits, so that a selection need not walk every node. */
export function countUsers(format: SceneFormat, key: string): ReadonlyMap<Json | undefined, number> {
  const count = (counts: Counts, under: string, records: readonly JsonRecord[], step: number): Counts => {
    for (const record of records) {
      const named = format.isNode(record) ? record.value[under] : undefined;
      if (Array.isArray(named)) for (const uuid of new Set(named)) counts.set(uuid, (counts.get(uuid) ?? 0) + step);
      else if (named !== undefined) counts.set(named, (counts.get(named) ?? 0) + step);
    }
    return counts;
  };
  const byKey = getOrInsert(knownCounts, format, () => {
    format.tree.observe(({ target, path, added, removed }) => {
      if (format.isNode(target)) byKey.delete(String(path[0]));
      for (const [under, counts] of byKey) count(count(counts, under, removed, -1), under, added, 1);
    });
    return new Map();
  });
  return getOrInsert(byKey, key, () => count(new Map(), key, format.tree.records(), 1));
}

/** The uuid that a node has under `key`, where it may have a list of them. */
export function uuidAt({ value }: Node, key: string, slot: number): Json | undefined {
  const named = value[key];
  return Array.isArray(named) ? named[slot] : named;
}
