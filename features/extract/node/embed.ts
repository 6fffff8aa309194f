import { valueAt } from '../../../core/document/json';
import { messageOf, UserError } from '../../../core/errors';
import { withLinkedArrays } from '../../../core/io/import/linked-arrays';
import { locateUrl, type AssetSource } from '../../../core/model/files/assets';
import { dataUriOf } from '../../../core/model/files/data-uri';
import { imageTypeOf, isHdrPath } from '../../../core/model/files/image-file';
import type { OpenFile } from '../../../core/model/formats/open';
import { linkedAttributes, STORAGE_KEYS } from '../../../core/model/scene-format/external-content';
import { moveImages, newTransfer, sceneOf, type Transfer } from './transfer';

/** Reads the files that the scene's images and geometries link to, and leaves the document as it is. */
export async function embed(file: OpenFile, assets: AssetSource): Promise<Transfer> {
  const [format, transfer] = [sceneOf(file), newTransfer()];
  const read = async (url: string): Promise<Uint8Array> => assets.read((await locateUrl(assets, url)) ?? url);
  const keepLink = (error: unknown): undefined => {
    if (!(error instanceof UserError)) throw error;
    transfer.warnings.push(`${messageOf(error)} The link stays.`);
  };
  const embedImage = async (url: string): Promise<string> => {
    if (isHdrPath(url)) throw new UserError(`${url} would lose its range as an embedded image.`);
    const bytes = await read(url);
    const type = imageTypeOf(bytes);
    if (!type || type === 'image/ktx2') throw new UserError(`${url} is not an image that browsers show.`);
    return dataUriOf({ bytes, type });
  };
  await moveImages(format, transfer, async (url) =>
    !url || url.startsWith('data:') ? undefined : embedImage(url).catch(keepLink),
  );
  for (const record of format.entries('geometries')) {
    const linked = linkedAttributes(record.value);
    const whole = linked.length ? await withLinkedArrays(record.value, read).catch(keepLink) : undefined;
    if (!whole) continue;
    for (const { path } of linked)
      for (const key of STORAGE_KEYS)
        transfer.changes.push({ record, path: [...path, key], value: valueAt(whole, [...path, key]) });
    transfer.geometries++;
  }
  return transfer;
}
