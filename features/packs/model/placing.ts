// Turns a pack's model into what an `insert` intent takes.
import { asList, asObject, asString, type JsonObject } from '../../../core/document/json';
import { compose, withoutNoise, type Pose } from '../../../core/model/nodes/transform';
import type { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { animation } from '../../animation/model/component';
import { storedBehavior } from '../../behavior/model/behavior';
import { contentFor } from '../../world/model/catalog';
import { lodGroupOf } from './lod';
import type { ModelFacts } from './model-facts';
import { packRefOf, type Pack, type PackItem } from './pack';

/** Their uuids are hashes of their content, so an entry whose uuid the scene has need not be inserted again. */
const BULKY_TABLES = ['geometries', 'images', 'animations'] as const;

/** The row's behavior wins over the model's own. @param model As the importer gives it, if it has been imported. */
export function userDataOf(pack: Pack, item: PackItem, facts?: ModelFacts, model?: JsonObject): JsonObject {
  const behavior = item.behavior ?? facts?.behavior;
  const lod = lodGroupOf(pack.id, item.lods);
  const hasClips = (facts?.clips ?? asList(model?.animations)).length > 0;
  return {
    // Left to itself, a node with clips plays its first in a loop.
    ...(hasClips && animation.setField(() => undefined, 'autoplay', false)),
    ...(behavior && { behavior: storedBehavior(behavior) }),
    ...(lod && { lod }),
    packRef: packRefOf(pack, item),
  };
}

/** @param model As the importer gives it. */
export function sceneCopies(
  scene: SceneFormat,
  model: JsonObject,
  name: string,
  userData: JsonObject,
  poses: readonly Pose[],
): JsonObject[] {
  const { children, ...root } = asObject(model.object);
  const own = { ...asObject(root.userData) };
  delete own.behavior;
  // A clip finds its node by name, and would take the root for a part that is called the same.
  const isShared = JSON.stringify(children ?? []).includes(`"name":${JSON.stringify(name)}`);
  const lacking = BULKY_TABLES.map((table) => {
    const held = new Set(scene.entries(table).map(({ value }) => value.uuid));
    return [table, asList(model[table]).filter((entry) => !held.has(asString(asObject(entry).uuid)))] as const;
  });
  const named = { ...root, name: isShared ? `${name} 1` : name, userData: { ...own, ...userData } };
  return poses.map((pose, i) => {
    const position = pose.position.map((value) => Number(value.toFixed(3)) + 0) as Pose['position'];
    const matrix = compose({ ...pose, position }).map(withoutNoise);
    const object = { ...named, matrix, children };
    return { ...model, ...Object.fromEntries(lacking.map(([table, entries]) => [table, i ? [] : entries])), object };
  });
}

export function worldCopies(modelRef: string, name: string, userData: JsonObject, poses: readonly Pose[]): JsonObject {
  const content = contentFor({ name, category: '', source: { modelRef }, link: modelRef }, poses);
  return { ...content, entities: asList(content.entities).map((entity) => ({ ...asObject(entity), name, userData })) };
}
