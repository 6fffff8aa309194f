// Finds the objects of a scene graph that have a behavior, and which of their parts move.
import type { AnimationClip, Object3D } from 'three';
import type { Json } from '../../../core/document/json';
import type { Node } from '../../../core/model/nodes/format';
import { nestedEntryOf } from '../../../core/model/nodes/nested-entries';
import { isInsideOneWith } from '../../../core/model/world-format/scenery';
import { clipNamed, clipsOf } from '../../../core/scene/clips';
import type { SceneGraph } from '../../../core/scene/scene-graph';
import { objectsByName } from '../../animation/model/animator';
import { channelOf, isPose } from '../../animation/model/channels';
import { readBehavior, type Behavior } from './behavior';
import type { Timing } from './state';

/** An object with a behavior, such as a door. A prefab may hold several. */
export interface Device {
  behavior: Behavior;
  /** The node's object, or the model in it whose extras gave the behavior. */
  root: Object3D;
  /** Absent where the model has no clip of that name. */
  clip?: AnimationClip;
  closeClip?: AnimationClip;
}

/** The devices that a node's linked models declare in their extras. */
export function devicesInModels(graph: SceneGraph, node: Node): Device[] {
  const object = graph.objectOf(node.handle);
  return (object ? graph.partsOf(object) : []).flatMap((part) =>
    part.animations.length ? deviceOf(part.userData.behavior as Json, part, part.animations) : [],
  );
}

/** The node's own entry, or that of a world's instance around it, wins over its model's extras, even one that is no behavior. */
export function devicesOf(graph: SceneGraph, node: Node): Device[] {
  const [own, object] = [nestedEntryOf(graph.format, node, 'behavior'), graph.objectOf(node.handle)];
  if (own && object) return deviceOf(own, object, clipsOf(graph, node));
  return isInsideOneWith(node, 'behavior') ? [] : devicesInModels(graph, node);
}

function deviceOf(stored: Json, root: Object3D, clips: readonly AnimationClip[]): Device[] {
  const behavior = readBehavior(stored);
  if (!behavior) return [];
  const closeClip = behavior.closeClip ? clipNamed(clips, behavior.closeClip) : undefined;
  return [{ behavior, root, clip: clipNamed(clips, behavior.clip), closeClip }];
}

export function problemOf({ behavior, clip, closeClip }: Device): string | undefined {
  if (!clip) return `It has no clip "${behavior.clip}", so it does not move. Choose another, or restore its model.`;
  if (!behavior.closeClip || closeClip) return undefined;
  return `It has no clip "${behavior.closeClip}", so it closes by playing "${behavior.clip}" backward.`;
}

export function timingOf({ behavior: { type, autoplay }, clip, closeClip }: Device): Timing {
  return { type, autoplay, length: clip?.duration ?? 0, closeLength: closeClip?.duration };
}

/** The objects that the opening or the closing clip moves, apart from the root. */
export function movingPartsOf({ root, clip, closeClip }: Device, namesOf: (object: Object3D) => string[]): Object3D[] {
  const objects = objectsByName(root, namesOf, clip);
  const tracks = [clip, closeClip].flatMap((each) => each?.tracks ?? []);
  const channels = tracks.flatMap((track) => channelOf(track, (name) => objects.get(name)) ?? []);
  return [...new Set(channels.filter(isPose).map(({ object }) => object))].filter((object) => object !== root);
}
