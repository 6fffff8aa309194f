// What a project offers to place. Listing it reads no model.
import { asString, type JsonObject } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { extensionOf, fileNameOf, stemOf } from '../../../core/model/files/asset-kinds';
import type { AssetSource } from '../../../core/model/files/assets';
import { anglesOf, withoutNoise, type Pose, type Vec3 } from '../../../core/model/nodes/transform';
import { BOX_MODEL, BOX_REF, newEntity, type Source } from '../../../core/model/world-format/entities';
import {
  findProject,
  isListedModel,
  linkOf,
  readPrefabFiles,
  refsIn,
  type Project,
} from '../../../core/model/world-format/project';
import { WORLD_EULER_ORDER } from '../../../core/model/world-format/world-transform';

export const PREFAB_CATEGORY = 'Prefabs';

export interface CatalogItem {
  name: string;
  category: string;
  source: Source;
  /** Its file, from the document's folder. The box has none. */
  link?: string;
}

const BOX_ITEM: CatalogItem = { name: 'Box', category: 'other', source: { modelRef: BOX_REF } };

export const refOf = ({ source }: CatalogItem): string => ('modelRef' in source ? source.modelRef : source.prefabRef);

export function modelItem(project: Project, modelRef: string): CatalogItem {
  const name = stemOf(modelRef);
  const category = /^([^_]+)_/.exec(name)?.[1] ?? 'other';
  return { name, category, source: { modelRef }, link: linkOf(project, modelRef) };
}

/** A world with neither a project file nor the usual folders most likely has its models beside it. */
const isBare = ({ hasFile, root }: Project): boolean => !hasFile && !root;

/** Whether a model can be used where it is, and needs no copy in `modelsDir`. */
export const isInPlace = (project: Project, modelRef: string): boolean =>
  isListedModel(project, modelRef) || (isBare(project) && /^[^/]*\.(glb|gltf)$/.test(modelRef));

export function requireBloomModel(link: string): void {
  if (!/^(glb|gltf)$/.test(extensionOf(link)))
    throw new UserError(
      `Bloom loads only .glb and .gltf models. Convert ${fileNameOf(link)} with "scenewright import".`,
    );
}

export async function readCatalog(assets: AssetSource): Promise<{ project: Project; items: CatalogItem[] }> {
  const project = await findProject(assets);
  const layouts = isBare(project) ? [project, { ...project, settings: { modelsDir: '.' } }] : [project];
  const refs = await Promise.all(layouts.map((each) => refsIn(assets, each, 'modelsDir', /\.(glb|gltf)$/i)));
  const models = refs.flat().flatMap((ref) => (ref.endsWith(BOX_MODEL) ? [] : modelItem(project, ref)));
  const prefabs = [...(await readPrefabFiles(assets, project))].map(([prefabRef, { link, value }]) => ({
    name: asString(value.name) || prefabRef,
    category: PREFAB_CATEGORY,
    source: { prefabRef },
    link,
  }));
  return { project, items: [...prefabs, ...models, BOX_ITEM] };
}

/** A small world with the item standing at each pose. */
export function contentFor({ source, link }: CatalogItem, poses: readonly Pose[]): JsonObject {
  const rounded = (numbers: number[]) => numbers.map((value) => Number(value.toFixed(3)) + 0) as Vec3;
  const entities = poses.map(({ position, quaternion, scale }) => {
    const rotation = anglesOf(quaternion, WORLD_EULER_ORDER).map(withoutNoise) as Vec3;
    // A box is centred on its position, and would be magenta without a tint.
    const lifted = link ? position : position.with(1, position[1] + scale[1] / 2);
    const entity = newEntity(source, { position: rounded(lifted), rotation, scale });
    return link ? entity : { ...entity, tint: [0.8, 0.8, 0.8, 1] };
  });
  return { schemaVersion: 2, environment: {}, entities };
}
