// A scene lists clips on their nodes, and glTF has one list, in which a name must tell the copies of a model apart.
import type { Animation, Property } from '@gltf-transform/core';
import type { Object3D } from 'three';
import { getOrInsert } from '../../collections';
import type { JsonObject } from '../../document/json';
import { Facet } from '../../facet';
import { storedClipName } from '../../model/scene-format/clip-entries';
import type { SceneGraph } from '../../scene/scene-graph';

/** A behavior reads 64 characters of a clip's name, and the number must be among them. */
const MAX_STEM_LENGTH = 56;

/** Corrects the clip names in a node's extras. `renamed` gives nothing for a name that has stayed. */
export const CLIP_REFERENCES = new Facet<
  (extras: JsonObject, renamed: (name: string) => string | undefined) => JsonObject
>('io');

/**
 * Adds a number to each clip name that is taken, and corrects the extras that name it.
 * @param written Each animation, with the object that lists its clip.
 * @param holderOf What an object was written as.
 */
export function nameClipsApart(
  graph: SceneGraph,
  written: ReadonlyMap<Animation, Object3D>,
  holderOf: (object: Object3D) => Property | undefined,
): void {
  const taken = new Set([...written.keys()].map((animation) => storedClipName(animation.getName())));
  const counts = new Map<string, number>();
  const namesByOwner = new Map<Object3D, Map<string, string>>();
  for (const [animation, owner] of written) {
    const name = storedClipName(animation.getName());
    let [fresh, count] = [name, counts.get(name) ?? 0];
    if (count && name) while (taken.has(fresh)) fresh = `${name.slice(0, MAX_STEM_LENGTH)}_${++count}`;
    if (fresh !== name) animation.setName(fresh);
    taken.add(fresh);
    counts.set(name, count || 1);
    const names = getOrInsert(namesByOwner, owner, () => new Map());
    if (!names.has(name)) names.set(name, fresh);
  }
  for (const [owner, names] of namesByOwner) {
    for (const holder of usersOf(graph, owner).flatMap((user) => holderOf(user) ?? []))
      holder.setExtras(withClipNames(holder.getExtras() as JsonObject, names));
  }
}

/** The objects whose userData may name `owner`'s clips: itself, and the node that links to it. */
function usersOf(graph: SceneGraph, owner: Object3D): Object3D[] {
  const node = graph.nodeOf(owner);
  const linking = node && graph.objectOf(node.handle);
  if (!linking || linking.animations.length) return [owner];
  return graph.partsOf(linking).find(({ animations }) => animations.length) === owner ? [owner, linking] : [owner];
}

function withClipNames(extras: JsonObject, names: ReadonlyMap<string, string>): JsonObject {
  const renamed = (name: string): string | undefined => {
    const fresh = names.get(storedClipName(name));
    return fresh === storedClipName(name) ? undefined : fresh;
  };
  return CLIP_REFERENCES.all.reduce((changed, follow) => follow(changed, renamed), extras);
}
