// A world names a prefab by the id inside its file, and the editor reads a whole folder to find it. Over HTTP, the file must be named after the id.
import { asObject, asString, objectsIn, type JsonObject } from '../../core/document/json';
import { parseFile } from '../../core/document/parse';
import { messageOf, UserError } from '../../core/errors';
import { BUILD_THE_LEVEL, normalPath, type AssetSource } from '../../core/model/files/assets';
import { usedBy } from '../../core/model/world-format/prefabs';
import { findProject, linkOf, refIn } from '../../core/model/world-format/project';

/** @returns `assets`, with a listing of the prefabs that the world or prefab uses. */
export async function withPrefabs(
  file: JsonObject,
  assets: AssetSource,
  locate: (link: string) => string,
): Promise<AssetSource> {
  const project = await findProject(assets);
  const [ids, names] = [new Set<string>(), [] as string[]];

  async function find(id: string): Promise<void> {
    if (ids.has(id)) return;
    ids.add(id);
    const name = `${id}.prefab.json`;
    const link = linkOf(project, refIn(project, 'prefabsDir', name));
    const refusal = (why: string): UserError =>
      new UserError(
        `The prefab "${id}" ${why}. HTTP cannot list a folder, so name its file after its id, or ${BUILD_THE_LEVEL}`,
      );
    if (!(await assets.exists(link))) throw refusal(`was not found at ${locate(link)}`);
    const bytes = await assets.read(link);
    let prefab: JsonObject;
    try {
      prefab = asObject(parseFile(bytes).value);
    } catch (error) {
      throw new UserError(`${locate(link)} is broken. ${messageOf(error)}`);
    }
    if (asString(prefab.id) !== id) throw refusal(`is not the one in ${locate(link)}`);
    names.push(name);
    await Promise.all(usedBy(prefab).map(find));
  }

  await Promise.all([...usedBy(file), ...usedBy({ children: objectsIn(file.entities) })].map(find));
  const folder = normalPath(linkOf(project, refIn(project, 'prefabsDir', '')));
  return { ...assets, list: (link) => (normalPath(link) === folder ? Promise.resolve([...names]) : assets.list(link)) };
}
