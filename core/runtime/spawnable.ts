// A request cannot wait for a file, so the prefabs that scripts may spawn are read before the run. A build does it ahead of time.
import { getOrInsert } from '../collections';
import { decodeFile } from '../document/encoding';
import { asList, asObject, asString, memberOf, objectsIn, type JsonObject } from '../document/json';
import { script } from '../model/components/script';
import { folderOf, type AssetSource } from '../model/files/assets';
import { kindOf } from '../model/formats/kind';
import { SCENE_NAME } from '../model/formats/open';
import { referencesIn, TABLES } from '../model/scene-format/shared-tables';
import { scriptsUnder } from '../prefabs/scripts';
import { pathOfLink, sceneIn } from '../prefabs/sources';
import { stringsIn } from './python/imports';

/** Alive at one time. */
export const MAX_SPAWNED_NODES = 20_000;

/** The key under which a built level has its `spawnableIn`. */
export const SPAWNABLE = 'spawnable';

/** Where a script's path may lead: from the prefab that the script is in, or else from the document. */
export const candidatesFor = (path: string, prefab = ''): string[] => [
  ...new Set([pathOfLink(path, folderOf(prefab)), pathOfLink(path)]),
];

/**
 * A scene file with one expanded instance of each prefab whose path a script spells out, or nothing if there are none.
 * @param file Expanded.
 */
export async function spawnableIn(file: JsonObject, assets: AssetSource): Promise<JsonObject | undefined> {
  if (kindOf(file) !== 'scene') return undefined;
  const [found, texts] = [new Set<string>(), new Map<string, Promise<string>>()];
  const looked = new Map<string, Promise<boolean>>();
  const read = (path: string) =>
    getOrInsert(texts, path, () =>
      assets.read(path).then(
        (bytes) => decodeFile(bytes).text,
        () => '',
      ),
    );
  async function search(top: JsonObject): Promise<void> {
    for (const [{ userData }, prefab] of scriptsUnder(top)) {
      const entries = (key: string) => memberOf(userData, key);
      const link = script.linkedFile(entries);
      const text = link ? await read(link) : script.inlineSource(entries);
      if (!text.includes('spawn')) continue;
      for (const named of [...stringsIn(text), ...script.storedFields(entries).values()].filter((each) =>
        SCENE_NAME.test(each),
      ))
        for (const path of candidatesFor(named, prefab))
          if (await getOrInsert(looked, path, () => assets.exists(path))) {
            found.add(path);
            break;
          }
    }
  }

  let library: JsonObject | undefined;
  await search(asObject(sceneIn(file).object));
  // A prefab's own scripts may spawn others.
  for (let count = 0; count < found.size;) {
    count = found.size;
    const [{ expandFile }, { instanceContent }] = await Promise.all([
      import('../prefabs/expand'),
      import('../prefabs/new-instance'),
    ]);
    const children = [...found].map((path) => ({
      ...asObject(instanceContent(path).object),
      uuid: `${SPAWNABLE} ${path}`,
    }));
    library = await expandFile({ object: { uuid: SPAWNABLE, type: 'Group', children } }, assets);
    await search(asObject(library.object));
  }
  return library;
}

/** Puts the prefabs under the root for the time of a build, so that their files are shipped as any node's are. */
export function withSpawnable(file: JsonObject, library: JsonObject | undefined): JsonObject {
  if (!library) return file;
  const scene = { ...sceneIn(file) };
  for (const table of TABLES) {
    const known = new Set(objectsIn(scene[table]).map(({ uuid }) => uuid));
    scene[table] = [...asList(scene[table]), ...objectsIn(library[table]).filter(({ uuid }) => !known.has(uuid))];
  }
  const root = asObject(scene.object);
  scene.object = {
    ...root,
    children: [
      ...asList(root.children),
      {
        ...asObject(library.object),
        [SPAWNABLE]: asList(library.animations).map((clip) => asString(memberOf(clip, 'uuid'))),
      },
    ],
  };
  return file === sceneIn(file) ? scene : { ...file, scene };
}

/** Takes them out again, in place. Their clips go with them, since a clip that no node lists would play on the root. */
export function setSpawnableAside(file: JsonObject): void {
  const scene = sceneIn(file);
  const children = asList(asObject(scene.object).children);
  if (memberOf(children.at(-1), SPAWNABLE) === undefined) return;
  const { [SPAWNABLE]: clips, ...object } = asObject(children.pop());
  const stillUsed = referencesIn(scene.object);
  const isTheirs = ({ uuid }: JsonObject): boolean => asList(clips).includes(uuid!) && !stillUsed.has(asString(uuid));
  file[SPAWNABLE] = { animations: objectsIn(scene.animations).filter(isTheirs), object };
  scene.animations = objectsIn(scene.animations).filter((clip) => !isTheirs(clip));
}
