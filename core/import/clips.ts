import { PropertyBinding } from 'three';
import { asList, asObject, asString, type JsonObject } from '../document/json';
import { nodesIn } from './tables';

/**
 * Takes the clips off the nodes that list them, so that a new root called `rootName` can list them all. Each track then
 * names its node by a name that no other node has, because uuids change when a model is added to a scene.
 * @returns The clips, and the nodes that they move.
 */
export function gatherClips(
  { object, animations }: JsonObject,
  rootName: string,
  warn: (message: string) => void,
): { clips: JsonObject[]; animated: Set<JsonObject> } {
  const nodes = nodesIn(asObject(object));
  const table = asList(animations).map(asObject);
  const listed = nodes.flatMap((owner) =>
    asList(owner.animations).flatMap((id) =>
      table
        .filter(({ uuid }) => uuid === id)
        .slice(0, 1)
        .map((clip) => ({ owner, clip })),
    ),
  );
  // Old files list no clips on their nodes.
  const unlisted = table.filter((clip) => !listed.some((each) => each.clip === clip));
  const finders = new Map<JsonObject, Map<string, JsonObject>>();
  const bound = [...listed, ...unlisted.map((clip) => ({ owner: nodes[0]!, clip }))].map(({ owner, clip }) => {
    if (!finders.has(owner)) finders.set(owner, targetsUnder(owner));
    const tracks = asList(clip.tracks)
      .map(asObject)
      .flatMap((track) => {
        const [name, property] = splitTrackName(asString(track.name));
        const node = finders.get(owner)!.get(name);
        if (!node)
          warn(`The clip "${asString(clip.name)}" moves nodes that are not in the model. Those tracks are left out.`);
        return node ? [{ track, node, property }] : [];
      });
    return { clip, tracks };
  });

  const animated = new Set(bound.flatMap(({ tracks }) => tracks.map(({ node }) => node)));
  nameApart(nodes, animated, rootName);
  for (const node of nodes) delete node.animations;
  const clips = bound
    .filter(({ tracks }) => tracks.length)
    .map(({ clip, tracks }) => ({
      ...clip,
      tracks: tracks.map(({ track, node, property }) => ({ ...track, name: asString(node.name) + property })),
    }));
  return { clips, animated };
}

/** Where several nodes answer to a name, three.js takes the first. */
function targetsUnder(owner: JsonObject): Map<string, JsonObject> {
  const keyed = nodesIn(owner).flatMap((node) => [node.name, node.uuid].map((key) => [asString(key), node] as const));
  return new Map([...keyed.reverse(), ['', owner]]);
}

function splitTrackName(name: string): [node: string, property: string] {
  try {
    const node = (PropertyBinding.parseTrackName(name).nodeName as string | undefined) ?? '';
    return [node, name.slice(name.indexOf(`${node}.`) + node.length)];
  } catch {
    return [name, ''];
  }
}

function nameApart(nodes: readonly JsonObject[], animated: ReadonlySet<JsonObject>, rootName: string): void {
  const taken = new Set([rootName, ...nodes.map(({ name }) => asString(name))]);
  const earlier = new Set([rootName]);
  for (const node of nodes) {
    const name = asString(node.name);
    if (animated.has(node) && (!name || earlier.has(name) || splitTrackName(`${name}.position`)[0] !== name)) {
      const base = PropertyBinding.sanitizeNodeName(name) || asString(node.type) || 'Node';
      let fresh = base;
      for (let n = 1; taken.has(fresh); n++) fresh = `${base}_${n}`;
      taken.add((node.name = fresh));
    }
    earlier.add(asString(node.name));
  }
}
