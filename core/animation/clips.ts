import { AnimationClip, type AnimationClipJSON } from 'three';
import type { SceneGraph } from '../build/scene-graph';
import { asString, type JsonObject } from '../document/json';
import type { Node } from '../formats/format';
import { modernClip } from '../formats/scene/legacy/entries';
import { clipEntriesOf, storedClipName } from './clip-entries';

const parsed = new WeakMap<JsonObject, AnimationClip>();

/** A damaged one has no tracks. */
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
    if (!parsed.has(entry)) parsed.set(entry, clipFrom(entry));
    return parsed.get(entry)!;
  });
  const object = graph.objectOf(node.handle);
  if (own.length || !object) return own;
  return graph.partsOf(object).find(({ animations }) => animations.length)?.animations ?? [];
}

export function clipNamed(clips: readonly AnimationClip[], name: string): AnimationClip | undefined {
  return clips.find((clip) => storedClipName(clip.name ?? '') === storedClipName(name));
}
