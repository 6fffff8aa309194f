// The intents that change which nodes there are, and where in the hierarchy.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { JsonObject } from '../document/json';
import type { Handle } from '../document/record-tree';
import { UserError } from '../errors';
import { insertPoint } from './derive/points';
import { nodeRefsOfCopies, nodeRefsOfPasted, type NodeRef } from './node-refs';
import { labelOf, nodeFor, nodesUnder, requireAbility, type Destination, type Format, type Node } from './nodes/format';
import { handOverLevel, isLevel } from './nodes/lod-references';
import { isInside, isSkewed, matrixUnder, outermost, worldMatrixOf } from './nodes/placement';
import { withoutNoise, type Vec3 } from './nodes/transform';
import type { Step, Work } from './nodes/work';
import { copyTransformHint } from './scene-format/scene-transform';
import { WORLD_ADDABLES } from './world-format/world-format';

/** Without a parent, nodes go under the root. `at` is a point of the world. */
export type StructureIntent =
  | { kind: 'add'; addable: string; at: Vec3; parent?: Handle }
  /** `content` is a file of the same format, and `verb` starts the undo label. */
  | { kind: 'insert'; content: JsonObject; verb?: string; at?: Vec3; parent?: Handle }
  | { kind: 'duplicate' | 'group' | 'ungroup' | 'delete'; nodes: Handle[] }
  /** The node is a point of a path, or the path itself. */
  | { kind: 'insertPoint'; node: Handle; side: 'before' | 'after' }
  /** Nodes stay where they are in the world. */
  | { kind: 'move'; nodes: Handle[]; parent: Handle; before?: Handle };

const KINDS: readonly string[] = ['add', 'insert', 'duplicate', 'group', 'ungroup', 'delete', 'move', 'insertPoint'];

export const isStructural = (intent: { kind: string }): intent is StructureIntent => KINDS.includes(intent.kind);

/** @param refs The node references to keep. Those of pasted and duplicated nodes are added. */
export function restructure(work: Work, intent: StructureIntent, refs: NodeRef[]): Step {
  const { format, draft } = work;
  const labelled = (verb: string, nodes: Node[], made: Node[]) => ({
    label: `${verb} ${nodes.length === 1 ? labelOf(format, nodes[0]!) : `${nodes.length} Nodes`}`,
    made,
  });
  if (intent.kind === 'add') {
    const { addable, at, parent } = intent;
    const own = format.kind === 'world' && WORLD_ADDABLES.all.find(({ id }) => id === addable);
    if (own && 'create' in own) return own.create(work);
    const isAttached = parent !== undefined && format.addables.some(({ id, attaches }) => id === addable && attaches);
    const made = isAttached
      ? format.insert(draft, format.contentOf(addable, [0, 0, 0]), () => ({ parent: parentFor(format, parent) }))
      : insert(work, format.contentOf(addable, at), parent);
    return labelled('Add', made, made);
  }
  if (intent.kind === 'insert') {
    const made = insert(work, intent.content, intent.parent, intent.at);
    for (const ref of nodeRefsOfPasted(format, intent.content, made)) refs.push(ref);
    return labelled(intent.verb ?? 'Insert', made, made);
  }
  if (intent.kind === 'insertPoint') {
    const made = [insertPoint(format, draft, nodeFor(format, intent.node), intent.side)];
    return labelled('Insert', made, made);
  }
  const nodes = chosenNodes(format, intent.nodes);
  for (const node of nodes) requireAbility(format, node, intent.kind === 'delete' ? 'delete' : 'rearrange');
  switch (intent.kind) {
    case 'delete':
      for (const node of nodes) handOverLevel(draft, node);
      format.delete(draft, nodes);
      return labelled('Delete', nodes, []);
    case 'duplicate': {
      const content = format.copy(nodes, (node) => format.matrixOf(node));
      const made = format.insert(draft, content, (i) => justAfter(format, nodes[i]!));
      const withDescendants = (tops: Node[]) => tops.flatMap((top) => nodesUnder(format, top));
      const [originals, copies] = [withDescendants(nodes), withDescendants(made)];
      if (format.kind === 'scene') originals.forEach((node, i) => copyTransformHint(draft, node, copies[i]!));
      for (const ref of nodeRefsOfCopies(refs, originals, copies)) refs.push(ref);
      return labelled('Duplicate', nodes, made);
    }
    case 'group':
      return labelled('Group', nodes, [group(work, nodes)]);
    case 'ungroup':
      return labelled(
        'Ungroup',
        nodes,
        nodes.flatMap((node) => ungroup(work, node)),
      );
    case 'move': {
      const parent = nodeFor(format, intent.parent);
      let before = intent.before === undefined ? undefined : nodeFor(format, intent.before);
      while (before && nodes.includes(before)) before = justAfter(format, before).before;
      return labelled('Rearrange', nodes, move(work, nodes, { parent, before }));
    }
  }
}

