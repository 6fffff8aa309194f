// A pack as the editor sees it, whichever kind of list it was read from.
import type { JsonObject } from '../../../core/document/json';
import type { Credit } from '../../../core/model/credits/provenance';
import type { Behavior } from '../../behavior/model/behavior';
import type { LevelFile } from './lod';
import { refOf } from './paths';

export type ItemKind = 'object' | 'texture' | 'audio' | 'material';
export type Origin = 'starter' | 'workspace' | 'imported' | 'remote';

/** Its paths start at the pack's folder, or are URLs. */
export interface PackItem extends Credit {
  id: string;
  name: string;
  kind: ItemKind;
  file: string;
  /** The pictures to try, in order. */
  thumbnails: string[];
  tags: string[];
  lods: LevelFile[];
  behavior?: Behavior;
  isAnimated: boolean;
  /** The lowest corner and then the highest, in meters. */
  box?: number[];
  triangles?: number;
  bytes?: number;
}

/** Its paths start at the folder of the index or manifest that names it, or are URLs. */
export interface Pack extends Credit {
  id: string;
  title: string;
  description: string;
  folder: string;
  covers: string[];
  /** An HTML file. */
  attribution?: string;
  /** The item list or the manifest. A pack has this or `zip`. */
  list?: string;
  /** It has no items until this is installed. */
  zip?: string;
  itemCount?: number;
}

export interface ListedPack extends Pack {
  origin: Origin;
  /** The address of its index, or the path of its list in the workspace. */
  home: string;
  /** Whether its items can be listed without the network. */
  isAvailable: boolean;
}

/** All the packs that the user has. */
export interface PackListing {
  packs: ListedPack[];
  /** The remote indexes of the settings. */
  sources: { url: string; isFetched: boolean }[];
  /** Lists that could not be read. */
  problems: string[];
}

export const PUBLIC_INDEX = 'https://cdn.jsdelivr.net/gh/theprototype-app/packs@format-1/index.json';

const LICENSES = new Map([
  ['CC0-1.0', 'CC0 1.0 (public domain)'],
  ['CC-BY-4.0', 'Creative Commons Attribution 4.0'],
  ['CC-BY-SA-4.0', 'Creative Commons Attribution-ShareAlike 4.0'],
  ['CC-BY-NC-4.0', 'Creative Commons Attribution-NonCommercial 4.0'],
  ['MIT', 'MIT License'],
  ['Apache-2.0', 'Apache License 2.0'],
]);

export const licenseLabel = (id: string): string => LICENSES.get(id) ?? (id || 'No license stated');

export function packRefOf(pack: Pack, { id, file, name, license, author, source }: PackItem): JsonObject {
  const names = { pack: pack.id, item: id, path: refOf(pack.id, file), packTitle: pack.title, title: name };
  return Object.fromEntries(Object.entries({ ...names, license, author, source }).filter(([, text]) => text));
}
