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
import { PackSource } from './pack-source';

/** A manifest.json, index.json or default.json, which need not be a pack's. */
export interface WorkspaceList {
  /** As the user knows it, with its folder. */
  path: string;
  folderName: string;
  /** Its paths start at that folder. */
  assets: AssetSource;
}

export interface LibraryOptions extends Network {
  /** A folder for imports and downloads. */
  storage: string;
  starterFolder: string;
  workspaceLists(): Promise<WorkspaceList[]>;
  isWorkspaceTrusted(): boolean;
  /** The addresses of remote indexes. */
  sources(): string[];
}

export interface FoundPack {
  pack: Pack;
  source: PackSource;
  /** Its list, once that has been parsed, and the items in it. */
  list?: Json;
  items?: ItemList;
}

export interface FoundPacks {
  packs: Map<string, FoundPack>;
  problems: string[];
}

export const sourcesOf = (home: LibraryOptions): string[] => [...new Set(home.sources().filter(isWebAddress))];

export async function findPacks(home: LibraryOptions, downloads: Downloads, imports: Imports): Promise<FoundPacks> {
  const problems = home
    .sources()
    .flatMap((url) => (isWebAddress(url) ? [] : `The source "${url}" is not an http or https address.`));
  const orError = (reading: Promise<FoundPack[]>): Promise<FoundPack[]> =>
    reading.catch((error: unknown) => (problems.push(messageOf(error)), []));
  const ofFolder = async (origin: 'starter' | 'imported', folder: string, id: string): Promise<FoundPack[]> => {
    const source = new PackSource(origin, '', downloads, assetsBeside(path.join(folder, MANIFEST)));
    const list = parseList(await source.read(MANIFEST), `${MANIFEST} of "${id}"`);
    return [{ pack: { ...packOfList(list, MANIFEST, id), id }, source, list }];
  };
  const ofWorkspace = async ({ path: shown, folderName, assets }: WorkspaceList): Promise<FoundPack[]> => {
    const source = new PackSource('workspace', shown, downloads, assets);
    if (!home.isWorkspaceTrusted()) source.refusal = 'The workspace that names it is not trusted.';
    const [name, bytes] = [path.posix.basename(shown), await assets.read(path.posix.basename(shown))];
    // A file that cannot be parsed is reported only if it looks like a pack's list.
    const looksOurs = /"(glTF-Binary|attribution)"|"items"[^]*"file"/.test(
      Buffer.from(bytes).toString('latin1').replaceAll('\0', ''),
    );
    try {
      return packsIn(parseList(bytes, shown), source, name, folderName);
    } catch (error) {
      if (looksOurs) throw error;
      return [];
    }
  };
  const ofSource = async (url: string): Promise<FoundPack[]> => {
    const bytes = await downloads.cached(url);
    const name = folderNameIn(url);
    return bytes ? packsIn(parseList(bytes, url), new PackSource('remote', url, downloads), url, name) : [];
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
    ].map(orError),
  );
  const packs = new Map<string, FoundPack>();
  for (const found of all.flat()) {
    const id = found.pack.id.normalize('NFC');
    if (!packs.has(id) || found.source.origin === 'imported') packs.set(id, found);
  }
  return { packs, problems };
}

export const folderNameIn = (url: string): string => path.posix.basename(folderOf(new URL(url).pathname));

/** An index has many, and a manifest or an item list is one. */
export function packsIn(list: Json, source: PackSource, file: string, folderName: string): FoundPack[] {
  const kind = listKindOf(list);
  if (kind === 'index') return readIndex(list, source.home).map((pack) => ({ pack, source }));
  return kind ? [{ pack: packOfList(list, file, folderName), source, list }] : [];
}
