// Expands the arguments of `scenewright check` into files.
import fs from 'node:fs/promises';
import path from 'node:path';
import { glob, isDynamicPattern } from 'tinyglobby';
import { isArchiveName } from '../core/archive/names';
import { isObject, type Json } from '../core/document/json';
import { parseFile } from '../core/document/parse';
import { UnreadableError } from '../core/document/unreadable';
import { kindOf } from '../core/model/formats/kind';
import { DOCUMENT_KEYS, SCENE_NAME } from '../core/model/formats/open';
import { FILE_CHECKERS } from '../kit/cli/extension-points';

const SEARCH = { ignore: ['**/node_modules/**'], caseSensitiveMatch: false, expandDirectories: false };

/** The files for one argument. It may be a glob pattern, which Windows shells do not expand. */
export async function filesFor(given: string): Promise<string[]> {
  const stats = await statOf(given);
  if (stats?.isDirectory()) return search(given, '**/*.{json,tpz}');
  if (stats) return [given];
  // Existing folders stay out of the pattern, where a name such as "Copy (2)" would be glob syntax.
  let folder = path.dirname(given);
  while (folder !== path.dirname(folder) && !(await statOf(folder))?.isDirectory()) folder = path.dirname(folder);
  const pattern = path.relative(folder, given).split(path.sep).join('/');
  return isDynamicPattern(pattern) ? search(folder, pattern) : [given];
}

const statOf = (file: string) => fs.stat(file).catch(() => undefined);

async function search(folder: string, pattern: string): Promise<string[]> {
  const files = (await glob(pattern, { ...SEARCH, cwd: folder })).map((file) => path.join(folder, file));
  const own = [];
  for (const file of files.sort()) if (await isOwn(file)) own.push(file);
  return own;
}

/** Skips other programs' JSON. A file that cannot be parsed, as after a merge, is judged by its name and keys. */
async function isOwn(file: string): Promise<boolean> {
  const isClaimed = (json?: Json): boolean => FILE_CHECKERS.all.some(({ owns }) => owns(file, json));
  if (SCENE_NAME.test(file) || isArchiveName(file) || /\.(world|prefab)\.json$/i.test(file)) return true;
  if (!/\.json$/i.test(file)) return isClaimed();
  const bytes = await fs.readFile(file).catch(() => undefined);
  if (!bytes) return true;
  try {
    const { value } = parseFile(bytes);
    return Boolean(isObject(value) && kindOf(value)) || isClaimed(value);
  } catch (error) {
    if (error instanceof UnreadableError) return isClaimed() || DOCUMENT_KEYS.some((key) => bytes.includes(key));
    throw error;
  }
}
