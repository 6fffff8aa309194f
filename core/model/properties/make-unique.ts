import type { Draft } from '../../document/draft';
import { withExactNumbers } from '../../document/exact-numbers';
import { asList, isObject, type Json, type JsonObject } from '../../document/json';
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
    const copy = new Copier(format, draft).copyOf(table, uuid!);
    draft.set(node, [key], Array.isArray(named) ? named.map((other) => (other === uuid ? copy : other)) : copy);
  }
}

/** A material's textures are copied with it, so that their tiling is its own too. Images stay shared. */
class Copier {
  private readonly copies = new Map<JsonObject, string>();

  constructor(
    private readonly format: SceneFormat,
    private readonly draft: Draft,
  ) {}

  /** @returns The uuid of the copy, or what it was given if that names no entry. */
  copyOf(table: Table, uuid: Json): Json {
    const entry = entryFor(this.format, table, uuid)?.value;
    if (!entry) return uuid;
    if (!this.copies.has(entry)) {
      this.copies.set(entry, crypto.randomUUID());
      const exact = withExactNumbers(entry);
      const copy = { ...(table === 'materials' ? this.withOwnParts(exact) : exact), uuid: this.copies.get(entry) };
      this.draft.append(this.format.holder, [table], copy, [FILE_KEYS]);
    }
    return this.copies.get(entry)!;
  }

  private withOwnParts(material: JsonObject): JsonObject {
    const members = Object.entries(material).map(([key, value]): [string, Json | undefined] => {
      if (key === 'materials') return [key, asList(value).map((item) => this.nestedCopy(item))];
      return [key, value !== undefined && /map$|^matcap$/i.test(key) ? this.copyOf('textures', value) : value];
    });
    return Object.fromEntries(members);
  }

  private nestedCopy(item: Json): Json {
    return isObject(item) ? { ...this.withOwnParts(item), uuid: crypto.randomUUID() } : this.copyOf('materials', item);
  }
}
