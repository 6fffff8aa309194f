import { locateUrl, type AssetSource } from '../../model/files/assets';
import { readDataUri } from '../../model/files/data-uri';

/** What a `url` holds or leads to. Nothing for a file that is missing. */
export async function readUrl(
  url: string,
  assets: AssetSource,
): Promise<{ bytes: Uint8Array; type: string } | undefined> {
  if (url.startsWith('data:')) return readDataUri(url);
  const path = await locateUrl(assets, url);
  return path === undefined ? undefined : { bytes: await assets.read(path), type: '' };
}
