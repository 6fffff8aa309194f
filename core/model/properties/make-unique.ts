import type { Draft } from '../../document/draft';
import { withExactNumbers } from '../../document/exact-numbers';
import { asList, isObject, mapMembers, type Json, type JsonObject } from '../../document/json';
import type { Node } from '../nodes/format';
import { FILE_KEYS } from '../scene-format/key-order';
import type { SceneFormat } from '../scene-format/scene-format';
import type { Table } from '../scene-format/shared-tables';
import { countUsers, entryFor, uuidAt } from './entries';
import type { PropertyGroup } from './property';

/** Gives each node an entry that no other node uses. The last user keeps the original. */
export function makeUnique(
  format: SceneFormat,
  draft: Draft,
  nodes: Node[],
  propertyGroup: PropertyGroup,
  slot: number,
): void {
  const { key, table } = propertyGroup;
  const users = new Map(countUsers(format, key));
  for (const node of nodes) {
    const named = node.value[key];
    const uuid = uuidAt(node, key, slot);
    const count = users.get(uuid) ?? 0;
    if (!table || count < 2) continue;
    users.set(uuid, count - 1);
    const copy = copyEntry(format, draft, table, uuid!);
    draft.set(node, [key], Array.isArray(named) ? named.map((other) => (other === uuid ? copy : other)) : copy);
  }
}

/** A material's textures are copied with it, so that their tiling is its own too. Images stay shared. */
function copyEntry(format: SceneFormat, draft: Draft, table: Table, uuid: Json): Json {
  const copies = new Map<JsonObject, string>();

  /** @returns The uuid of the copy, or what it was given if that names no entry. */
  function copyOf(table: Table, uuid: Json): Json {
    const entry = entryFor(format, table, uuid)?.value;
    if (!entry) return uuid;
    if (!copies.has(entry)) {
      copies.set(entry, crypto.randomUUID());
      const exact = withExactNumbers(entry);
      const copy = { ...(table === 'materials' ? withOwnParts(exact) : exact), uuid: copies.get(entry) };
      draft.append(format.holder, [table], copy, [FILE_KEYS]);
    }
    return copies.get(entry)!;
  }

  const nestedCopy = (item: Json): Json =>
    isObject(item) ? { ...withOwnParts(item), uuid: crypto.randomUUID() } : copyOf('materials', item);

  const withOwnParts = (material: JsonObject): JsonObject =>
    mapMembers(material, (value, key) => {
      if (key === 'materials') return asList(value).map(nestedCopy);
      return /map$|^matcap$/i.test(String(key)) ? copyOf('textures', value) : value;
    });

  return copyOf(table, uuid);
}
