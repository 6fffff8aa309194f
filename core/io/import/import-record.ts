// What an import stores, so that a re-import can tell the user's changes from the file's.
import { getOrInsert, unusedName } from '../../collections';
import { asList, asObject, asString, objectsIn, type Json, type JsonObject } from '../../document/json';
import { IMPORT_PART, IMPORT_RECORD } from '../../model/scene-format/import-marks';
import type { Table } from '../../model/scene-format/shared-tables';
import type { ImportOptions } from './document-readers';
import {
  clipDigest,
  digestsText,
  Fingerprints,
  shortDigest,
  USER_DATA,
  type Digests,
  type FindEntry,
} from './fingerprints';

export const RECORD_VERSION = 1;
/** The id of the model's own group. */
export const ROOT = 'root';
export const SOURCE_ENTRY = 'assetSource';

export type Choices = Pick<ImportOptions, 'scene' | 'variant'>;

export interface ModelPart {
  id: string;
  node: JsonObject;
  parent?: ModelPart;
}

/** Parents first. Each has a new id, which follows from the file, so that two branches make the same. */
export function partsOf(object: JsonObject): ModelPart[] {
  const parts = new Map<string, ModelPart>();
  const add = (node: JsonObject, parent?: ModelPart): void => {
    // The letter keeps an id from being a number, which would lose its place among an object's keys.
    const wanted = parent ? `p${shortDigest(asString(object.uuid) + asString(node.uuid))}` : ROOT;
    const part = { id: unusedName(wanted, (id) => parts.has(id)), node, parent };
    parts.set(part.id, part);
    for (const child of objectsIn(node.children)) add(child, part);
  };
  add(object);
  return [...parts.values()];
}

export function entryFinder(content: JsonObject): FindEntry {
  const tables = new Map<Table, Map<Json | undefined, JsonObject>>();
  const indexed = (table: Table) => new Map(objectsIn(content[table]).map((entry) => [entry.uuid, entry]));
  return (table, uuid) => getOrInsert(tables, table, () => indexed(table)).get(uuid);
}

/** The clips that a node lists, by a digest of their names. */
export function clipsOf(node: JsonObject, find: FindEntry): Map<string, JsonObject> {
  const clips = new Map<string, JsonObject>();
  for (const clip of asList(node.animations).flatMap<JsonObject>((uuid) => find('animations', uuid) ?? []))
    clips.set(
      unusedName(`c${shortDigest(asString(clip.name))}`, (key) => clips.has(key)),
      clip,
    );
  return clips;
}

/** The digests of a whole model. */
export interface Snapshot {
  parts: ReadonlyMap<string, Digests>;
  entries: ReadonlyMap<string, Digests>;
  clips: Digests;
}

/** Of the model's own group, only userData can come from the file. */
export const isFromFile = (field: string): boolean => field.startsWith(USER_DATA) && field !== USER_DATA + SOURCE_ENTRY;

export function snapshotOf(parts: readonly ModelPart[], find: FindEntry): Snapshot {
  const prints = new Fingerprints(
    find,
    parts.map(({ id, node }) => [asString(node.uuid), id]),
  );
  const digestsOf = ({ node, parent }: ModelPart): Digests => {
    const own = [...prints.ofNode(node)];
    return new Map(parent ? [['parent', parent.id], ...own] : own.filter(([field]) => isFromFile(field)));
  };
  return {
    parts: new Map(parts.map((part) => [part.id, digestsOf(part)])),
    entries: prints.entries,
    clips: new Map([...clipsOf(parts[0]!.node, find)].map(([key, clip]) => [key, clipDigest(clip)])),
  };
}

export function recordOf({ parts, entries, clips }: Snapshot, { scene, variant }: Choices): JsonObject {
  const texts = (all: Snapshot['parts']) => Object.fromEntries([...all].map(([id, each]) => [id, digestsText(each)]));
  return {
    version: RECORD_VERSION,
    ...(scene !== undefined && { scene }),
    ...(variant !== undefined && { variant }),
    parts: texts(parts),
    ...(entries.size > 0 && { entries: texts(entries) }),
    ...(clips.size > 0 && { clips: Object.fromEntries(clips) }),
  };
}

/** Gives a node these keys, before its children. */
function putMarks(node: JsonObject, marks: JsonObject): void {
  const { children } = node;
  // A scene that is imported as a model may hold imported models, whose parts now belong to this one.
  for (const key of [IMPORT_PART, IMPORT_RECORD, 'children']) Reflect.deleteProperty(node, key);
  Object.assign(node, marks, children && { children });
}

/** Makes an import ready for a re-import, in place. @param link Absent for a file that the scene cannot name. */
export function recordImport(content: JsonObject, link: string | undefined, choices: Choices): void {
  const object = asObject(content.object);
  const parts = partsOf(object);
  const record = recordOf(snapshotOf(parts, entryFinder(content)), choices);
  if (link) object.userData = { ...asObject(object.userData), [SOURCE_ENTRY]: link };
  for (const { id, node } of parts) putMarks(node, id === ROOT ? { [IMPORT_RECORD]: record } : { [IMPORT_PART]: id });
}
