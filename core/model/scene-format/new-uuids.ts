import { asString, mapMembers, type Json, type JsonObject } from '../../document/json';
import { withLevelsRelinked } from '../nodes/lod-references';
import { TABLES, type Table } from './shared-tables';

/** Each table comes after those that its entries name. */
export const LEAVES_FIRST: readonly Table[] = [
  'images',
  'textures',
  'shapes',
  'geometries',
  'materials',
  'skeletons',
  'animations',
];
/** Hand-written files may use one uuid in several tables. */
const TABLE_OF_KEY = new Map<string, Table>([
  ['geometry', 'geometries'],
  ['material', 'materials'],
  ['skeleton', 'skeletons'],
  ['animations', 'animations'],
  ['shapes', 'shapes'],
  ['image', 'images'],
]);
const PLAIN_TEXT_KEYS = new Set(['uuid', 'name', 'type', 'url', 'path', 'array', 'times', 'values']);

/** Remembers which uuids have changed, and makes references follow. */
export class NewUuids {
  private readonly ofNodes = new Map<string, string>();
  private readonly ofEntries = new Map(TABLES.map((table) => [table, new Map<string, string>()]));

  rename(object: JsonObject, uuid: string): void {
    const old = asString(object.uuid);
    object.uuid = uuid;
    if (old && !this.ofNodes.has(old)) this.ofNodes.set(old, uuid);
  }

  renameEntry(table: Table, entry: JsonObject, uuid: string): void {
    this.ofEntries.get(table)!.set(asString(entry.uuid), (entry.uuid = uuid));
  }

  relinked(value: Json, key = ''): Json {
    if (typeof value === 'string') return this.successorOf(value, key) ?? value;
    return mapMembers(value, (member, name) => {
      if (typeof name === 'number') return this.relinked(member, key);
      // A track is called "node.property", where the node is a name or a uuid.
      if (key === 'tracks' && name === 'name')
        return asString(member).replace(/^[^.]+/, (node) => this.ofNodes.get(node) ?? node);
      if (name === 'userData') return withLevelsRelinked(member, (id) => this.ofNodes.get(id))!;
      return PLAIN_TEXT_KEYS.has(name) ? member : this.relinked(member, name);
    });
  }

  private successorOf(uuid: string, key: string): string | undefined {
    const table = TABLE_OF_KEY.get(key);
    if (table) return this.ofEntries.get(table)!.get(uuid);
    return this.ofNodes.get(uuid) ?? [...this.ofEntries.values()].find((map) => map.has(uuid))?.get(uuid);
  }
}
