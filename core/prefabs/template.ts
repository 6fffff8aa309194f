// A source, made ready to be copied into each of its instances.
import { getOrInsert } from '../collections';
import { stableUuid } from '../digest';
import { toUtf8 } from '../document/bytes';
import { parseJson, stringifyExact, withExactNumbers } from '../document/exact-numbers';
import {
  asList,
  asNumbers,
  asObject,
  asString,
  objectsIn,
  sameJson,
  type Json,
  type JsonObject,
} from '../document/json';
import { folderOf } from '../model/files/assets';
import { presentScene } from '../model/formats/present-scene';
import { rebaseLinks } from '../model/links';
import { INSTANCE, instanceMarkOf, markedId, ORIGIN, OVERRIDDEN, PART, PLACE } from '../model/nodes/instances';
import { IDENTITY } from '../model/nodes/transform';
import { sameInBothDialects } from '../model/scene-format/common-dialect';
import { linkedAttributes } from '../model/scene-format/external-content';
import { migrateLegacy } from '../model/scene-format/migrate-legacy';
import { LEAVES_FIRST, NewUuids } from '../model/scene-format/new-uuids';
import { asGroup } from '../model/scene-format/scene-root';
import { readMatrix, TRANSFORM_KEYS } from '../model/scene-format/scene-transform';
import { referencesIn } from '../model/scene-format/shared-tables';
import type { Entry } from './fields';
import { ANY_INSTANCE, partUuid } from './ids';
import { nodesOf, pathOfLink, type Source } from './sources';

/** By the id that an override knows each by: its uuid, with a number where that is repeated or missing. */
export function nodesById(root: JsonObject): Map<string, JsonObject> {
  const [nodes, counts] = [new Map<string, JsonObject>(), new Map<string, number>()];
  for (const node of nodesOf(root)) {
    const stem = asString(node.uuid) || asString(node.name);
    const count = (counts.get(stem) ?? 0) + 1;
    counts.set(stem, count);
    nodes.set(count > 1 || !node.uuid ? `${stem}#${count}` : stem, node);
  }
  return nodes;
}

type Copier = (prefix: string) => Json;

const varies = (value: Json | undefined): boolean =>
  typeof value === 'string' ? value.includes(ANY_INSTANCE) : typeof value === 'object' && value !== null;

/** Several times faster than to parse a text, and the copies share their strings. */
function copierOf(value: Json): Copier {
  if (!varies(value)) return () => value;
  if (typeof value === 'string') {
    const pieces = value.split(ANY_INSTANCE);
    return (prefix) => pieces.join(prefix);
  }
  if (Array.isArray(value)) {
    const items = value.some(varies) && value.map(copierOf);
    return items ? (prefix) => items.map((item) => item(prefix)) : () => value.slice();
  }
  const object = asObject(value);
  const members = Object.keys(object).flatMap((key) =>
    varies(object[key]) ? { key, copy: copierOf(object[key]!) } : [],
  );
  return (prefix) => {
    const result = { ...object };
    for (const { key, copy } of members) result[key] = copy(prefix);
    return result;
  };
}

export class Template {
  /** The entries that all instances share. */
  readonly shared: Entry[];
  /** Makes the top nodes, and the entries that name a node, such as a skeleton. */
  private readonly make: Copier;
  /** The top nodes' text, and where in it each prefix goes. */
  private encoded: { utf8: Uint8Array; places: number[] } | undefined;

  /** @param file From `prepared`, and then expanded. It is used up. */
  constructor(path: string, file: JsonObject) {
    const root = asObject(file.object);
    const uuids = new NewUuids();
    for (const [id, node] of nodesById(root)) {
      uuids.rename(node, partUuid(ANY_INSTANCE, id));
      asPart(node, id);
    }
    const entries = renamedEntries(path, file, uuids);
    const relinked = asObject(uuids.relinked(withExactNumbers(root)));
    const nodes = isBare(relinked, entries) ? objectsIn(relinked.children) : [relinked];
    const used = entriesUsedBy(nodes, entries);
    const isOwn = ({ value }: Entry): boolean => asString(value.uuid).startsWith(ANY_INSTANCE);
    this.shared = used.filter((entry) => !isOwn(entry));
    const content = { nodes, entries: used.filter(isOwn) } as unknown as Json;
    const text = stringifyExact(content);
    // Only the parser keeps the digits of long numbers.
    const isPlain = text === JSON.stringify(content);
    this.make = isPlain
      ? copierOf(JSON.parse(text) as Json)
      : (prefix) => parseJson(text.replaceAll(ANY_INSTANCE, prefix));
  }

