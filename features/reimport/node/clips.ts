// The model's clips, whose tracks must find their nodes under the names that the user has given.
import { stableUuid } from '../../../core/digest';
import { asList, asString, objectsIn, type Json, type JsonObject } from '../../../core/document/json';
import { clipDigest } from '../../../core/io/import/fingerprints';
import { clipsOf } from '../../../core/io/import/import-record';
import { labelOf, type Node } from '../../../core/model/nodes/format';
import { OBJECT_KEYS } from '../../../core/model/scene-format/key-order';
import { nodesByName } from '../../../core/model/scene-format/renaming';
import { loaderName, splitTrackName, suitsTrack } from '../../../core/model/scene-format/track-names';
import type { Merge } from './merge';

const trackTargets = (clip: JsonObject): string[] =>
  objectsIn(clip.tracks).map(({ name }) => splitTrackName(asString(name))[0]);

export type Rename = (node: Node, name: string) => void;

/** `format.rename` takes the clips along, which costs a walk of the scene. Most names are in no clip. */
export function renamer({ format, draft }: Merge): Rename {
  const tracks = format.entries('animations').flatMap(({ value }) => objectsIn(value.tracks));
  const trackNames = new Set(tracks.map(({ name }) => asString(name)));
  return (node, name) => {
    const words = [format.nameOf(node), name].flatMap((each) => [each, loaderName(each)]);
    if (![...trackNames].some((track) => words.some((word) => word && track.includes(word))))
      return draft.set(node, ['name'], name, [OBJECT_KEYS]);
    format.rename(draft, node, name);
    trackNames.add(name);
  };
}

export function updateClips(merge: Merge): void {
  const { format, draft, root, store, judge, base, snapshot } = merge;
  const [own, given] = [clipsOf(root.value, store.inScene), clipsOf(merge.parts[0]!.node, store.inFile)];
  const byName = nodesByName(format, root);
  const partIds = new Map(merge.parts.toReversed().map(({ id, node }) => [asString(node.name), id]));

  function retargeted(clip: JsonObject): JsonObject {
    const tracks = objectsIn(clip.tracks).map((track) => {
      const [name, property] = splitTrackName(asString(track.name));
      const node = merge.find(partIds.get(name) ?? '');
      // The track of a deleted part must not move a namesake.
      if (!node) return byName.has(name) ? { ...track, name: stableUuid(name) + property } : track;
      const current = format.nameOf(node);
      return {
        ...track,
        name: (suitsTrack(current) && byName.get(current) === node ? current : format.idOf(node)) + property,
      };
    });
    const isAsGiven = tracks.every(({ name }, i) => name === objectsIn(clip.tracks)[i]!.name);
    return isAsGiven
      ? clip
      : { ...clip, uuid: stableUuid(JSON.stringify([clip.uuid, tracks.map(({ name }) => name)])), tracks };
  }

  /** By the uuid of each clip that the model lists. Nothing for one that goes. */
  const successors = new Map<Json | undefined, string | undefined>();
  const added: string[] = [];
  for (const key of new Set([...own.keys(), ...given.keys()])) {
    const [clip, fresh] = [own.get(key), given.get(key)];
    const name = asString((clip ?? fresh)!.name);
    const [old, mine, theirs] = [base.clips.get(key), clip && clipDigest(clip), snapshot.clips.get(key)];
    if (!fresh && !merge.isRecorded) judge.keep(labelOf(format, root), `clip ${name}`);
    if (!fresh && (old === undefined || !merge.isRecorded)) continue;
    // The editor changes no keyframes, so without a record a clip that differs is the file's change.
    const isTaken = merge.isRecorded
      ? judge.takes([old, mine, theirs], labelOf(format, root), `clip ${name}`)
      : mine !== theirs;
    if (!isTaken && mine !== theirs) continue;
    const wanted = fresh && retargeted(fresh);
    if (clip && wanted && !isTaken) {
      const targets = trackTargets(clip);
      if (trackTargets(wanted).every((target, i) => byName.get(target) === byName.get(targets[i]!))) continue;
    }
    const uuid = wanted && store.add('animations', wanted);
    if (!uuid) judge.tell('clips', name);
    if (clip) successors.set(clip.uuid, uuid);
    else added.push(uuid!);
  }
  if (!successors.size && !added.length) return;
  const listed = asList(root.value.animations);
  const uuids = [...listed.flatMap((uuid) => (successors.has(uuid) ? (successors.get(uuid) ?? []) : [uuid])), ...added];
  store.drop(listed);
  if (uuids.length) draft.set(root, ['animations'], uuids, [OBJECT_KEYS.toSpliced(-1, 0, 'animations')]);
  else draft.remove(root, ['animations']);
}
