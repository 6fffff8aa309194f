import { UserError } from '../../../core/errors';
import { fileNameOf, findName } from '../../../core/model/files/asset-kinds';
import { folderOf, type AssetSource } from '../../../core/model/files/assets';
import type { Origin } from '../model/pack';
import { isWebAddress } from '../model/paths';
import type { Downloads, Transfer } from './downloads';

/** Where one index or list is: a folder or, without `assets`, a URL. Its paths start there, or are URLs. */
export class PackSource {
  /** Why nothing may be fetched for it, if that is so. */
  refusal: string | undefined;

  constructor(
    readonly origin: Origin,
    readonly home: string,
    private readonly downloads: Downloads,
    private readonly assets?: AssetSource,
  ) {}

  urlOf(path: string): string | undefined {
    if (isWebAddress(path)) return new URL(path).href;
    const escaped = path.replace(/%(?![\da-f]{2})|%(?=2e)|[?#]/gi, encodeURIComponent);
    return this.assets ? undefined : new URL(`./${escaped}`, this.home).href;
  }

  async has(path: string): Promise<boolean> {
    const url = this.urlOf(path);
    return url ? (await this.downloads.timeOf(url)) > 0 : this.assets!.exists(await this.spellingOf(path));
  }

  /**
   * With a transfer, it fetches what is missing or older than the index.
   * @param accept Throws for bytes that must not be cached.
   */
  async read(path: string, transfer?: Transfer, accept?: (bytes: Uint8Array) => unknown): Promise<Uint8Array> {
    const url = this.urlOf(path);
    if (!url) return this.assets!.read(await this.spellingOf(path));
    const cached = await this.downloads.cached(url);
    const isFresh = async (): Promise<boolean> =>
      (await this.downloads.timeOf(url)) >= (await this.downloads.timeOf(this.home));
    if (cached && (!transfer || (await isFresh()))) return cached;
    if (!transfer) throw new UserError(`${url} has not been downloaded.`);
    try {
      const bytes = await this.readOnce(path, transfer);
      accept?.(bytes);
      await this.downloads.store(url, bytes);
      return bytes;
    } catch (error) {
      // Offline, the older copy still serves.
      if (cached && !transfer.signal?.aborted) return cached;
      throw error;
    }
  }

  /** It does not cache. */
  async readOnce(path: string, transfer: Transfer): Promise<Uint8Array> {
    const url = this.urlOf(path);
    if (url && this.refusal) throw new UserError(`${url} was not fetched. ${this.refusal}`);
    return url ? this.downloads.fetch(url, transfer) : this.assets!.read(await this.spellingOf(path));
  }

  /** A pack that was made on Windows or macOS may spell a file's name in another case. */
  private async spellingOf(path: string): Promise<string> {
    if (await this.assets!.exists(path)) return path;
    const [folder, name] = [folderOf(path), fileNameOf(path)];
    return folder + (findName(await this.assets!.list(folder.slice(0, -1) || '.'), name) ?? name);
  }
}
