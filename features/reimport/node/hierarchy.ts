// Which parts the model has, and where each stands.
import type { Matrix4 } from 'three/src/math/Matrix4.js';
import { stableUuid } from '../../../core/digest';
import { asList, asString } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import type { ModelPart } from '../../../core/io/import/import-record';
import { labelOf, nodesUnder, type Node } from '../../../core/model/nodes/format';
import { handOverLevel } from '../../../core/model/nodes/lod-references';
import { isInside, matrixUnder, worldMatrixOf } from '../../../core/model/nodes/placement';
import { TRANSFORM_PARTS } from '../../../core/model/nodes/transform';
import { IMPORT_PART } from '../../../core/model/scene-format/import-marks';
import { OBJECT_KEYS } from '../../../core/model/scene-format/key-order';
import { changeMatrix, readMatrix, readMatrixAs } from '../../../core/model/scene-format/scene-transform';
import { ownerOf, partIdOf } from '../imported-models';
import { fieldOf } from './judge';
import type { Merge, Pair } from './merge';

const nameOf = ({ node }: ModelPart): string => asString(node.name) || asString(node.type);

/** Adds and moves nodes. A new one is still bare. @returns The parts that the scene has, without the model's group. */
export function placeParts(merge: Merge): Pair[] {
  const { format, judge, handles } = merge;
  const worlds = new Map(
    [...handles.values()].map((handle) => [handle, worldMatrixOf(format, merge.nodeOf({ handle }))]),
  );
  const [needed, uuids] = [partsForSkins(merge), new Set(nodesUnder(format).map(format.idOf))];
  /** By a parent's id: the last of its children that has been placed. */
  const latest = new Map<string, Handle>();
  const pairs: Pair[] = [];
  for (const part of merge.parts.slice(1)) {
    const parent = merge.find(part.parent!.id);
    const isNew = !handles.has(part.id);
    if (isNew) {
      const isDeleted = merge.base.parts.has(part.id) && judge.policy !== 'reset';
      if (isDeleted && !needed.has(part)) continue;
      if (!parent) {
        judge.tell('skipped', nameOf(part));
        continue;
      }
      if (isDeleted || judge.policy === 'unrecorded') judge.tell(isDeleted ? 'restored' : 'added', nameOf(part));
      // Not random, so that two branches that re-import add the same node.
      let uuid = stableUuid(format.idOf(merge.root) + part.id);
      while (uuids.has(uuid)) uuid = stableUuid(uuid);
      const value = { uuid, type: part.node.type, matrix: readMatrix(part.node), [IMPORT_PART]: part.id };
      const previous = format.tree.find(latest.get(part.parent!.id) ?? -1);
      const before = previous ? format.tree.after(previous) : format.childrenOf(parent)[0];
      handles.set(part.id, merge.draft.insertRecord(parent, 'children', before, value, [OBJECT_KEYS]).handle);
    }
    const handle = handles.get(part.id)!;
    const pair = { part, handle, isNew, versions: merge.versionsOf(part.id, handle) };
    if (!isNew) place(merge, pair, parent, worlds.get(handle)!);
    if (merge.nodeOf(pair).parent === parent) latest.set(part.parent!.id, handle);
    pairs.push(pair);
  }
  return pairs;
}

/** A part that the user has taken out of the model no longer follows its file. */
export function tellOfStrayParts({ format, judge, handles, base, snapshot }: Merge): void {
  for (const node of nodesUnder(format)) {
    const id = partIdOf(node);
    const [old, fresh] = [base.parts.get(id), snapshot.parts.get(id)];
    if (!old || !fresh || handles.has(id) || ownerOf(format, node)) continue;
    if (['geometry', 'material'].some((field) => old.get(field) !== fresh.get(field)))
      judge.tell('outside', labelOf(format, node));
  }
}

/** The bones of each skin that is about to be written, and the parts above them. */
function partsForSkins({ parts, store, handles, base, snapshot }: Merge): Set<ModelPart> {
  const [byUuid, needed] = [new Map(parts.map((part) => [part.node.uuid, part])), new Set<ModelPart>()];
  for (const { id, node } of parts) {
    const old = base.parts.get(id);
    if (old && (!handles.has(id) || old.get('skeleton') === snapshot.parts.get(id)!.get('skeleton'))) continue;
    for (const uuid of asList(store.inFile('skeletons', node.skeleton)?.bones))
      for (let bone = byUuid.get(uuid); bone; bone = bone.parent) needed.add(bone);
  }
  return needed;
}

/** @param world Where the node was before the re-import. */
function place(merge: Merge, pair: Pair, parent: Node | undefined, world: Matrix4): void {
  const { format, draft, judge } = merge;
  const { versions, part } = pair;
  let node = merge.nodeOf(pair);
  const label = labelOf(format, node);
  const parents = fieldOf(versions, 'parent');
  const isMoved = (field: string): boolean => versions[0].get(field) !== versions[2].get(field);
  const follows = judge.takes(parents, label, 'parent');
  const canFollow = follows && parent && format.can(parent, 'children') && !isInside(format, parent, node);
  if (parents[1] !== parents[2] && !canFollow) {
    if (follows) judge.keep(label, 'parent');
    // The file's numbers are for another parent.
    for (const field of TRANSFORM_PARTS.filter(isMoved)) judge.keep(label, field);
    return;
  }
  let own = [...format.matrixOf(node)];
  let kept = TRANSFORM_PARTS.filter((field) => !judge.takes(fieldOf(versions, field), label, field));
  if (canFollow) {
    handOverLevel(draft, node);
    node = format.move(draft, node, { parent });
    kept = kept.filter((field) => judge.policy !== 'reset' && versions[0].get(field) !== versions[1].get(field));
    // The user's numbers were for the old parent, so what they have changed stays as it is in the world.
    if (kept.length) own = matrixUnder(format, parent, world);
  } else if (kept.length === TRANSFORM_PARTS.length) return;
  else kept = kept.filter((field) => versions[1].get(field) !== versions[2].get(field));
  const [given, pose] = [readMatrix(part.node), readMatrixAs(own)];
  const change = Object.fromEntries(kept.map((field) => [field, pose[field]]));
  format.setMatrix(draft, node, kept.length ? changeMatrix(given, readMatrixAs(given), change) : given);
}
