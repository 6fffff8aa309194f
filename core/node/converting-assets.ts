import { toUtf8 } from '../document/bytes';
import { stringifyExact } from '../document/exact-numbers';
import type { AssetSource } from '../model/files/assets';
import { importModel } from './converter';

/** Lets whoever reads through `assets` draw a linked model of any format that can be imported. */
export function withModelConverter(assets: AssetSource, dist: string): AssetSource {
  return {
    ...assets,
    readModel: async (path) =>
      toUtf8(stringifyExact((await importModel(path, { assets, dist, purpose: 'link' })).content)),
  };
}
