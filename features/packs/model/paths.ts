import { joinPath, leavesFolder, normalPath } from '../../../core/model/files/assets';

export { leavesFolder };

/** The prefix of an asset path that names a pack's file by its ref. Reading one never downloads. */
export const PACKS_FOLDER = '(packs)/';

export const isWebAddress = (path: string): boolean => /^https?:\/\/[^\s/]/i.test(path) && URL.canParse(path);

/** A URL as it is, and a path from `folder`. Nothing for a path that is empty or leaves that folder. */
export function within(folder: string, path: string): string | undefined {
  if (isWebAddress(path)) return path;
  return path && !leavesFolder(path) ? joinPath(folder, normalPath(path)) : undefined;
}

/** How a document names a pack's file: `PACK/path`, or a URL. */
export const refOf = (packId: string, path: string): string => (isWebAddress(path) ? path : `${packId}/${path}`);

export const linkOfRef = (ref: string): string => PACKS_FOLDER + ref;
