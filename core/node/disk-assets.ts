import fs from 'node:fs/promises';
import path from 'node:path';
import { guardedAssets, type AssetSource } from '../assets';
import type { Fence } from './fence';

export function assetsBeside(file: string, fence?: Fence): AssetSource {
  const resolve = (relative: string): string => path.resolve(path.dirname(file), relative);
  return guardedAssets({
    isFile: async (relative) => (await fs.stat(resolve(relative))).isFile(),
    async read(relative) {
      await fence?.admit(resolve(relative));
      return fs.readFile(resolve(relative));
    },
    list: (relative) => fs.readdir(resolve(relative)),
  });
}
