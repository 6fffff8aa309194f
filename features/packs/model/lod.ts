// The level files that a pack lists, and the group that a placed item carries in `userData.lod`.
import { asList, asNumber, asObject, asString, type Json, type JsonObject } from '../../../core/document/json';
import { folderOf } from '../../../core/model/files/assets';
import { fallingSizes } from '../../lod/model/group';
import { leavesFolder, refOf } from './paths';

const MAX_LEVEL_FILES = 5;

export interface LevelFile {
  /** From the pack's folder, or a URL. */
  file: string;
  /** Its share of the model's triangles, or 0 if that is not known. */
  ratio: number;
}

/** Finest first. Each file lies beside `model`. */
export function readLevelFiles(lods: Json | undefined, model: string): LevelFile[] {
  return asList(lods)
    .map(asObject)
    .map(({ file, ratio }) => ({ name: asString(file).trim(), ratio: asNumber(ratio, 0) }))
    .filter(({ name }) => name && !name.includes('..') && !leavesFolder(name))
    .map(({ name, ratio }) => ({ file: folderOf(model) + name, ratio: ratio > 0 && ratio <= 1 ? ratio : 0 }))
    .sort((a, b) => b.ratio - a.ratio)
    .slice(0, MAX_LEVEL_FILES);
}

/** Nothing for an item without level files. */
export function lodGroupOf(packId: string, lods: readonly LevelFile[]): JsonObject | undefined {
  if (!lods.length) return undefined;
  const levels = [
    { source: 'self' },
    ...lods.map(({ file, ratio }) => ({ source: 'pack', ref: refOf(packId, file), ...(ratio > 0 && { ratio }) })),
  ];
  const sizes = fallingSizes(levels.map(() => undefined));
  return { mode: 'auto', levels: levels.map(({ source, ...rest }, i) => ({ source, screenSize: sizes[i], ...rest })) };
}
