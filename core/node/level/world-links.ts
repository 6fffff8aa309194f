// Adds a world's project file, prefabs, models and terrain textures. In a built level, the project's root is the world's folder.
import { toUtf8 } from '../../document/bytes';
import { asString, objectsIn, type JsonObject } from '../../document/json';
import { nodesUnder } from '../../model/nodes/format';
import { isBox } from '../../model/world-format/entities';
import { childrenOf, reachedFrom } from '../../model/world-format/prefabs';
import { findProject, linkOf, PROJECT_FILE, readPrefabs } from '../../model/world-format/project';
import { terrainNodeOf } from '../../model/world-format/terrain';
import { isOldLight } from '../../model/world-format/versions';
import type { Draft } from './draft';
import { stringifyKeepingSigns } from './pack-document';

const PREFABS_FOLDER = '_prefabs';

export async function addWorldLinks(level: Draft): Promise<void> {
  const { format, assets, paths } = level;
  const project = await findProject(assets);
  project.problems.forEach(level.warn);
  const addJson = (link: string, value: JsonObject): void =>
    level.add(link, toUtf8(stringifyKeepingSigns(value)), 'scene');
  addJson(PROJECT_FILE, { prefabsDir: PREFABS_FOLDER, kindColors: project.settings.kindColors });

  const entities = nodesUnder(format)
    .filter((node) => node.kind === 'entity' && !isOldLight(format, node))
    .map(({ value }) => value);
  const all = await readPrefabs(assets, project);
  const placed = new Set(entities.flatMap(({ prefabRef }) => asString(prefabRef) || []));
  const prefabs = [...new Set([...placed].flatMap((id) => [...reachedFrom(id, all).keys()]))].map((id) => all.get(id)!);

  for (const entity of [...entities, ...prefabs.flatMap(childrenOf)]) {
    const ref = asString(entity.modelRef);
    if (!ref) continue;
    const [link, source] = [paths.linkFor(ref, 0), linkOf(project, ref)];
    // A box needs no file, but one that is there is drawn.
    const isDrawn = !asString(entity.prefabRef) && (!isBox(entity) || (await assets.exists(source)));
    if (isDrawn) await level.addModel(link, source);
    entity.modelRef = link;
  }
  for (const [i, prefab] of prefabs.entries()) {
    paths.scrub(prefab, `the prefab "${asString(prefab.id)}"`);
    addJson(`${PREFABS_FOLDER}/${i}.prefab.json`, { ...prefab, $schema: undefined });
  }

  for (const layer of objectsIn(terrainNodeOf(format)?.value.layers)) {
    const ref = asString(layer.textureRef);
    if (!ref) continue;
    const [source, use] = [linkOf(project, ref), { isSrgb: true, isExact: false }];
    layer.textureRef = await level.addImage(await level.read(source), source, use, paths.linkFor(ref, 0));
  }
}
