import { AnimationClip, type AnimationClipJSON, type Object3D } from 'three';
import { asList, asObject, asString, type JsonObject } from '../document/json';
import type { Node } from '../model/nodes/format';
import { ancestry } from '../model/nodes/placement';
import { clipEntriesOf, storedClipName } from '../model/scene-format/clip-entries';
import { modernClip } from '../model/scene-format/entries';
import type { SceneGraph } from './scene-graph';

/** A rename changes an entry's tracks in place, so their names tell whether its clip still holds. */
const parsed = new WeakMap<JsonObject, { trackNames: string; clip: AnimationClip }>();

/** A damaged entry gives a clip with no tracks. */
function clipFrom(entry: JsonObject): AnimationClip {
  try {
    const clip = AnimationClip.parse(modernClip(entry) as unknown as AnimationClipJSON);
    return Number.isFinite(clip.duration) ? clip : clip.resetDuration();
  } catch {
    return new AnimationClip(asString(entry.name), 0, []);
  }
}

/** A node's own clips, or those of the model that it links to. */
export function clipsOf(graph: SceneGraph, node: Node): AnimationClip[] {
  const own = clipEntriesOf(graph.format, node).map((entry) => {
    const trackNames = JSON.stringify(asList(entry.tracks).map((track) => asObject(track).name));
    if (parsed.get(entry)?.trackNames !== trackNames) parsed.set(entry, { trackNames, clip: clipFrom(entry) });
    return parsed.get(entry)!.clip;
  });
  const object = graph.objectOf(node.handle);
  if (own.length || !object) return own;
  return animatedModelsOf(graph, node)[0]?.animations ?? [];
}

/** The linked models whose clips a node plays. A world's instance with settings for clips takes those of its parts that have none. */
export function animatedModelsOf(graph: SceneGraph, node: Node): Object3D[] {
  const { format } = graph;
  const directs = (each: Node): boolean =>
    ['behavior', 'animation'].some((key) => format.entryOf(each, key) !== undefined);
  const modelsOf = (each: Node, withParts: boolean): Object3D[] => [
    ...graph.partsOf(graph.objectOf(each.handle)!).filter(({ animations }) => animations.length),
    ...(withParts ? format.childrenOf(each) : []).flatMap((part) => (directs(part) ? [] : modelsOf(part, true))),
  ];
  if (node.kind !== 'entity') return modelsOf(node, false);
  if (directs(node)) return modelsOf(node, true);
  return ancestry(format, node).slice(1, -1).some(directs) ? [] : modelsOf(node, false);
}

export function clipNamed(clips: readonly AnimationClip[], name: string): AnimationClip | undefined {
  return clips.find((clip) => storedClipName(clip.name ?? '') === storedClipName(name));
}
