import { getOrInsert } from '../../collections';
import { asList, asString, isObject, type Json } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Node } from '../nodes/format';
import type { SceneFormat } from '../scene-format/scene-format';
import type { Table } from '../scene-format/shared-tables';

const positions = new WeakMap<Json[], Map<Json | undefined, number>>();
const uuidOf = (entry: Json | undefined): Json | undefined => (isObject(entry) ? entry.uuid : undefined);

/** Of entries that share a uuid the last one counts, as it does for ObjectLoader. */
export function entryFor(format: SceneFormat, table: Table, uuid: Json | undefined): JsonRecord | undefined {
  if (!asString(uuid)) return undefined;
  const list = asList(format.holder.value[table]);
  const remembered = (): Json | undefined => list[positions.get(list)?.get(uuid) ?? -1];
  // Lists change in place, so a cached index is verified before use.
  if (uuidOf(remembered()) !== uuid) {
    if (!list.some((entry) => uuidOf(entry) === uuid)) return undefined;
    positions.set(list, new Map(list.map((entry, i) => [uuidOf(entry), i])));
  }
  return format.tree.recordOf(remembered());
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
