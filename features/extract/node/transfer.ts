// What Extract and Embed share: the edit that swaps content for links, or links for content.
import type { Edit } from '../../../core/document/edit';
import type { Json, JsonObject, Path } from '../../../core/document/json';
import type { JsonRecord } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import type { OpenFile } from '../../../core/model/formats/open';
import { STORAGE_KEYS } from '../../../core/model/scene-format/external-content';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { isThreeppFile } from '../../../core/model/scene-format/threepp-numbers';

export interface Transfer {
  /** A value that is undefined is removed. */
  changes: { record: JsonRecord; path: Path; value: Json | undefined }[];
  images: number;
  geometries: number;
  /** What stays where it is, and why. */
  warnings: string[];
}

export const newTransfer = (): Transfer => ({ changes: [], images: 0, geometries: 0, warnings: [] });

export function sceneOf({ format }: OpenFile): SceneFormat {
  if (!(format instanceof SceneFormat))
    throw new UserError(`A ${format.kind} holds no images or vertices of its own. Only a scene does.`);
  return format;
}

/** Gives each face of an image to `move`, and stores the URLs that it returns. */
export async function moveImages(
  format: SceneFormat,
  transfer: Transfer,
  move: (url: string, image: JsonObject) => Promise<string | undefined>,
): Promise<void> {
  for (const record of format.entries('images')) {
    const { url: stored, flipY } = record.value;
    const before = transfer.changes.length;
    for (const [face, url] of [stored].flat().entries()) {
      const value = typeof url === 'string' ? await move(url, record.value) : undefined;
      if (value) transfer.changes.push({ record, path: Array.isArray(stored) ? ['url', face] : ['url'], value });
    }
    if (transfer.changes.length === before) continue;
    transfer.images++;
    // Without this key threepp flips a linked image, and not an embedded one.
    if (flipY === undefined && typeof stored === 'string' && isThreeppFile(format.holder.value))
      transfer.changes.push({ record, path: ['flipY'], value: !stored.startsWith('data:') });
  }
}

/** New keys take the place that `array` or `url` has in three.js's and threepp's files. */
const ATTRIBUTE_KEYS = ['itemSize', 'type', ...STORAGE_KEYS, 'normalized'];

export const applyTransfer = ({ document }: OpenFile, label: string, { changes }: Transfer): Edit =>
  document.edit(label, (draft) => {
    for (const { record, path, value } of changes) {
      if (value === undefined) draft.remove(record, path);
      else draft.set(record, path, value, record.key === 'geometries' ? path.map(() => ATTRIBUTE_KEYS) : []);
    }
  });

/** Such as `2 images and 1 geometry`. Empty if nothing moves. */
export function summaryOf({ images, geometries }: Transfer): string {
  const counted = (count: number, one: string, many: string) => (count ? [`${count} ${count > 1 ? many : one}`] : []);
  return [...counted(images, 'image', 'images'), ...counted(geometries, 'geometry', 'geometries')].join(' and ');
}
