import { joinPath, type AssetSource } from '../../assets';
import { asObject, asString, type JsonObject } from '../../document/json';
import { parseFile } from '../../document/parse';

const PROJECT_FILE = 'editor.project.json';
const LEVELS_SEARCHED = 6;

/** The Bloom project around a world or prefab. */
export interface Project {
  /** From the document's folder. Model paths start here. */
  root: string;
  settings: JsonObject;
}

export async function findProject(assets: AssetSource): Promise<Project> {
  for (let level = 0; level <= LEVELS_SEARCHED; level++) {
    const root = '../'.repeat(level);
    if (await assets.exists(root + PROJECT_FILE))
      return { root, settings: await readObject(assets, root + PROJECT_FILE) };
  }
  // With no project file, the usual layout still says where the root is.
  const isInAssets = (await assets.list('../../assets')).some((name) => name === 'worlds' || name === 'prefabs');
  return { root: isInAssets ? '../../' : '', settings: {} };
}

/** The project's prefabs, by the id inside each file. */
export async function readPrefabs(assets: AssetSource, { root, settings }: Project): Promise<Map<string, JsonObject>> {
  const folder = joinPath(root, asString(settings.prefabsDir) || 'assets/prefabs');
  const names = (await assets.list(folder)).filter((name) => /\.prefab\.json$/i.test(name)).sort();
  const prefabs = await Promise.all(names.map((name) => readObject(assets, joinPath(folder, name))));
  return new Map(prefabs.map((prefab) => [asString(prefab.id), prefab]));
}

/** Empty for a file that cannot be read. What needed it is then reported as missing. */
async function readObject(assets: AssetSource, path: string): Promise<JsonObject> {
  try {
    return asObject(parseFile(await assets.read(path)).value);
  } catch {
    return {};
  }
}
