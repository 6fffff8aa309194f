// Reads indexes, item lists and manifests leniently: a row that cannot be used is left out, and the rest are kept.
import { unusedName } from '../../../core/collections';
import {
  asList,
  asNumber,
  asNumbers,
  asObject,
  asString,
  isObject,
  type Json,
  type JsonObject,
} from '../../../core/document/json';
import { parseFile } from '../../../core/document/parse';
import { UnreadableError } from '../../../core/document/unreadable';
import { messageOf, UserError } from '../../../core/errors';
import type { Credit } from '../../../core/model/credits/provenance';
import { assetKindOf, extensionOf, fileNameOf, stemOf } from '../../../core/model/files/asset-kinds';
import { folderOf, joinPath } from '../../../core/model/files/assets';
import { readBehavior } from '../../behavior/model/behavior';
import { readLevelFiles } from './lod';
import type { ItemKind, Pack, PackItem } from './pack';
import { isWebAddress, leavesFolder, within } from './paths';

export const MANIFEST = 'manifest.json';
export const INDEX = 'index.json';
export const ITEM_LIST = 'default.json';

export const NO_CREDIT: Credit = { license: '', author: '', source: '' };
const THUMBNAILS = ['thumb.webp', 'thumb.png'];
/** The repositories of one owner lie side by side there, each at a tag. */
const ON_JSDELIVR = /^(https:\/\/cdn\.jsdelivr\.net\/gh\/)([^/]+)\//;

export type ListKind = 'index' | 'items' | 'manifest';

const textOf = (value: Json | undefined): string => asString(value).trim();
const addressOf = (value: Json | undefined): string => (isWebAddress(textOf(value)) ? textOf(value) : '');
const countOf = (value: Json | undefined): number | undefined => (asNumber(value, -1) >= 0 ? Number(value) : undefined);
const present = <T>(values: (T | undefined)[]): T[] => [...new Set(values.filter((value) => value !== undefined))];

/** An id is the first step of a ref, so it holds no slash. */
const packIdOf = (name: string): string => name.replace(/[*\\/]/g, ' ').trim();

/** Puts a file's name, and the line if that is known, in front of what `parse` throws. */
export function naming<T>(name: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    const line = error instanceof UnreadableError && error.position?.line;
    throw new UserError(`${name}${line ? `, line ${line}` : ''}: ${messageOf(error)}`);
  }
}

export const parseList = (bytes: Uint8Array, name: string): Json => naming(name, () => parseFile(bytes).value);

/** Tells the kind by its shape, since many other programs also have a manifest.json or an index.json. */
export function listKindOf(value: Json): ListKind | undefined {
  const rows = asList(isObject(value) ? value.items : value).filter(isObject);
  if (isObject(value)) return rows.some(({ file, kind }) => itemKindOf(asString(file), kind)) ? 'manifest' : undefined;
  if (rows.some(({ name, variants }) => name && isObject(variants))) return 'items';
  const namesPack = ({ name, value: list, zip, attribution, id, repo }: JsonObject) =>
    (id && repo) ?? (name && (attribution ?? /\.(json|zip)$/i.test(asString(list ?? zip))));
  return rows.some(namesPack) ? 'index' : undefined;
}

/** @param address Where a fetched index came from. */
export function readIndex(value: Json, address = ''): Pack[] {
  const packs = present(
    asList(value)
      .filter(isObject)
      .map((row) => (row.repo ? repositoryRow(row, address) : indexRow(row))),
  );
  return packs.filter((pack, i) => packs.findIndex(({ id }) => id === pack.id) === i);
}

/** In an index, a leading slash also means its own folder. */
const indexPath = (path: Json | undefined): string | undefined => within('', textOf(path).replace(/^\/(?!\/)/, ''));

function indexRow(row: JsonObject): Pack | undefined {
  const [id, list, zip] = [packIdOf(textOf(row.name)), indexPath(row.value), indexPath(row.zip)];
  if (!id || leavesFolder(id) || !(list ?? zip)) return undefined;
  return {
    id,
    title: textOf(row.title) || id,
    description: textOf(row.description),
    folder: id,
    covers: present([indexPath(row.cover)]),
    attribution: indexPath(row.attribution),
    ...(list ? { list } : { zip }),
    license: textOf(row.license),
    author: textOf(row.copyright),
    source: addressOf(row.source),
  };
}

/** The other shape of index, whose rows name repositories that each have a manifest. */
function repositoryRow(row: JsonObject, address: string): Pack | undefined {
  const [id, repo, tag] = [packIdOf(textOf(row.id)), indexPath(row.repo), textOf(row.tag)];
  if (!id || !repo) return undefined;
  const [, cdn, owner] = (!isWebAddress(repo) && ON_JSDELIVR.exec(address)) || [];
  const folder = cdn ? `${cdn}${repo.includes('/') ? repo : `${owner}/${repo}`}${tag && `@${tag}`}` : repo;
  return {
    ...NO_CREDIT,
    id,
    title: textOf(row.name) || id,
    description: textOf(row.description),
    folder,
    covers: coversIn(folder, row.cover),
    list: joinPath(folder, MANIFEST),
    itemCount: countOf(row.itemCount),
    license: textOf(row.license),
  };
}

function coversIn(folder: string, named: Json | undefined): string[] {
  return present([...asPngToo(textOf(named)), 'cover.webp', 'cover.png'].map((name) => within(folder, name)));
}

