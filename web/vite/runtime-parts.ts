// Which of the library's large files a build can leave out.
import fs from 'node:fs/promises';
import path from 'node:path';
import { DIST } from '../../kit/cli/command';
import type { RuntimePart } from './types';

/** How the names of each part's files start, in dist/packed and dist/web. */
const NAMES: Record<RuntimePart, RegExp> = {
  physics: /^physx/,
  rapier: /^rapier/,
  python: /^(pyodide|python|threepp)/,
  importers: /^importer/,
};

export const RUNTIME_PARTS = Object.keys(NAMES) as RuntimePart[];

export const RUNTIME_HINT =
  'A build with scenewright/vite holds only what its imported levels need. For a level that is loaded by URL, give the plugin { runtime: "all" }.';

export function partOf(file: string): RuntimePart | undefined {
  if (path.relative(DIST, path.resolve(file, '../..'))) return undefined;
  return RUNTIME_PARTS.find((part) => NAMES[part].test(path.basename(file)));
}

/** Any JSON file that reads like a scene, a world or a built level counts, since `loadScene` takes any name. */
export async function holdsLevel(folder: string): Promise<boolean> {
  const names = await fs.readdir(folder, { recursive: true }).catch(() => []);
  for (const name of names.filter((each) => /\.json$/i.test(each))) {
    if (/(^|[./\\])(scene|world|prefab)\.json$/i.test(name)) return true;
    const bytes = await fs.readFile(path.join(folder, name)).catch(() => undefined);
    if (['"scenewrightLevel"', '"geometries"', '"entities"'].some((key) => bytes?.includes(key))) return true;
  }
  return false;
}
