import { asString } from '../../document/json';
import { fileNameOf } from '../files/asset-kinds';
import type { AssetSource } from '../files/assets';
import { idFrom } from '../world-format/entities';
import { findProject, readPrefabFiles } from '../world-format/project';
import { openFile, stemOfDocument } from './open';

/**
 * A world or prefab that is saved under another name. A name or id that only repeated the old file's name takes the
 * new one. A prefab's id always does, or its instances could find the copy in its place.
 * @param assets Those of the new file.
 */
export async function withFileName(bytes: Uint8Array, oldName: string, newName: string, assets: AssetSource) {
  const [before, after] = [stemOfDocument(oldName), stemOfDocument(newName)];
  if (!after || before === after) return bytes;
  const { document, format } = openFile(bytes);
  const { root } = format;
  const isPrefab = format.kind === 'prefab';
  const prefabs = isPrefab ? await readPrefabFiles(assets, await findProject(assets)) : undefined;
  const isTaken = (id: string): boolean => fileNameOf(prefabs?.get(id)?.link ?? newName) !== newName;
  let id = idFrom(after);
  for (let n = 2; isTaken(id); n++) id = `${idFrom(after)}_${n}`;
  document.edit('', (draft) => {
    if (root.value.name === before) draft.set(root, ['name'], after);
    if (isPrefab || asString(root.value.id) === idFrom(before)) draft.set(root, ['id'], id);
  });
  return document.bytes();
}