const asPngToo = (path: string): string[] => [path, path.replace(/\.webp$/i, '.png')];

/** The pack that a manifest or an item list makes by itself. @param name Of its zip or its folder. */
export function packOfList(value: Json, list: string, name: string): Pack {
  const manifest = asObject(value);
  const id = packIdOf(textOf(manifest.id)) || packIdOf(name) || 'pack';
  return {
    id,
    title: textOf(manifest.name) || id,
    description: textOf(manifest.description),
    folder: '',
    covers: coversIn('', manifest.cover),
    attribution: 'attribution.html',
    list,
    license: textOf(manifest.license),
    author: textOf(manifest.author),
    source: addressOf(manifest.homepage),
  };
}

/** The items of a manifest or of an item list, each with an id of its own. It reads no more rows than it is asked for. */
export class ItemList {
  private readonly byId = new Map<string, PackItem>();
  private readonly rows: Iterator<JsonObject, undefined>;
  private readonly read: (row: JsonObject) => PackItem | undefined;

  constructor(value: Json, pack: Credit) {
    const inherited = isObject(value) ? creditOf({ ...value, source: value.homepage }, pack) : pack;
    const [rows, read] = isObject(value) ? [value.items, manifestItem] : [value, listItem];
    this.rows = asList(rows).filter(isObject).values();
    this.read = (row) => read(row, inherited);
  }

  first(most: number): PackItem[] {
    this.readUntil(() => this.byId.size >= most);
    return [...this.byId.values()].slice(0, most);
  }

  get(id: string): PackItem | undefined {
    this.readUntil(() => this.byId.has(id));
    return this.byId.get(id);
  }

  private readUntil(isEnough: () => boolean): void {
    for (let row; !isEnough() && (row = this.rows.next().value);) {
      const item = this.read(row);
      if (!item) continue;
      const id = unusedName(item.id, (each) => this.byId.has(each), '-');
      this.byId.set(id, { ...item, id });
    }
  }
}

export const readItems = (value: Json, pack: Credit): PackItem[] => new ItemList(value, pack).first(Infinity);

/** What `row` omits comes from `inherited`. */
export function creditOf(row: JsonObject, inherited: Credit): Credit {
  const license = textOf(row.license);
  return {
    license: license && !/^(SPDX-or-)?inherit$/i.test(license) ? license : inherited.license,
    author: textOf(row.author) || inherited.author,
    source: addressOf(row.source) || inherited.source,
  };
}

/** The extension decides, apart from JSON, which may be anything. */
export function itemKindOf(file: string, stated?: Json): ItemKind | undefined {
  if (extensionOf(file) === 'vrm') return 'object';
  if (extensionOf(file) === 'json')
    return stated === 'material' || /[./]material\.json$/i.test(`/${file}`) ? 'material' : undefined;
  const kinds: Record<string, ItemKind> = { model: 'object', image: 'texture', sound: 'audio' };
  return kinds[assetKindOf(file) ?? ''];
}

function sharedPartsOf(row: JsonObject, file: string, inherited: Credit) {
  const behavior = readBehavior(row.behavior);
  const [width, height, depth] = (asNumbers(row.size, 3) ?? []) as (number | undefined)[];
  const standing = depth === undefined ? undefined : [-width! / 2, 0, -depth / 2, width! / 2, height!, depth / 2];
  return {
    ...creditOf(row, inherited),
    file,
    tags: present(asList(row.tags).map((tag) => textOf(tag) || undefined)),
    lods: readLevelFiles(row.lods, file),
    behavior,
    isAnimated: row.animated === true || behavior !== undefined,
    box: asNumbers(row.box, 6)?.slice(0, 6) ?? standing,
    triangles: countOf(row.tris),
    // `size` is a byte count in a manifest, and three lengths in an item list.
    bytes: countOf(row.bytes) ?? countOf(row.size),
  };
}

function listItem(row: JsonObject, inherited: Credit): PackItem | undefined {
  const [id, screenshot] = [textOf(row.name), textOf(row.screenshot)];
  const file = within(`${id}/glTF-Binary`, textOf(asObject(row.variants)['glTF-Binary']));
  if (!id || leavesFolder(id) || !file) return undefined;
  const pictures = isWebAddress(screenshot) ? [screenshot] : [screenshot, ...THUMBNAILS];
  const thumbnails = present(pictures.map((name) => within(id, name)));
  return { id, name: textOf(row.label) || id, kind: 'object', thumbnails, ...sharedPartsOf(row, file, inherited) };
}

function manifestItem(row: JsonObject, inherited: Credit): PackItem | undefined {
  const file = within('', asString(row.file));
  const kind = file && itemKindOf(file, row.kind);
  if (!file || !kind) return undefined;
  const folder = ownFolderOf(file);
  const beside = folder ? THUMBNAILS.map((name) => folder + name) : [];
  const thumbnails = present([...asPngToo(textOf(row.thumb)), ...beside].map((path) => within('', path)));
  const id = textOf(row.id) || (folder ? fileNameOf(folder.slice(0, -1)) : stemOf(file));
  return { id, name: textOf(row.name) || id, kind, thumbnails, ...sharedPartsOf(row, file, inherited) };
}

/** `assets/ID/`, where a pack gives each item a folder, for its thumbnail and its item.json. */
export const ownFolderOf = (file: string): string | undefined =>
  /^assets\/[^/]+\/[^/]+$/i.test(file) ? folderOf(file) : undefined;
