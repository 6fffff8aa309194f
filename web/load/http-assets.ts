import { guardedAssets, percentDecoded, type AssetSource } from '../../core/model/files/assets';
import { NotFoundError, type Downloads } from './downloads';

/** A link is a file's path, so its `#`, `?` and `%` are part of a name. */
export const urlOfLink = (link: string, base: string): string =>
  new URL(link.split(/[\\/]/).map(encodeURIComponent).join('/'), base).href;

/**
 * The files beside a document on a web server.
 * @param onError Takes a failure that is not a missing file, since an asset source reports the two alike.
 */
export function httpAssets(base: string, downloads: Downloads, onError: (error: unknown) => void): AssetSource {
  const read = (link: string): Promise<Uint8Array> =>
    downloads.get(urlOfLink(link, base)).catch((error: unknown) => {
      if (!(error instanceof NotFoundError)) onError(error);
      throw error;
    });
  return guardedAssets({
    folder: percentDecoded(new URL(base).pathname.replace(/[^/]*$/, '')),
    isFile: (link) => read(link).then(() => true),
    read,
    list: () => Promise.resolve([]),
  });
}
