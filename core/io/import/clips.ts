import { getOrInsert } from '../../collections';
import { asList, asObject, asString, type JsonObject } from '../../document/json';
import { loaderName, splitTrackName, suitsTrack } from '../../model/scene-format/track-names';
import { safeNameOf, withOriginalName } from './original-names';
import type { ModelFile } from './services';
import { nodesIn } from './tables';

/**
 * Takes the clips off the nodes that list them, so that a new root that is named after the file can list them all. Each track then
 * names its node by a name that no other node has, because uuids change when a model is added to a scene.
 * @returns The clips, and the nodes that they move.
 */
export function gatherClips(
  { object, animations }: JsonObject,
  { stem, warn, purpose }: ModelFile,
): { clips: JsonObject[]; animated: Set<JsonObject> } {
  const nodes = nodesIn(asObject(object));
  const table = asList(animations).map(asObject);
  const listed = nodes.flatMap((owner) =>
    asList(owner.animations)
      .flatMap<JsonObject>((id) => table.find(({ uuid }) => uuid === id) ?? [])
      .map((clip) => ({ owner, clip })),
  );
  // Old files list no clips on their nodes.
  const unlisted = table.filter((clip) => !listed.some((each) => each.clip === clip));
  const finders = new Map<JsonObject, Map<string, JsonObject>>();
  const bound = [...listed, ...unlisted.map((clip) => ({ owner: nodes[0]!, clip }))].map(({ owner, clip }) => {
    const targets = getOrInsert(finders, owner, () => targetsUnder(owner));
    const tracks = asList(clip.tracks)
      .map(asObject)
      .flatMap((track) => {
        const [name, property] = splitTrackName(asString(track.name));
        const node = targets.get(name);
        if (!node)
          warn(`The clip "${asString(clip.name)}" moves nodes that are not in the model. Those tracks are left out.`);
        return node ? [{ track, node, property }] : [];
      });
    return { clip, tracks };
  });

  const animated = new Set(bound.flatMap(({ tracks }) => tracks.map(({ node }) => node)));
  // Scripts and overrides know a linked model's parts by the names that the loader gives.
  if (!purpose) restoreNames(nodes.filter((node) => !animated.has(node) && node.type !== 'Bone'));
  nameApart(nodes, animated, stem);
  if (!purpose) warnOfNewNames(nodes, warn);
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

const originalOf = ({ name, type, userData }: JsonObject) =>
  withOriginalName({ name: asString(name), type: asString(type), userData: asObject(userData) });

/** The loaders make every name safe for tracks, which only bones and moving nodes need. */
function restoreNames(nodes: readonly JsonObject[]): void {
  for (const node of nodes) {
    const { name, userData } = originalOf(node);
    if (name !== asString(node.name))
      Object.assign(node, { name, userData: Object.keys(userData).length ? userData : undefined });
  }
}

function nameApart(nodes: readonly JsonObject[], animated: ReadonlySet<JsonObject>, rootName: string): void {
  const taken = new Set([rootName, ...nodes.map(({ name }) => asString(name))]);
  const earlier = new Set([rootName]);
  for (const node of nodes) {
    const name = asString(node.name);
    if (animated.has(node) && (earlier.has(name) || !suitsTrack(name))) {
      const original = originalOf(node);
      const base = safeNameOf(name, asString(node.type));
      let fresh = base;
      for (let n = 1; taken.has(fresh) || earlier.has(fresh); n++) fresh = `${base}_${n}`;
      taken.add((node.name = fresh));
      if (name && original.name === name) node.userData = { ...original.userData, originalName: name };
    }
    earlier.add(asString(node.name)).add(loaderName(asString(node.name)));
  }
}

function warnOfNewNames(nodes: readonly JsonObject[], warn: (message: string) => void): void {
  const [first, ...others] = nodes.filter((node) => originalOf(node).name !== asString(node.name));
  if (!first) return;
  const nodesAre = others.length > 1 ? 'nodes are' : 'node is';
  const more = others.length ? `, and ${others.length} more ${nodesAre} renamed` : '';
  warn(
    `"${originalOf(first).name}" is called "${asString(first.name)}" in the scene${more}, so that clips can find each by name. Export gives the original names back.`,
  );
}