  /** New values, with uuids that start with `prefix`. */
  copy(prefix: string): { nodes: JsonObject[]; entries: Entry[] } {
    return this.make(prefix) as unknown as ReturnType<Template['copy']>;
  }

  /** The nodes of `copy` as JSON, at the cost of copying bytes. */
  utf8(prefix: string): Uint8Array {
    if (!this.encoded) {
      const text = stringifyExact(withExactNumbers(this.copy(ANY_INSTANCE).nodes));
      let end = -ANY_INSTANCE.length;
      const ends = text.split(ANY_INSTANCE).map((piece) => (end += ANY_INSTANCE.length + toUtf8(piece).length));
      this.encoded = { utf8: toUtf8(text), places: ends.slice(0, -1) };
    }
    const [copy, bytes] = [new Uint8Array(this.encoded.utf8), toUtf8(prefix)];
    for (const place of this.encoded.places) copy.set(bytes, place);
    return copy;
  }
}

/** A copy of a source that any scene reads alike, whose paths start at the document's folder. */
export function prepared({ file: stored, path }: Source): JsonObject {
  const file = sameInBothDialects(migrateLegacy({ ...stored, object: withExactNumbers(stored.object) }));
  const root = asObject(file.object);
  const folder = folderOf(path);
  // The copy shares its vertices with the source, and with them the links to their files.
  for (const geometry of objectsIn(file.geometries))
    if (linkedAttributes(geometry).length) geometry.data = structuredClone(geometry.data);
  if (folder) rebaseLinks(presentScene(file), (link) => pathOfLink(link, folder));
  // A clip that no node lists belongs to the root.
  const named = referencesIn(root);
  const loose = objectsIn(file.animations).flatMap(({ uuid }) =>
    named.has(asString(uuid)) ? [] : asString(uuid) || [],
  );
  if (loose.length) root.animations = [...asList(root.animations), ...loose];
  asGroup(root);
  return file;
}

function asPart(node: JsonObject, id: string): void {
  if (!asNumbers(node.matrix, 16)) node.matrix = readMatrix(node);
  for (const key of [...TRANSFORM_KEYS, OVERRIDDEN, PLACE]) if (key !== 'matrix' && key in node) delete node[key];
  const mark = instanceMarkOf(node);
  if (mark) node[INSTANCE] = { path: mark.path };
  node[PART] = [markedId(id), ...asList(node[PART])];
}

/** Whether a root only holds its children, so that the instance can stand in its place. */
function isBare(root: JsonObject, entries: ReadonlyMap<string, Entry>): boolean {
  const named = referencesIn([root, ...[...entries.values()].map(({ value }) => value)]);
  return (
    /^(Group|Object3D)$/.test(asString(root.type)) &&
    sameJson(root.matrix, [...IDENTITY]) &&
    root.visible !== false &&
    !named.has(asString(root.uuid)) &&
    ['userData', 'animations', 'threeppAsset', 'threeppRobot'].every((key) => !Object.keys(root[key] ?? {}).length)
  );
}

/** Two files may use one uuid for different entries, so each gets one that follows from its file. */
function renamedEntries(path: string, file: JsonObject, uuids: NewUuids): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const table of LEAVES_FIRST) {
    // Of those that share a uuid, ObjectLoader takes the first material, and the last entry of any other table.
    const listed = objectsIn(file[table]);
    const winners = new Map((table === 'materials' ? listed.reverse() : listed).map((each) => [each.uuid, each]));
    for (const stored of winners.values()) {
      const value = asObject(uuids.relinked(stored));
      // An entry of a nested prefab stays shared with that prefab's other instances.
      if (value[ORIGIN] === undefined || !sameJson(value, stored, Object.is)) {
        const namesNode = table !== 'images' && JSON.stringify({ ...value, data: undefined }).includes(ANY_INSTANCE);
        const seed = [path, table, asString(value.uuid)].join('\0');
        value[ORIGIN] ??= markedId(asString(value.uuid));
        uuids.renameEntry(table, value, namesNode ? partUuid(ANY_INSTANCE, seed) : stableUuid(seed));
      }
      entries.set(asString(value.uuid), { table, value });
    }
  }
  return entries;
}

const knownReferences = new WeakMap<JsonObject, Set<string>>();

/** Directly, or through other entries. An unused clip would play on the document's root. */
export function entriesUsedBy(nodes: Json, entries: Pick<ReadonlyMap<string, Entry>, 'get'>): Entry[] {
  const used: Entry[] = [];
  const named = referencesIn(nodes);
  for (const uuid of named) {
    const entry = entries.get(uuid);
    if (!entry) continue;
    used.push(entry);
    for (const inner of getOrInsert(knownReferences, entry.value, () => referencesIn(entry.value))) named.add(inner);
  }
  return used;
}
