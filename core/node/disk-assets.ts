import fs from 'node:fs/promises';
import path from 'node:path';
import type { Archive } from '../archive/archive';
import { withArchives, type ArchiveAssets, type OwnArchive } from '../archive/archive-assets';
import { isZip } from '../archive/names';
import { guardedAssets, type WritableAssets } from '../model/files/assets';
import { writeAtomically } from './atomic-write';
import type { PathAllowlist } from './path-allowlist';
import { readWholeFile } from './read-file';
import { recentArchive } from './recent-archives';

export function assetsBeside(file: string, allowlist?: PathAllowlist): ArchiveAssets {
  const resolve = (relative: string): string => path.resolve(path.dirname(file), relative.replaceAll('\\', '/'));
  const admit = async (relative: string): Promise<void> => allowlist?.admit(resolve(relative));
  const files = guardedAssets({
    folder: resolve('.'),
    isFile: async (relative) => (await fs.stat(resolve(relative))).isFile(),
    read: (relative) => admit(relative).then(() => readWholeFile(resolve(relative))),
    list: (relative) => fs.readdir(resolve(relative)),
  });
  let own: Promise<OwnArchive | undefined> | undefined;
  // A damaged archive is reported when it is opened.
  const ownArchive = () => (own ??= ownArchiveAt(file).catch(() => undefined));
  return withArchives(files, { ownArchive, open: (link) => archiveAt(resolve(link)), admit });
}

async function archiveAt(file: string): Promise<Archive> {
  const { ino, size, mtimeMs, ctimeMs } = await fs.stat(file);
  return recentArchive([path.resolve(file), ino, size, mtimeMs, ctimeMs].join(), () => readWholeFile(file));
}

async function ownArchiveAt(file: string): Promise<OwnArchive | undefined> {
  // Opening a pipe might never end.
  if (!(await fs.stat(file)).isFile()) return undefined;
  const handle = await fs.open(file);
  const { buffer } = await handle.read(new Uint8Array(4), 0, 4, 0).finally(() => handle.close());
  return isZip(buffer) ? { name: path.basename(file), archive: await archiveAt(file) } : undefined;
}

export function writableAssetsBeside(file: string): WritableAssets & ArchiveAssets {
  return {
    ...assetsBeside(file),
    async write(relative, bytes) {
      const target = path.resolve(path.dirname(file), relative);
      await fs.mkdir(path.dirname(target), { recursive: true });
      await writeAtomically(target, bytes);
    },
  };
}
