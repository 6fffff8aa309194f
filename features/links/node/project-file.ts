// The folders that a Bloom project's file names.
import path from 'node:path';
import { asString, isObject } from '../../../core/document/json';
import { JsonDocument } from '../../../core/document/json-document';
import { parseFile } from '../../../core/document/parse';
import { RecordTree } from '../../../core/document/record-tree';
import type { FileAccess } from '../../../core/model/files/assets';
import { isRelativePath } from '../../../core/model/links';
import { projectValue, type ProjectKey } from '../../../core/model/world-format/project';
import { linkBetween } from '../../../core/node/link-between';
import { keyOf, resolveLink, type Moves } from './files';

const FOLDER_KEYS: ProjectKey[] = ['modelsDir', 'prefabsDir', 'worldsDir', 'texturesDir'];

/**
 * The project file with the new places of its folders and its default world. A default folder that moves gets a key.
 * @param file Its path in `before`.
 */
export async function projectFileAfter(moves: Moves, file: string, bytes: Uint8Array, before: FileAccess) {
  const parsed = parseFile(bytes);
  const settings = parsed.value;
  if (!isObject(settings)) return bytes;
  const [root, newRoot] = [path.dirname(file), path.dirname(moves.apply(file))];
  const valueOf = (key: ProjectKey): string => projectValue({ settings }, key);
  const changes = new Map<string, string>();
  const follow = (key: ProjectKey, start: string, newStart: string): void => {
    const target = moves.apply(resolveLink(start, valueOf(key)));
    if (keyOf(target) === keyOf(resolveLink(newStart, valueOf(key)))) return;
    changes.set(key, isRelativePath(valueOf(key)) ? linkBetween(newStart, target) || '.' : target);
  };
  for (const key of FOLDER_KEYS) {
    const names = await before.list(resolveLink(root, valueOf(key))).catch(() => []);
    if (asString(settings[key]) || names.length) follow(key, root, newRoot);
  }
  const worlds = resolveLink(root, valueOf('worldsDir'));
  if (valueOf('defaultWorld'))
    follow('defaultWorld', worlds, resolveLink(newRoot, changes.get('worldsDir') ?? valueOf('worldsDir')));

  const document = new JsonDocument(parsed, new RecordTree(settings, {}));
  document.edit('', (draft) => changes.forEach((value, key) => draft.set(document.tree.root, [key], value)));
  return document.bytes();
}
