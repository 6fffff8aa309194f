// Puts each instance's source in its place, with its overrides applied.
import { getOrInsert } from '../collections';
import { asList, asObject, asString, objectsIn, type Json, type JsonObject } from '../document/json';
import { MAX_NODE_DEPTH, tooDeep } from '../document/limits';
import { messageOf, UserError } from '../errors';
import type { AssetSource } from '../model/files/assets';
import { kindOf } from '../model/formats/kind';
import { presentFile } from '../model/formats/open';
import type { Format } from '../model/nodes/format';
import { INSTANCE, NODE_MARKS, prefabLinkOf } from '../model/nodes/instances';
import { copyOfValue } from './copy';
import type { Entry } from './fields';
import { instantiate } from './instantiate';
import { linksIn, sceneIn, Sources, type Source } from './sources';
import { prefixOf } from './ids';
import { prepared, Template } from './template';
import { expandWorld } from './world-instances';

/** What a link leads to: a template, or why there is none. `model` is a file that is missing or no scene. */
export type Resolved = Template | { error: string } | 'unread' | 'model';

/** A template outlasts a reading of the files, as long as those that it was made from are the same. */
const templates = new WeakMap<Source, { nested: Resolved[]; resolved: Resolved }>();
const known = new WeakMap<Sources, Map<string, Resolved>>();

export function resolveLink(sources: Sources, link: string): Resolved {
  return getOrInsert(
    getOrInsert(known, sources, () => new Map()),
    link,
    () => {
      const [source, size] = [sources.get(link), sources.sizeOf(link)];
      if (!source) return sources.isRead(link) ? 'model' : 'unread';
      if (typeof size === 'string') return { error: size };
      const nested = [...new Set(source.links.map(({ path }) => path))].map((path) => resolveLink(sources, path));
      const old = templates.get(source);
      if (old?.nested.every((each, i) => each === nested[i])) return old.resolved;
      const resolved = templateOf(sources, source);
      templates.set(source, { nested, resolved });
      return resolved;
    },
  );
}

function templateOf(sources: Sources, source: Source): Resolved {
  try {
    return new Template(source.path, expandInPlace(prepared(source), sources));
  } catch (error) {
    if (error instanceof UserError) return { error: `${source.path}: ${messageOf(error)}` };
    throw error;
  }
}

/** As `resolveLink`, within the limits on a whole document. @param depth That of the node that has the link. */
export function resolveWithin(sources: Sources, link: string, depth: number, tooMany: string | undefined): Resolved {
  const size = sources.sizeOf(link);
  if (typeof size === 'string' || !size.nodes) return resolveLink(sources, link);
  if (tooMany) return { error: tooMany };
  return depth + size.depth > MAX_NODE_DEPTH ? { error: tooDeep().message } : resolveLink(sources, link);
}

/** What expanding needs to know of each stored node that has a link, and what it reports back. */
export interface Expansion {
  resolve(node: JsonObject, depth: number): Resolved;
  /** Unique in the document. */
  idOf(node: JsonObject): string;
  bring(node: JsonObject, entries: readonly Entry[]): void;
}

/** Changes `node` and all below it, and keeps each stored node's object. */
export function expandUnder(node: JsonObject, expansion: Expansion, depth = 1): void {
  for (const key of NODE_MARKS) if (key in node) delete node[key];
  const path = prefabLinkOf(node);
  const resolved = path ? expansion.resolve(node, depth) : 'model';
  const prefix = resolved instanceof Template ? prefixOf(expansion.idOf(node)) : '';
  if (node.children !== undefined)
    for (const child of objectsIn(node.children)) expandUnder(child, expansion, depth + 1);
  if (resolved === 'model') return;
  const link = asObject(node.threeppAsset);
  delete node.threeppAsset;
  if (resolved instanceof Template) expansion.bring(node, instantiate(node, link, resolved, prefix));
  else node[INSTANCE] = { path, link, ...(resolved !== 'unread' && resolved) };
}

/** @throws UserError for an instance that cannot be expanded. */
function expandInPlace(file: JsonObject, sources: Sources): JsonObject {
  const tooMany = sources.whyTooMany(linksIn(file));
  const counts = new Map<string, number>();
  const lists = new Set<readonly Entry[]>();
  expandUnder(asObject(file.object), {
    resolve(node, depth) {
      const resolved = resolveWithin(sources, prefabLinkOf(node), depth, tooMany);
      if (typeof resolved === 'object' && 'error' in resolved) throw new UserError(resolved.error);
      return resolved;
    },
    idOf({ uuid }) {
      const count = (counts.get(asString(uuid)) ?? 0) + 1;
      counts.set(asString(uuid), count);
      return instanceId(asString(uuid), count);
    },
    bring: (_, entries) => lists.add(entries),
  });
  return withEntries(file, entriesIn(lists).values());
}

/** Real files repeat or omit their ids. */
export const instanceId = (uuid: string, count: number): string => (count > 1 ? `${uuid}#${count}` : uuid);

export function entriesIn(lists: Iterable<readonly Entry[]>): Map<string, Entry> {
  const entries = new Map<string, Entry>();
  for (const list of new Set(lists)) for (const entry of list) entries.set(asString(entry.value.uuid), entry);
  return entries;
}

/** Gives `file` new tables, with copies of the entries at their ends. */
export function withEntries(file: JsonObject, entries: Iterable<Entry>): JsonObject {
  const tables = new Map<string, Json[]>();
  for (const { table, value } of entries)
    getOrInsert(tables, table, () => (file[table] = [...asList(file[table])])).push(structuredClone(value));
  return file;
}

/**
 * For whatever only reads a document. One without instances is returned as it is, and any other shares its own entries with `file`.
 * @throws UserError for a cycle, or an expansion past the limits.
 */
export async function expandFile(file: JsonObject, assets: AssetSource): Promise<JsonObject> {
  if (kindOf(file) !== 'scene') return expandWorld(file, assets);
  const links = linksIn(file);
  if (!links.length) return file;
  const sources = await new Sources().including(links, assets);
  const scene = sceneIn(file);
  const expanded = expandInPlace({ ...scene, object: copyOfValue(asObject(scene.object)) }, sources);
  return scene === file ? expanded : { ...file, scene: expanded };
}

/** As `expandFile`. A format with instances gives a new one, with other handles. */
export async function expandFormat(format: Format, assets: AssetSource): Promise<Format> {
  const file = await expandFile(format.tree.root.value, assets);
  return file === format.tree.root.value ? format : presentFile(file);
}
