// Looks for packs in every source: the extension, the workspace, the imports and the indexes that have been fetched.
import path from 'node:path';
import type { Json } from '../../../core/document/json';
import { messageOf } from '../../../core/errors';
import { folderOf, type AssetSource } from '../../../core/model/files/assets';
import { assetsBeside } from '../../../core/node/disk-assets';
import { listKindOf, MANIFEST, packOfList, parseList, readIndex, type ItemList } from '../model/lists';
import type { Pack } from '../model/pack';
import { isWebAddress } from '../model/paths';
import type { Downloads, Network } from './downloads';
import type { Imports } from './imports';
import { Shelf } from './shelf';

/** A manifest.json, index.json or default.json, which need not be a pack's. */
export interface WorkspaceList {
  /** As the user knows it, with its folder. */
  path: string;
  folderName: string;
  /** Its paths start at that folder. */
  assets: AssetSource;
}

export interface LibraryHome extends Network {
  /** A folder for imports and downloads. */
  storage: string;
  starterFolder: string;
  workspaceLists(): Promise<WorkspaceList[]>;
  isWorkspaceTrusted(): boolean;
  /** The addresses of remote indexes. */
  sources(): string[];
}

export interface Held {
  pack: Pack;
  shelf: Shelf;
  /** Its list, once that has been parsed, and the items in it. */
  list?: Json;
  items?: ItemList;
}

export interface Stock {
  packs: Map<string, Held>;
  faults: string[];
}

export const sourcesOf = (home: LibraryHome): string[] => [...new Set(home.sources().filter(isWebAddress))];

export async function findPacks(home: LibraryHome, downloads: Downloads, imports: Imports): Promise<Stock> {
  const faults = home
    .sources()
    .flatMap((url) => (isWebAddress(url) ? [] : `The source "${url}" is not an http or https address.`));
  const orFault = (reading: Promise<Held[]>): Promise<Held[]> =>
    reading.catch((error: unknown) => (faults.push(messageOf(error)), []));
  const ofFolder = async (origin: 'starter' | 'imported', folder: string, id: string): Promise<Held[]> => {
    const shelf = new Shelf(origin, '', downloads, assetsBeside(path.join(folder, MANIFEST)));
    const list = parseList(await shelf.read(MANIFEST), `${MANIFEST} of "${id}"`);
    return [{ pack: { ...packOfList(list, MANIFEST, id), id }, shelf, list }];
  };
  const ofWorkspace = async ({ path: shown, folderName, assets }: WorkspaceList): Promise<Held[]> => {
    const shelf = new Shelf('workspace', shown, downloads, assets);
    if (!home.isWorkspaceTrusted()) shelf.refusal = 'The workspace that names it is not trusted.';
    const [name, bytes] = [path.posix.basename(shown), await assets.read(path.posix.basename(shown))];
    // A broken file is only our business if it looks like ours.
    const looksOurs = /"(glTF-Binary|attribution)"|"items"[^]*"file"/.test(
      Buffer.from(bytes).toString('latin1').replaceAll('\0', ''),
    );
    try {
      return packsIn(parseList(bytes, shown), shelf, name, folderName);
    } catch (error) {
      if (looksOurs) throw error;
      return [];
    }
  };
  const ofSource = async (url: string): Promise<Held[]> => {
    const bytes = await downloads.kept(url);
    const name = folderNameIn(url);
    return bytes ? packsIn(parseList(bytes, url), new Shelf('remote', url, downloads), url, name) : [];
  };
  const [imported, lists] = await Promise.all([imports.list(), home.workspaceLists()]);
  // An index knows more of a pack than its list does, and lies nearer the root.
  lists.sort((a, b) => a.path.split('/').length - b.path.split('/').length || a.path.localeCompare(b.path));
  const all = await Promise.all(
    [
      ofFolder('starter', home.starterFolder, 'starter'),
      ...lists.map(ofWorkspace),
      ...imported.map(({ folder, id }) => ofFolder('imported', folder, id)),
      ...sourcesOf(home).map(ofSource),
    ].map(orFault),
  );
  const packs = new Map<string, Held>();
  for (const held of all.flat()) {
    const id = held.pack.id.normalize('NFC');
    if (!packs.has(id) || held.shelf.origin === 'imported') packs.set(id, held);
  }
  return { packs, faults };
}

export const folderNameIn = (url: string): string => path.posix.basename(folderOf(new URL(url).pathname));

/** An index has many, and a manifest or an item list is one. */
export function packsIn(list: Json, shelf: Shelf, file: string, folderName: string): Held[] {
  const kind = listKindOf(list);
  if (kind === 'index') return readIndex(list, shelf.home).map((pack) => ({ pack, shelf }));
  return kind ? [{ pack: packOfList(list, file, folderName), shelf, list }] : [];
}
