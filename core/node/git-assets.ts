import path from 'node:path';
import { withArchives } from '../archive/archive-assets';
import { getOrInsert } from '../collections';
import { guardedAssets, type AssetSource } from '../model/files/assets';
import type { Repository } from './git';
import { recentArchive } from './recent-archives';

/**
 * The files that a document links to, as they are in a version of its repository.
 * @param untracked For a file that git does not track at all, such as an ignored model.
 */
export function assetsInVersion(
  repository: Repository,
  version: string,
  file: string,
  untracked: AssetSource,
): AssetSource {
  const nameOf = (link: string): string => repository.nameOf(path.resolve(file, '..', link));
  const blobs = new Map<string, Promise<string | undefined>>();
  const blobOf = (link: string) => getOrInsert(blobs, link, () => repository.blobOf(version, nameOf(link)));
  const isUntracked = async (link: string): Promise<boolean> =>
    !(await repository.blobOf('', nameOf(link))) && untracked.exists(link);
  const files = guardedAssets({
    folder: path.dirname(file),
    isFile: async (link) => Boolean(await blobOf(link)) || isUntracked(link),
    async read(link) {
      const blob = await blobOf(link);
      return blob ? repository.readBlob(blob, nameOf(link)) : untracked.read(link);
    },
    async list(link) {
      const names = await repository.ask(
        'ls-tree',
        '-z',
        '--name-only',
        '--end-of-options',
        `${version || 'HEAD'}:${nameOf(link)}`,
      );
      return [...new Set([...(names?.split('\0').filter(Boolean) ?? []), ...(await untracked.list(link))])];
    },
  });
  return withArchives(files, {
    async open(link) {
      const version = (await blobOf(link)) ?? path.resolve(file, '..', link);
      return recentArchive(version, () => files.read(link));
    },
  });
}
