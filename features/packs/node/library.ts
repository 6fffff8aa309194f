// Every pack that a user has, from whatever source. Nothing is fetched without a `Transfer`.
import path from 'node:path';
import { unusedName } from '../../../core/collections';
import { toUtf8 } from '../../../core/document/bytes';
import { asList, asObject, asString, isObject, type Json, type JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { findName, stemOf } from '../../../core/model/files/asset-kinds';
import { folderOf, joinPath, normalPath, type AssetSource } from '../../../core/model/files/assets';
import { unpack } from '../model/archive';
import { creditOf, ItemList, MANIFEST, ownFolderOf, packOfList, parseList, readItems } from '../model/lists';
import type { ListedPack, Origin, Pack, PackItem, PackListing } from '../model/pack';
import { isWebAddress, leavesFolder, PACKS_FOLDER } from '../model/paths';
import { Downloads, type Transfer } from './downloads';
import {
  findPacks,
  folderNameIn,
  packsIn,
  sourcesOf,
  type FoundPack,
  type FoundPacks,
  type LibraryOptions,
} from './find-packs';
import { HttpError } from './http-error';
import { Imports } from './imports';
import { PackSource } from './pack-source';

/** A zip lacks files that its manifest lists. The rest of it could be imported. */
export class MissingFilesError extends UserError {}

/** A zip has the id of a pack that the user has. */
export class IdTakenError extends UserError {
  constructor(
    readonly id: string,
    readonly holder: { title: string; origin: Origin },
  ) {
    super(`The pack "${holder.title}" has the id "${id}" already.`);
  }
}

/** The user's answers to a `MissingFilesError` and an `IdTakenError`. */
export interface ImportChoices {
  skipsMissing?: boolean;
  ifTaken?: 'replace' | 'keepBoth';
}

const inPack = ({ pack }: FoundPack, file: string): string => (isWebAddress(file) ? file : joinPath(pack.folder, file));

/** Nothing unless the pack's list has been read already. */
const firstItemOf = ({ list = [], pack }: FoundPack): PackItem | undefined => new ItemList(list, pack).first(1)[0];

export class PackLibrary {
  private readonly downloads: Downloads;
  private readonly imports: Imports;
  private scanned: Promise<FoundPacks> | undefined;

  constructor(private readonly home: LibraryOptions) {
    this.downloads = new Downloads(path.join(home.storage, 'downloads'), home);
    this.imports = new Imports(path.join(home.storage, 'imported'));
  }

  /** Looks at every source afresh. */
  async list(): Promise<PackListing> {
    const { packs, problems } = await (this.scanned = this.scan());
    const titles = [...packs.values()].map(({ pack }) => pack.title);
    const listed = [...packs.values()].map(async ({ pack, source }): Promise<ListedPack> => {
      const isAvailable = pack.list !== undefined && (await source.has(pack.list));
      const isShared = titles.indexOf(pack.title) !== titles.lastIndexOf(pack.title);
      const title = isShared ? `${pack.title} (${pack.id})` : pack.title;
      return { ...pack, title, origin: source.origin, home: source.home, isAvailable };
    });
    const sources = sourcesOf(this.home).map(async (url) => ({
      url,
      isFetched: (await this.downloads.timeOf(url)) > 0,
    }));
    return { packs: await Promise.all(listed), sources: await Promise.all(sources), problems };
  }

  async items(id: string, most = Infinity): Promise<PackItem[]> {
    return (await this.itemsOf(await this.find(id))).first(most);
  }

  /** With what its item.json says. With a transfer, its file and its levels are then on this machine. */
  async item(packId: string, itemId: string, transfer?: Transfer): Promise<{ pack: Pack; item: PackItem }> {
    const found = await this.find(packId);
    const { pack, source } = found;
    const item = (await this.itemsOf(found)).get(itemId);
    if (!item) throw new UserError(`The pack "${pack.title}" no longer has "${itemId}". Refresh Packs.`);
    if (transfer) {
      await source.read(inPack(found, item.file), transfer);
      for (const { file } of item.lods) await this.optional(found, inPack(found, file), transfer);
    }
    const folder = ownFolderOf(item.file);
    const own = folder && (await this.optional(found, inPack(found, `${folder}item.json`), transfer));
    return { pack, item: own ? { ...item, ...creditOf(asObject(parseList(own, `${folder}item.json`)), item) } : item };
  }

  /** An item's thumbnail, or else the pack's cover. A pack without one shows its first item. */
  async picture(packId: string, itemId: string | undefined, transfer?: Transfer): Promise<Uint8Array | undefined> {
    const found = await this.find(packId);
    const item = itemId === undefined ? firstItemOf(found) : (await this.itemsOf(found)).get(itemId);
    const thumbnails = (item?.thumbnails ?? []).map((file) => inPack(found, file));
    const paths = itemId === undefined ? [...found.pack.covers, ...thumbnails] : thumbnails;
    // Local files come first, or a first choice that the server lacks would be requested every time.
    for (const file of paths) if (await found.source.has(file)) return this.optional(found, file, transfer);
    for (const file of transfer ? paths : []) {
      const bytes = await this.optional(found, file, transfer);
      if (bytes) return bytes;
    }
    return undefined;
  }

  async attribution(id: string, transfer?: Transfer): Promise<Uint8Array | undefined> {
    const found = await this.find(id);
    return found.pack.attribution ? this.optional(found, found.pack.attribution, transfer) : undefined;
  }

  /** Fetches an index with its covers, and again those of its lists that are here. */
  async fetchIndex(url: string, transfer: Transfer): Promise<void> {
    if (!isWebAddress(url)) throw new UserError(`"${url}" is not an http or https address.`);
    const bytes = await this.downloads.fetch(url, transfer);
    const source = new PackSource('remote', url, this.downloads);
    const packs = packsIn(parseList(bytes, url), source, url, folderNameIn(url));
    if (!packs.length) throw new UserError(`${url} lists no packs. Check that it is the address of an index.json.`);
    await this.downloads.store(url, bytes);
    this.scanned = undefined;
    for (const found of packs) {
      const { title, covers, list } = found.pack;
      transfer.onProgress?.(title);
      const quiet = { signal: transfer.signal };
      for (const cover of covers) if (await this.optional(found, cover, quiet)) break;
      if (list && (await source.has(list))) await this.itemsOf(found, quiet);
    }
  }

  /** Makes a pack available offline: it fetches the list, or installs the zip. */
  async fetchPack(id: string, transfer: Transfer, choices: ImportChoices = {}): Promise<void> {
    const found = await this.find(id);
    const { zip } = found.pack;
    if (zip) await this.importZip(await found.source.readOnce(zip, transfer), zip, { ...choices, id });
    else await this.itemsOf(found, transfer);
    if (!zip) await this.attribution(id, transfer);
  }

  /** @param options `id` is that of the index row which the zip belongs to. @returns The pack's id. */
  async importZip(zip: Uint8Array, name: string, options: ImportChoices & { id?: string } = {}): Promise<string> {
    try {
      const files = await unpack(zip);
      const manifest = parseList(files.get(MANIFEST)!, MANIFEST);
      const pack = packOfList(manifest, MANIFEST, stemOf(name));
      const items = isObject(manifest) ? readItems(manifest, pack) : [];
      const holds = (file: string): boolean =>
        files.has(file) || Boolean(findName([...files.keys()], file)?.startsWith(folderOf(file)));
      const missing = items.filter(({ file }) => !isWebAddress(file) && !holds(file));
      if (!items.length) throw new UserError(`Its ${MANIFEST} lists no model, image, material or sound.`);
      if (missing.length) {
        const more = missing.length > 1 ? `, and ${missing.length - 1} more` : '';
        const message = `Its ${MANIFEST} lists ${missing[0]!.file}${more}, which it does not hold.`;
        if (missing.length === items.length) throw new UserError(message);
        if (!options.skipsMissing) throw new MissingFilesError(message);
        files.set(MANIFEST, withoutFiles(asObject(manifest), missing));
      }
      const id = await this.idFor(options.id ?? pack.id, options.id !== undefined, options.ifTaken);
      await this.imports.add(id, files, options.ifTaken === 'replace');
      this.scanned = undefined;
      return id;
    } catch (error) {
      if (error instanceof UserError) error.message = `${name} was not imported. ${error.message}`;
      throw error;
    }
  }

  async remove(id: string): Promise<void> {
    await this.imports.remove(id);
    this.scanned = undefined;
  }

  async forgetDownloads(): Promise<void> {
    await this.downloads.forgetAll();
    this.scanned = undefined;
  }

  /**
   * Adds the links that start with `PACKS_FOLDER`.
   * @param fetching Allows downloads under one link alone, so that a model cannot name files elsewhere and have them fetched.
   * Its `warn` is told why a server refused a file that then seems not to exist.
   */
  over(
    assets: AssetSource,
    fetching?: { under: string; transfer: Transfer; warn?(message: string): void },
  ): AssetSource {
    const transferFor = (link: string): Transfer | undefined =>
      fetching && normalPath(link).startsWith(`${normalPath(fetching.under)}/`) ? fetching.transfer : undefined;
    const read = async (link: string): Promise<Uint8Array> => {
      const { source, file } = await this.locate(link.slice(PACKS_FOLDER.length));
      return source.read(file, transferFor(link));
    };
    const exists = async (link: string): Promise<boolean> => {
      const { source, file } = await this.locate(link.slice(PACKS_FOLDER.length));
      return (await source.has(file)) || (transferFor(link) !== undefined && Boolean(await read(link)));
    };
    const asAbsent = (error: unknown): false => {
      if (error instanceof HttpError && error.status !== 404) fetching?.warn?.(error.message);
      return false;
    };
    const isOurs = (link: string): boolean => link.startsWith(PACKS_FOLDER);
    return {
      ...assets,
      read: (link) => (isOurs(link) ? read(link) : assets.read(link)),
      exists: (link) => (isOurs(link) ? exists(link).catch(asAbsent) : assets.exists(link)),
      list: async (link) => (isOurs(link) ? [] : assets.list(link)),
    };
  }

  /** The id to import under. It looks afresh, since another window may have imported a pack. */
  private async idFor(wanted: string, isOfRow: boolean, ifTaken: ImportChoices['ifTaken']): Promise<string> {
    const [{ packs }, imported] = await Promise.all([this.scan(), this.imports.list()]);
    // An import whose manifest cannot be read is in no listing.
    const isTaken = (id: string): boolean => packs.has(id.normalize('NFC')) || imported.some((each) => each.id === id);
    const holder = packs.get(wanted.normalize('NFC'));
    if (!isTaken(wanted) || (isOfRow && holder?.pack.zip)) return wanted;
    if (ifTaken === 'replace') return holder?.pack.id ?? wanted;
    if (ifTaken) return unusedName(wanted, isTaken, '-');
    throw new IdTakenError(wanted, {
      title: holder?.pack.title ?? wanted,
      origin: holder?.source.origin ?? 'imported',
    });
  }

  private async locate(ref: string): Promise<{ source: PackSource; file: string }> {
    // Joining paths may have taken the second slash.
    const url = ref.replace(/^(https?:)\/+/i, '$1//');
    if (isWebAddress(url)) return { source: new PackSource('remote', url, this.downloads), file: url };
    const [id = '', ...steps] = normalPath(ref).split('/');
    if (leavesFolder(steps.join('/'))) throw new UserError(`${ref} leaves its pack's folder.`);
    const found = await this.find(id);
    return { source: found.source, file: inPack(found, steps.join('/')) };
  }

  private optional({ source }: FoundPack, file: string, transfer?: Transfer): Promise<Uint8Array | undefined> {
    return source.read(file, transfer).catch(() => void transfer?.signal?.throwIfAborted());
  }

  private async find(id: string): Promise<FoundPack> {
    const found = (await (this.scanned ??= this.scan())).packs.get(id.normalize('NFC'));
    if (!found) throw new UserError(`The pack "${id}" is not on this machine.`);
    return found;
  }

  private async itemsOf(found: FoundPack, transfer?: Transfer): Promise<ItemList> {
    const { pack, source } = found;
    if (found.items && !transfer) return found.items;
    if (!pack.list) throw new UserError(`Install the pack "${pack.title}" first.`);
    const name = source.urlOf(pack.list) ?? pack.list;
    const parse = (bytes: Uint8Array): Json => {
      const list = parseList(bytes, name);
      if (!new ItemList(list, pack).first(1).length) throw new UserError(`${name} lists nothing that can be used.`);
      return list;
    };
    found.list ??= parseList(await source.read(pack.list, transfer, parse), name);
    return (found.items ??= new ItemList(found.list, pack));
  }

  private scan(): Promise<FoundPacks> {
    return findPacks(this.home, this.downloads, this.imports);
  }
}

function withoutFiles(manifest: JsonObject, missing: readonly PackItem[]): Uint8Array {
  const gone = new Set(missing.map(({ file }) => file));
  const items = asList(manifest.items).filter((row) => !gone.has(normalPath(asString(asObject(row).file))));
  return toUtf8(JSON.stringify({ ...manifest, items }));
}
