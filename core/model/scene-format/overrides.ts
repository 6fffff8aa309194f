// What a scene changes inside a linked model: `threeppAsset.nodes`, one entry for each changed part.
import type { Draft } from '../../document/draft';
import { asList, asNumbers, asObject, sameJson } from '../../document/json';
import type { RecordTree } from '../../document/record-tree';
import { UserError } from '../../errors';
import type { Node } from '../nodes/format';
import type { Transform, TransformChange } from '../nodes/transform';
import { changeMatrix, hintAfter, readMatrixAs } from './scene-transform';

/** How an override names its part. */
export type PartKey = {
  /** Its place in a depth-first walk under the model's root, which is all that threepp goes by. */
  i: number;
  name: string;
  /** The names of its ancestors, for a part whose name does not tell it apart. */
  within?: string[];
};

/** A part as the model has it. An override replaces all of this, so a new one starts from it. */
export type Part = PartKey & {
  /** What its override calls it. The model may have changed since. */
  storedAs?: PartKey;
  matrix: number[];
  visible?: false;
  castShadow?: true;
  receiveShadow?: true;
  /** Of each morph target. An override holds only those that it changes. */
  weights?: [target: string, weight: number][];
};

export type PartChange =
  { transform: TransformChange } | { visible: boolean } | { morph: string; weight: number } | 'reset';

/** An override's morph weights by the name of the target, so that they outlast a change to the model. threepp has none. */
export const PART_WEIGHTS = 'morphWeights';

const NODES = ['threeppAsset', 'nodes'];
const KEYS = ['i', 'name', 'within', 'matrix', 'visible', 'castShadow', 'receiveShadow', PART_WEIGHTS];

const listOf = (node: Node) => asList(asObject(node.value.threeppAsset).nodes).map(asObject);

export function overrideIndex(node: Node, part: Part): number {
  const stored = part.storedAs ?? part;
  return listOf(node).findLastIndex(
    ({ i, name, within }) =>
      (i === part.i || i === stored.i) && name === stored.name && sameJson(within, stored.within),
  );
}

const hintPathOf = ({ i }: Part) => ['threeppAsset', i];

export function partTransform(tree: RecordTree, node: Node, part: Part): Transform {
  return readMatrixAs(matrixOf(node, part), tree.hintAt(node, hintPathOf(part)));
}

const matrixOf = (node: Node, part: Part): number[] =>
  asNumbers(listOf(node)[overrideIndex(node, part)]?.matrix, 16) ?? part.matrix;

export function overridePart(draft: Draft, node: Node, part: Part, change: PartChange): void {
  if (node.value.threeppAsset === undefined) throw new UserError('Only a linked model has parts to override.');
  let index = overrideIndex(node, part);
  if (index < 0) {
    if (change === 'reset') return;
    const fresh = { ...part };
    delete fresh.storedAs;
    delete fresh.weights;
    index = listOf(node).length;
    draft.append(node, NODES, fresh);
  }
  const path = [...NODES, index];
  if (change === 'reset') {
    draft.remove(node, path);
    return draft.setHint(node, hintPathOf(part), []);
  }
  // The edit brings the entry up to date for threepp too.
  if (listOf(node)[index]!.i !== part.i) draft.set(node, [...path, 'i'], part.i);
  if ('transform' in change) {
    const shown = partTransform(draft.tree, node, part);
    const matrix = changeMatrix(matrixOf(node, part), shown, change.transform);
    draft.setNumbers(node, [...path, 'matrix'], matrix, [[], [], [], KEYS]);
    draft.setHint(node, hintPathOf(part), hintAfter(readMatrixAs(matrix), shown, change.transform));
  } else if ('morph' in change)
    draft.set(node, [...path, PART_WEIGHTS, change.morph], change.weight, [[], [], [], KEYS]);
  else if (change.visible) draft.remove(node, [...path, 'visible']);
  else draft.set(node, [...path, 'visible'], false, [[], [], [], KEYS]);
}
