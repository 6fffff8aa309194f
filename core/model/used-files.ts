import { asString } from '../document/json';
import { locateUrl, type AssetSource } from './files/assets';
import { componentLinks } from './links';
import { nodesUnder, type Format } from './nodes/format';
import { partsIn, reachedFrom } from './world-format/prefabs';
import { findProject, linkOf, readPrefabFiles } from './world-format/project';

/** The files that a document links to, as paths from its folder. Those of a world include its prefabs and their models. */
export async function filesUsedBy(format: Format, assets: AssetSource): Promise<string[]> {
  const own = [...new Set(format.links().map(({ file }) => file))];
  const ofComponents = componentLinks(format).map(({ file }) => file);
  if (format.kind === 'scene')
    return [...ofComponents, ...(await Promise.all(own.map(async (url) => (await locateUrl(assets, url)) ?? url)))];

  const project = await findProject(assets);
  const files = await readPrefabFiles(assets, project);
  const prefabs = new Map([...files].map(([id, { value }]) => [id, value]));
  const placed = new Set(nodesUnder(format).map(({ value }) => asString(value.prefabRef)));
  const ids = new Set([...placed].flatMap((id) => [...reachedFrom(id, prefabs).keys()]));
  const models = partsIn(placed, prefabs).flatMap((one) => asString(one.modelRef) || []);
  return [
    ...ofComponents,
    ...[...own, ...models].map((ref) => linkOf(project, ref)),
    ...[...ids].flatMap((id) => files.get(id)?.link ?? []),
  ];
}
