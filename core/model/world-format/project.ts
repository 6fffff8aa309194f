import { asObject, asString, isObject, type Json, type JsonObject } from '../../document/json';
import { parseFile } from '../../document/parse';
import { UnreadableError } from '../../document/unreadable';
import { messageOf } from '../../errors';
import { isRemotePath, joinPath, type AssetSource } from '../files/assets';
import { threeNumbers } from './entities';

export const PROJECT_FILE = 'editor.project.json';
/** The images that Bloom takes for a terrain layer. */
export const LAYER_IMAGE = /\.(png|jpe?g)$/i;
const LEVELS_SEARCHED = 12;
const USUAL_FOLDERS = /[\\/]assets[\\/](worlds|prefabs)$/i;

const DEFAULTS = {
  name: 'Untitled Project',
  gameId: '',
  modelsDir: 'assets/models',
  prefabsDir: 'assets/prefabs',
  worldsDir: 'assets/worlds',
  texturesDir: 'assets/textures',
  defaultWorld: '',
  playCommand: '',
};
export type ProjectKey = keyof typeof DEFAULTS;

/** The Bloom project around a world or prefab. */
export interface Project {
  /** From the document's folder. Model paths start here. */
  root: string;
  settings: JsonObject;
  /** Whether there is a project file. A lone world has none. */
  hasFile: boolean;
  /** What is wrong with the project file. Each bad value is ignored. */
  problems: string[];
}

/** Prefabs by the id inside each file. */
export type Prefabs = ReadonlyMap<string, JsonObject>;

/** The nearest folder, from the document's upward, in which `path` leads to a file. */
export async function folderWith(assets: AssetSource, path: string): Promise<string | undefined> {
  for (let level = 0; level <= LEVELS_SEARCHED; level++)
    if (await assets.exists('../'.repeat(level) + path)) return '../'.repeat(level);
  return undefined;
}

export async function findProject(assets: AssetSource): Promise<Project> {
  const root = await folderWith(assets, PROJECT_FILE);
  if (root !== undefined) return { root, hasFile: true, ...(await readSettings(assets, root)) };
  // By the document's own path alone, so that no file or folder made elsewhere can move its root.
  const isInAssets = USUAL_FOLDERS.test(await assets.folder());
  return { root: isInAssets ? '../../' : '', settings: {}, hasFile: false, problems: [] };
}

/** An empty string means the default. */
export const projectValue = ({ settings }: Pick<Project, 'settings'>, key: ProjectKey): string =>
  asString(settings[key]) || DEFAULTS[key];

/** A modelRef, a textureRef or one of the project's folders, as a path from the document's folder. */
export const linkOf = ({ root }: Project, ref: string): string => (isRemotePath(ref) ? ref : joinPath(root, ref));

/** The ref of a file that lies directly in one of the project's folders. */
export function refIn(project: Project, key: ProjectKey, name: string): string {
  const folder = projectValue(project, key).replaceAll('\\', '/').replace(/\/+$/, '');
  return folder === '.' ? name : joinPath(folder, name);
}

/** The files directly in one of the project's folders, as refs from its root. */
export async function refsIn(assets: AssetSource, project: Project, key: ProjectKey, name: RegExp): Promise<string[]> {
  const names = await assets.list(linkOf(project, refIn(project, key, '').replace(/\/$/, '') || '.'));
  const listed = names.filter((each) => name.test(each) && each[0] !== '.');
  return listed.sort().map((each) => refIn(project, key, each));
}

/** Bloom's editor looks a modelRef up in its listing of `modelsDir`, which has no subfolders and is case-sensitive. */
export const isListedModel = (project: Project, ref: string): boolean =>
  /\.(glb|gltf)$/.test(ref) && ref === refIn(project, 'modelsDir', ref.replace(/^.*\//s, ''));

/** Each with its path from the document's folder. Of two with one id the later counts, and a broken one is left out. */
export async function readPrefabFiles(assets: AssetSource, project: Project) {
  const links = (await refsIn(assets, project, 'prefabsDir', /\.prefab\.json$/i)).map((ref) => linkOf(project, ref));
  const read = async (link: string) => ({ link, value: asObject(await readJson(assets, link).catch(() => null)) });
  const files = (await Promise.all(links.map(read))).filter(({ value }) => asString(value.id));
  return new Map(files.map((file) => [asString(file.value.id), file]));
}

export async function readPrefabs(assets: AssetSource, project: Project): Promise<Map<string, JsonObject>> {
  return new Map([...(await readPrefabFiles(assets, project))].map(([id, { value }]) => [id, value]));
}

async function readJson(assets: AssetSource, path: string): Promise<Json> {
  return parseFile(await assets.read(path)).value;
}

async function readSettings(assets: AssetSource, root: string): Promise<Pick<Project, 'settings' | 'problems'>> {
  const unusable = (why: string) => ({ settings: {}, problems: [`${PROJECT_FILE} is ignored. ${why}`] });
  try {
    const settings = await readJson(assets, root + PROJECT_FILE);
    return isObject(settings) ? { settings, problems: problemsOf(settings) } : unusable('It must hold a JSON object.');
  } catch (error) {
    const line = error instanceof UnreadableError && error.position?.line;
    return unusable(`${line ? `Line ${line}: ` : ''}${messageOf(error)}`);
  }
}

function problemsOf(settings: JsonObject): string[] {
  const { kindColors = null } = settings;
  const ignored = (key: string, form: string): string => `${key} in ${PROJECT_FILE} is ignored. It must be ${form}.`;
  return [
    ...Object.keys(DEFAULTS)
      .filter((key) => typeof (settings[key] ?? '') !== 'string')
      .map((key) => ignored(key, 'text')),
    ...(kindColors === null || isObject(kindColors) ? [] : [ignored('kindColors', 'an object')]),
    ...Object.entries(asObject(kindColors))
      .filter(([, color]) => !threeNumbers(color))
      .map(([kind]) => ignored(`kindColors.${kind}`, 'three numbers from 0 to 255, such as "255, 160, 0"')),
  ];
}
