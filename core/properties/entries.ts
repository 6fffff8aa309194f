import { asList, asString, isObject, type Json } from '../document/json';
import type { JsonRecord } from '../document/record-tree';
import { nodesUnder, type Node } from '../formats/format';
import type { SceneFormat } from '../formats/scene/scene-format';
import type { Table } from '../formats/scene/shared-tables';

const positions = new WeakMap<Json[], Map<Json | undefined, number>>();
const uuidOf = (entry: Json | undefined): Json | undefined => (isObject(entry) ? entry.uuid : undefined);

/** Of entries that share a uuid the last one counts, as it does for ObjectLoader. */
export function entryFor(format: SceneFormat, table: Table, uuid: Json | undefined): JsonRecord | undefined {
  if (!asString(uuid)) return undefined;
  const list = asList(format.holder.value[table]);
  const remembered = (): Json | undefined => list[positions.get(list)?.get(uuid) ?? -1];
  // Lists change in place, so a remembered position is checked before it is believed.
  if (uuidOf(remembered()) !== uuid) {
    if (!list.some((entry) => uuidOf(entry) === uuid)) return undefined;
    positions.set(list, new Map(list.map((entry, i) => [uuidOf(entry), i])));
  }
  return format.tree.recordOf(remembered());
}

/** How many nodes name each uuid under `key`. */
export function countUsers(format: SceneFormat, key: string): Map<Json | undefined, number> {
  const counts = new Map<Json | undefined, number>();
  for (const { value } of nodesUnder(format)) {
    const named = value[key];
    for (const uuid of Array.isArray(named) ? new Set(named) : [named]) counts.set(uuid, (counts.get(uuid) ?? 0) + 1);
  }
  return counts;
}

/** The uuid that a node has under `key`, where it may have a list of them. */
export function uuidAt({ value }: Node, key: string, slot: number): Json | undefined {
  const named = value[key];
  return Array.isArray(named) ? named[slot] : named;
}
