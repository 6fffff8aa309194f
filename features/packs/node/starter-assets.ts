import path from 'node:path';
import type { AssetSource } from '../../../core/model/files/assets';
import { assetsBeside } from '../../../core/node/disk-assets';
import { MANIFEST } from '../model/lists';
import { leavesFolder, linkOfRef } from '../model/paths';

const STARTER = linkOfRef('starter/');

/** Adds the links into the starter pack, for a front end that has no library of packs. */
export function withStarterPack(assets: AssetSource, dist: string): AssetSource {
  const pack = assetsBeside(path.join(dist, '../media/starter-pack', MANIFEST));
  const fileOf = (link: string): string => link.slice(STARTER.length);
  const isOurs = (link: string): boolean => link.startsWith(STARTER) && !leavesFolder(fileOf(link));
  return {
    ...assets,
    read: (link) => (isOurs(link) ? pack.read(fileOf(link)) : assets.read(link)),
    exists: (link) => (isOurs(link) ? pack.exists(fileOf(link)) : assets.exists(link)),
  };
}
