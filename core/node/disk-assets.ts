import fs from 'node:fs/promises';
import path from 'node:path';
import { guardedAssets, type AssetSource } from '../assets';

export function assetsBeside(file: string): AssetSource {
  const resolve = (relative: string): string => path.resolve(path.dirname(file), relative);
  return guardedAssets({
    isFile: async (relative) => (await fs.stat(resolve(relative))).isFile(),
    read: (relative) => fs.readFile(resolve(relative)),
    list: (relative) => fs.readdir(resolve(relative)),
  });
}
