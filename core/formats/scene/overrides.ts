// What a scene changes inside a linked model: `threeppAsset.nodes`, one entry for each changed part.
import type { Draft } from '../../document/draft';
import { asList, asNumbers, asObject } from '../../document/json';
import { UserError } from '../../errors';
import type { Node } from '../format';
import type { TransformChange } from '../transform';
import { changeMatrix } from './scene-transform';

/** A part as the model has it. An override replaces all of this, so a new one starts from it. */
export type Part = {
  /** Its place in a depth-first walk under the model's root. */
  i: number;
  name: string;
  matrix: number[];
  visible?: false;
  castShadow?: true;
  receiveShadow?: true;
};

export type PartChange = { transform: TransformChange } | { visible: boolean } | 'reset';

const NODES = ['threeppAsset', 'nodes'];
const KEYS = ['i', 'name', 'matrix', 'visible', 'castShadow', 'receiveShadow'];

const listOf = (node: Node) => asList(asObject(node.value.threeppAsset).nodes).map(asObject);

export const overrideIndex = (node: Node, part: Part): number =>
  listOf(node).findLastIndex(({ i, name }) => i === part.i && name === part.name);

export function overridePart(draft: Draft, node: Node, part: Part, change: PartChange): void {
  if (node.value.threeppAsset === undefined) throw new UserError('Only a linked model has parts to override.');
  if (overrideIndex(node, part) < 0) {
    if (change === 'reset') return;
    draft.append(node, NODES, part);
  }
  const index = overrideIndex(node, part);
  const path = [...NODES, index];
  if (change === 'reset') draft.remove(node, path);
  else if ('transform' in change) {
    const matrix = changeMatrix(asNumbers(listOf(node)[index]!.matrix, 16) ?? part.matrix, change.transform);
    draft.setNumbers(node, [...path, 'matrix'], matrix, [[], [], [], KEYS]);
  } else if (change.visible) draft.remove(node, [...path, 'visible']);
  else draft.set(node, [...path, 'visible'], false, [[], [], [], KEYS]);
}
