// What a world implies about its entities, and an export must spell out.
import type { AnimationClip, Object3D } from 'three';
import { defineFeature } from '../../core/facet';
import { WORLD_TO_SCENE } from '../../core/io/export/export-scene';
import type { Output } from '../../core/io/export/output';
import { isExcused, makesBodies } from '../../core/model/components/bodies';
import { entriesOf } from '../../core/model/components/component';
import { physics } from '../../core/model/components/physics';
import { script } from '../../core/model/components/script';
import type { Node } from '../../core/model/nodes/format';
import { loaderName } from '../../core/model/scene-format/track-names';
import { PARTS } from '../../core/model/world-format/overrides';
import { isInsideBody, isInsideScripted, isScenery } from '../../core/model/world-format/scenery';
import { animatedModelsOf } from '../../core/scene/clips';
import type { SceneGraph } from '../../core/scene/scene-graph';
import { animation } from '../animation/model/component';
import { devicesInModels, devicesOf } from '../behavior/model/devices';

/** In a world things are solid unless they say otherwise, and in a scene only Physics stops a body. */
function spellOutSolidity(graph: SceneGraph, node: Node, output: Output): void {
  const object = graph.objectOf(node.handle)!;
  const entries = entriesOf(graph.format, node);
  if (graph.format.kind !== 'world' || node === graph.format.root || !hasMesh(object)) return;
  if (physics.isOn(entries) || makesBodies(entries) || isExcused(entries)) return;
  // An instance's parts speak for themselves, unless they are the shape of its body.
  if (node.value[PARTS] || isInsideBody(node)) return;
  if (!isScenery(node)) return addUserData(object, { collider: 'none' });

  const devices = devicesOf(graph, node);
  const own = devices.find(({ root }) => root === object)?.behavior;
  if (own?.follows || own?.type === 'door') return;
  const hasWorkingParts = devices.some(
    ({ behavior }) => behavior.follows || behavior.type === 'door' || behavior.trigger === 'knock',
  );
  if (script.isOn(entries) || isInsideScripted(node)) {
    if (!hasWorkingParts) return addUserData(object, { physics: 'body=kinematic;shape=trimesh' });
    const loss =
      'A body that a script moves has one shape, which would hold a door or a bell still, so these get no Physics';
    return output.lose(loss, graph.format.nameOf(node));
  }
  // Physics beside a behavior would take the place of its moving parts' colliders.
  for (const holder of own && hasWorkingParts ? object.children.filter(hasMesh) : [object])
    addUserData(holder, { physics: 'body=static' });
}

/** An entity plays the clips of its first model. In a scene each node plays its own, and starts unless told not to. */
function spellOutClips(graph: SceneGraph, node: Node): void {
  const object = graph.objectOf(node.handle)!;
  const models = animatedModelsOf(graph, node).filter((model) => model !== object);
  const [first] = models;
  if (!first) return;
  const entries = entriesOf(graph.format, node);
  if (entries('behavior') !== undefined) for (const model of models) delete model.userData.behavior;
  const devices = new Set(devicesInModels(graph, node).map(({ root }) => root));
  const isDirected = entries('behavior') !== undefined || animation.isOn(entries) || script.isOn(entries);
  // A prefab's doors each keep their own clips and behavior.
  if (devices.size ? !node.value.prefabRef : isDirected) {
    [object.animations, first.animations] = [first.animations.map((clip) => retargeted(object, first, clip)), []];
    if (devices.size) addUserData(object, { behavior: first.userData.behavior });
    delete first.userData.behavior;
  }
  for (const model of devices.size ? models : models.slice(1))
    if (!devices.has(model)) addUserData(model, { animation: 'autoplay=0' });
}

/** A track that names a part "Door" would move an entity of that name, so it is retargeted to the part's uuid. */
function retargeted(entity: Object3D, model: Object3D, clip: AnimationClip): AnimationClip {
  const name = loaderName(entity.name);
  const namesake = name && model.getObjectByName(name);
  if (!namesake) return clip;
  const copy = clip.clone();
  for (const track of copy.tracks)
    if (track.name.startsWith(`${name}.`)) track.name = namesake.uuid + track.name.slice(name.length);
  return copy;
}

const hasMesh = (object: Object3D): boolean => Boolean(object.getObjectByProperty('isMesh', true));

function addUserData(object: Object3D, entries: Record<string, unknown>): void {
  object.userData = { ...object.userData, ...entries };
}

export default defineFeature(WORLD_TO_SCENE.of([spellOutClips, spellOutSolidity]));
