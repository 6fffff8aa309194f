// A track finds its node by name, so a new name must reach the clips that play on the node.
import type { Draft } from '../../document/draft';
import { withExactNumbers } from '../../document/exact-numbers';
import { asList, asObject, asString, type JsonObject } from '../../document/json';
import { nodesUnder, type Node } from '../nodes/format';
import { ancestry } from '../nodes/placement';
import { clipEntriesOf } from './clip-entries';
import { FILE_KEYS, OBJECT_KEYS } from './key-order';
import type { SceneFormat } from './scene-format';
import { loaderName, splitTrackName, suitsTrack } from './track-names';

/** An old way to name a bone: through its mesh. */
const BONE_OF_MESH = /^\.bones\[(?!\d+\])(.+?)\](\..+)$/;

export function renameNode(format: SceneFormat, draft: Draft, node: Node, name: string): void {
  const owners = ancestry(format, node).flatMap((owner) => {
    const clips = clipEntriesOf(format, owner);
    return clips.length ? { owner, clips, before: nodesByName(format, owner) } : [];
  });
  draft.set(node, ['name'], name, [OBJECT_KEYS]);
  for (const { owner, clips, before } of owners) {
    const after = nodesByName(format, owner);
    const followed = (trackName: string): string => {
      const [first, rest] = splitTrackName(trackName);
      const [, reference = first, property = rest] = BONE_OF_MESH.exec(rest) ?? [];
      const target = before.get(reference);
      // The new name may also hide another node from its own tracks.
      const isHidden = after.get(reference) !== target;
      const isOutdated = target === node && !['', name, format.idOf(node)].includes(reference);
      if (!target || !(isHidden || isOutdated)) return trackName;
      const own = format.nameOf(target);
      return (suitsTrack(own) && after.get(own) === target ? own : format.idOf(target)) + property;
    };
    for (const clip of clips) renameTracks(format, draft, owner, clip, followed);
  }
}

/** As in Play, the first node with a name wins. */
export function nodesByName(format: SceneFormat, owner: Node): Map<string, Node> {
  const keyed = nodesUnder(format, owner).flatMap((node) => {
    const name = format.nameOf(node);
    return [name, loaderName(name), format.idOf(node)].map((key) => [key, node] as const);
  });
  return new Map([...keyed.reverse(), ['', owner]]);
}

/** Copies of a model share their clips, so then the owner gets a clip of its own. */
function renameTracks(
  format: SceneFormat,
  draft: Draft,
  owner: Node,
  clip: JsonObject,
  followed: (trackName: string) => string,
): void {
  const changes = asList(clip.tracks).flatMap((track, i) => {
    const name = asString(asObject(track).name);
    return followed(name) === name ? [] : [[i, followed(name)] as const];
  });
  if (!changes.length) return;
  const placeIn = ({ value }: Node): number => asList(value.animations).indexOf(asString(clip.uuid));
  if (nodesUnder(format).some((other) => other !== owner && placeIn(other) >= 0)) {
    const copy: JsonObject = { ...structuredClone(withExactNumbers(clip)), uuid: crypto.randomUUID() };
    for (const [i, name] of changes) asObject(asList(copy.tracks)[i]).name = name;
    draft.append(format.holder, ['animations'], copy, [FILE_KEYS]);
    draft.set(owner, ['animations', placeIn(owner)], copy.uuid!);
  } else {
    const record = format.entries('animations').find(({ value }) => value === clip)!;
    for (const [i, name] of changes) draft.set(record, ['tracks', i, 'name'], name);
  }
}
