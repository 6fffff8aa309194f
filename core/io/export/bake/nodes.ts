// What the editor forgives in a node, and a stock ObjectLoader reads otherwise or not at all.
import { AnimationClip, type AnimationClipJSON } from 'three';
import { stableUuid } from '../../../digest';
import { asList, asNumbers, asObject, asString, objectsIn, type JsonObject } from '../../../document/json';
import { UserError } from '../../../errors';
import { isSkewed } from '../../../model/nodes/placement';
import { instanceProblem } from '../../../model/scene-format/geometry-limits';
import { isPackStub } from '../../../model/scene-format/external-content';
import { roleOfType } from '../../../model/scene-format/scene-format';
import { changeMatrix, readMatrixAs } from '../../../model/scene-format/scene-transform';
import { loaderName, splitTrackName } from '../../../model/scene-format/track-names';
import { nodesIn } from '../../import/tables';
import { titleOf, type Bake } from './bake';

const STAND_INS = [
  { key: 'geometry', table: 'geometries', look: 'a box', entry: { type: 'BoxGeometry' } },
  { key: 'material', table: 'materials', look: 'magenta', entry: { type: 'MeshStandardMaterial', color: 0xff00ff } },
];

export function bakeNodes(bake: Bake): void {
  const { file, output } = bake;
  const nodes = nodesIn(asObject(file.object));
  const oldIds = giveOwnUuids(nodes);
  for (const node of nodes) {
    const [type, problem] = [asString(node.type), instanceProblem(node)];
    if (problem) throw new UserError(`"${titleOf(node)}" ${problem}`);
    if (type && roleOfType(type) === 'unknown')
      output.lose(`three.js has no ${type}, so it loads as an empty node`, titleOf(node));
    if (isPackStub(node))
      output.lose('The model of a pack stub is not in the scene, so it is an empty node', titleOf(node));
    if (node.children !== undefined) node.children = objectsIn(node.children);
    keepMatrix(node);
    if (type !== 'LOD') continue;
    const childOf = (id: unknown) => objectsIn(node.children).find((child) => (oldIds.get(child) ?? child.uuid) === id);
    node.levels = objectsIn(node.levels).flatMap((level) => {
      const child = childOf(level.object);
      return child ? { ...level, object: child.uuid } : [];
    });
  }
  fillReferences(bake, nodes);
  bakeSkins(bake, nodes);
  bakeClips(bake, nodes, oldIds);
}

/** The first node with a uuid keeps it, since references mean that one. @returns What each of the others had. */
function giveOwnUuids(nodes: readonly JsonObject[]): Map<JsonObject, string> {
  const [taken, seen] = [new Set(nodes.map(({ uuid }) => uuid)), new Set([''])];
  const oldIds = new Map<JsonObject, string>();
  for (const [i, node] of nodes.entries()) {
    const id = asString(node.uuid);
    if (seen.has(id)) {
      oldIds.set(node, id);
      node.uuid = id;
      do node.uuid = stableUuid(`${asString(node.uuid)} ${i}`);
      while (taken.has(node.uuid));
    }
    seen.add(id);
  }
  return oldIds;
}

/** ObjectLoader takes a matrix apart, which reads a scale of 0 as 1 and loses a shear. */
function keepMatrix(node: JsonObject): void {
  const matrix = asNumbers(node.matrix, 16);
  if (!matrix || node.matrixAutoUpdate === false) return;
  const isFlat = [0, 4, 8].some((at) => !Math.hypot(...matrix.slice(at, at + 3)));
  if (isFlat) node.matrix = changeMatrix(matrix, readMatrixAs(matrix), { scale: readMatrixAs(matrix).scale });
  else if (isSkewed(matrix)) node.matrixAutoUpdate = false;
}

function fillReferences({ file, output }: Bake, nodes: readonly JsonObject[]): void {
  for (const { key, table, look, entry } of STAND_INS) {
    const known = new Set(objectsIn(file[table]).map(({ uuid }) => uuid));
    const added = new Set<string>();
    for (const node of nodes.filter(({ type }) => /^(mesh|line)$/.test(roleOfType(asString(type))))) {
      for (const uuid of [node[key] ?? []]
        .flat()
        .map(asString)
        .filter((id) => !known.has(id))) {
        output.lose(`A ${key} that is not in the file is replaced by ${look}`, titleOf(node));
        added.add(uuid);
      }
    }
    file[table] = [...asList(file[table]), ...[...added].map((uuid) => ({ uuid, ...entry }))];
  }
}

/** ObjectLoader finds only nodes of the type Bone, and a skinned mesh without a skeleton throws when it is drawn. */
function bakeSkins({ file, output }: Bake, nodes: readonly JsonObject[]): void {
  const byUuid = new Map(nodes.map((node) => [node.uuid, node]));
  const skeletons = objectsIn(file.skeletons).filter(({ bones, boneInverses }) => {
    const joints = asList(bones).map((uuid) => byUuid.get(uuid) ?? {});
    const isWhole = joints.length > 0 && joints.length === asList(boneInverses).length;
    if (!isWhole || !joints.every(({ type }) => /^(Bone|Group|Object3D)$/.test(asString(type)))) return false;
    for (const joint of joints) joint.type = 'Bone';
    return true;
  });
  file.skeletons = skeletons;
  for (const node of nodes) {
    if (node.type !== 'SkinnedMesh' || skeletons.some(({ uuid }) => uuid === node.skeleton)) continue;
    output.lose('A mesh that lacks bones is exported unskinned', titleOf(node));
    Object.assign(node, { type: 'Mesh', skeleton: undefined });
  }
}

/** Lists each clip on a node, and has its tracks name what Play would move. */
function bakeClips({ file, output }: Bake, nodes: readonly JsonObject[], oldIds: ReadonlyMap<JsonObject, string>) {
  const clips = new Map<unknown, JsonObject>();
  for (const clip of objectsIn(file.animations)) {
    try {
      AnimationClip.parse(clip as unknown as AnimationClipJSON);
      clips.set(clip.uuid, clip);
    } catch {
      output.lose('A damaged clip is left out', titleOf(clip));
    }
  }
  const listed = new Set<unknown>(nodes.flatMap(({ animations }) => asList(animations)));
  const unlisted = [...clips.keys()].filter((uuid) => !listed.has(uuid)) as string[];
  if (unlisted.length) nodes[0]!.animations = [...asList(nodes[0]!.animations), ...unlisted];

  const written = new Set<JsonObject>();
  for (const owner of nodes.filter(({ animations }) => animations !== undefined)) {
    const keysOf = (node: JsonObject) => [node.name, loaderName(asString(node.name)), oldIds.get(node) ?? node.uuid];
    const targets = new Map(
      nodesIn(owner)
        .flatMap((node) => keysOf(node).map((key) => [key, node] as const))
        .reverse(),
    );
    owner.animations = asList(owner.animations).flatMap((id) => {
      let clip = clips.get(id);
      if (!clip) return [];
      const tracks = objectsIn(clip.tracks);
      const retargeted = tracks.map((track) => {
        const [key, property] = splitTrackName(asString(track.name));
        const node = key ? targets.get(key) : undefined;
        return !node || node.name === key || node.uuid === key
          ? track
          : { ...track, name: asString(node.uuid) + property };
      });
      if (retargeted.some((track, i) => track !== tracks[i]))
        clip = { ...clip, uuid: stableUuid(`${asString(id)} ${asString(owner.uuid)}`), tracks: retargeted };
      written.add(clip);
      return asString(clip.uuid);
    });
  }
  file.animations = [...written];
}