/** The outermost of them, in the order of the hierarchy. */
export function chosenNodes(format: Format, handles: readonly Handle[]): Node[] {
  const nodes = handles.map((handle) => nodeFor(format, handle));
  const chosen = new Set(outermost(format, nodes));
  return chosen.size > 1 ? nodesUnder(format).filter((node) => chosen.has(node)) : [...chosen];
}

/** What Copy puts on the clipboard. */
export function copyOf(format: Format, handles: readonly Handle[]): JsonObject {
  const nodes = chosenNodes(format, handles).flatMap((node) =>
    format.typeOf(node).role === 'root' ? format.childrenOf(node) : [node],
  );
  return format.copy(nodes, (node) => worldMatrixOf(format, node).elements);
}

function justAfter(format: Format, node: Node): Destination {
  return { parent: format.parentOf(node)!, before: format.tree.after(node) };
}

function parentFor(format: Format, handle: Handle | undefined): Node {
  const parent = handle === undefined ? format.root : nodeFor(format, handle);
  requireAbility(format, parent, 'children');
  return parent;
}

function insert(work: Work, content: JsonObject, parentHandle: Handle | undefined, at: Vec3 = [0, 0, 0]): Node[] {
  const { format, draft } = work;
  const parent = parentFor(format, parentHandle);
  const nodes = format.insert(draft, content, () => ({ parent }));
  const shift = new Matrix4().makeTranslation(...at);
  for (const node of nodes) putAt(work, node, new Matrix4().fromArray(format.matrixOf(node)).premultiply(shift));
  return nodes;
}

function move(work: Work, nodes: readonly Node[], destination: Destination): Node[] {
  const { format, draft } = work;
  const { parent, before } = destination;
  requireAbility(format, parent, 'children');
  if (before && format.parentOf(before) !== parent) throw new UserError('The hierarchy has just changed. Try again.');
  return nodes.map((node) => {
    if (isInside(format, parent, node)) throw new UserError(`"${labelOf(format, node)}" cannot be put inside itself.`);
    const [world, changesParent] = [worldMatrixOf(format, node), format.parentOf(node) !== parent];
    if (changesParent) handOverLevel(draft, node);
    const moved = format.move(draft, node, destination);
    if (changesParent) putAt(work, moved, world);
    return moved;
  });
}

function group(work: Work, nodes: readonly Node[]): Node {
  const { format, draft } = work;
  const centre = new Vector3();
  for (const node of nodes) centre.add(new Vector3().setFromMatrixPosition(worldMatrixOf(format, node)));
  let first = nodes[0]!;
  while (!nodes.every((node) => isInside(format, node, format.parentOf(first)!))) first = format.parentOf(first)!;
  const parent = format.parentOf(first)!;
  // Unturned and unscaled in its parent, so that siblings need only new positions.
  const place = new Matrix4().setPosition(centre.divideScalar(nodes.length));
  const at = matrixUnder(format, parent, place).slice(12, 15) as Vec3;
  const rounded = at.map((value) => withoutNoise(Math.round(value * 1000) / 1000)) as Vec3;
  const [made] = format.insert(draft, format.contentOf('group', rounded), () => ({ parent, before: first }));
  const levels = nodes.filter((node) => isLevel(node) && format.parentOf(node) === parent);
  if (levels.length > 1)
    throw new UserError(
      `"${labelOf(format, parent)}" shows one of these levels at a time, so they cannot be one group.`,
    );
  if (levels[0]) handOverLevel(draft, levels[0], made);
  move(work, nodes, { parent: made! });
  return made!;
}

function ungroup(work: Work, node: Node): Node[] {
  const { format, draft } = work;
  const name = labelOf(format, node);
  if (!/^(Group|Object3D)$/.test(format.typeOf(node).label) || !format.can(node, 'children'))
    throw new UserError(`"${name}" is not a group. Drag its children out in the hierarchy.`);
  if (isLevel(node) && format.childrenOf(node).length > 1)
    throw new UserError(`"${name}" is a level of detail, which must be one node. Drag it out of its LOD first.`);
  const children = move(work, format.childrenOf(node), { parent: format.parentOf(node)!, before: node });
  handOverLevel(draft, node, children[0]);
  if (node.value.userData ?? node.value.animations)
    work.note(`The settings and clips of "${name}" went with the group. Undo brings them back.`);
  format.delete(draft, [node]);
  return children;
}

/** Gives a node the pose `world`, and says so if that skews it. */
function putAt({ format, draft, note }: Work, node: Node, world: Matrix4): void {
  const parent = format.parentOf(node);
  const matrix = parent ? matrixUnder(format, parent, world) : world.elements;
  if (isSkewed(matrix) && !isSkewed(format.matrixOf(node))) {
    note(
      `"${labelOf(format, node)}" is now skewed, because it is turned inside an uneven scale. ` +
        'three.js and threepp drop a skew when they load a file. Undo, or make that scale even.',
    );
  }
  format.setMatrix(draft, node, matrix);
}
