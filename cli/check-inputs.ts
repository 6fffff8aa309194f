// The files that the words of `scenewright check` stand for.
import fs from 'node:fs/promises';
import path from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { parseFile, UnreadableError } from '../core/document/parse';
import { isObject } from '../core/document/json';
import { kindOf, SCENE_NAME } from '../core/formats/open';
import { INDEX, ITEM_LIST, listKindOf, MANIFEST } from '../core/packs/lists';

const SEARCH = { ignore: ['**/node_modules/**'], caseSensitiveMatch: false, expandDirectories: false };
const OWN_KEYS = ['"uuid"', '"schemaVersion"', '"modelRef"'];

/** Nothing, for a folder or a pattern that has no file of ours. A shell that expands no patterns passes them as they are. */
export async function filesFor(given: string): Promise<string[]> {
  const stats = await fs.stat(given).catch(() => undefined);
  if (stats?.isDirectory()) return ownAmong((await glob('**/*.json', { ...SEARCH, cwd: given })).map(within(given)));
  const pattern = given.split(path.sep).join('/');
  if (stats || !isDynamicPattern(pattern)) return [given];
  const matches = await glob(pattern, { ...SEARCH, absolute: path.isAbsolute(given) });
  return ownAmong(matches.map((file) => path.normalize(file)));
}

const within = (folder: string) => (file: string) => path.join(folder, file);

async function ownAmong(files: string[]): Promise<string[]> {
  const own = [];
  for (const file of files.sort()) if (await isOwn(file)) own.push(file);
  return own;
}

/** Other programs' JSON lies beside ours. One that cannot be parsed, as after a merge, counts if its name or keys say so. */
async function isOwn(file: string): Promise<boolean> {
  if (SCENE_NAME.test(file) || /\.((world|prefab)\.json|zip)$/i.test(file)) return true;
  if (!/\.json$/i.test(file)) return false;
  const isListName = [MANIFEST, INDEX, ITEM_LIST].includes(path.basename(file).toLowerCase());
  const bytes = await fs.readFile(file).catch(() => undefined);
  if (!bytes) return true;
  try {
    const { value } = parseFile(bytes);
    return Boolean((isObject(value) && kindOf(value)) || (isListName && listKindOf(value)));
  } catch (error) {
    if (error instanceof UnreadableError) return isListName || OWN_KEYS.some((key) => bytes.includes(key));
    throw error;
  }
}
