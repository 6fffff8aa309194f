import fs from 'node:fs/promises';
import path from 'node:path';
import { guardedAssets, type AssetSource, type WritableAssets } from '../model/files/assets';
import { writeAtomically } from './atomic-write';
import type { PathAllowlist } from './path-allowlist';
import { readWholeFile } from './read-file';

export function assetsBeside(file: string, allowlist?: PathAllowlist): AssetSource {
  const resolve = (relative: string): string => path.resolve(path.dirname(file), relative);
  return guardedAssets({
    folder: resolve('.'),
    isFile: async (relative) => (await fs.stat(resolve(relative))).isFile(),
    async read(relative) {
      await allowlist?.admit(resolve(relative));
      return readWholeFile(resolve(relative));
    },
    list: (relative) => fs.readdir(resolve(relative)),
  });
}

export function writableAssetsBeside(file: string): WritableAssets {
  return {
    ...assetsBeside(file),
    async write(relative, bytes) {
      const target = path.resolve(path.dirname(file), relative);
      await fs.mkdir(path.dirname(target), { recursive: true });
      await writeAtomically(target, bytes);
    },
  };
}
