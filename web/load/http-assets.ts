import { getOrInsert } from '../../core/collections';
import { UserError } from '../../core/errors';
import { BUILD_THE_LEVEL, guardedAssets, percentDecoded, type AssetSource } from '../../core/model/files/assets';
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
  const folder = percentDecoded(new URL(base).pathname.replace(/\/[^/]*$/, '')) || '/';
  const isFile = (link: string): Promise<boolean> => read(link).then(() => true);
  /** The picture and Play each ask for a model. */
  const models = new Map<string, Promise<Uint8Array>>();
  const assets: AssetSource = {
    ...guardedAssets({ folder, isFile, read, list: () => Promise.resolve([]) }),
    isUnlisted: true,
    list(link) {
      const place = urlOfLink(link, base);
      const error = new UserError(`${base} needs a list of ${place}, which HTTP cannot give, so ${BUILD_THE_LEVEL}`);
      onError(error);
      return Promise.reject(error);
    },
    readModel: (link) =>
      getOrInsert(models, link, async () => (await import('./import-model')).importModel(link, assets)),
  };
  return assets;
}
