// Where nodes are in the world, from the document alone.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { UserError } from '../../errors';
import { labelOf, type Format, type Node } from './format';
import { withoutNoise } from './transform';

export function worldMatrixOf(format: Format, node: Node | undefined): Matrix4 {
  if (!node) return new Matrix4();
  return worldMatrixOf(format, format.parentOf(node)).multiply(new Matrix4().fromArray(format.matrixOf(node)));
}

/** The matrix that puts a child of `parent` at `world`. */
export function matrixUnder(format: Format, parent: Node, world: Matrix4): number[] {
  const parentWorld = worldMatrixOf(format, parent);
  if (!parentWorld.determinant()) {
    throw new UserError(`"${labelOf(format, parent)}" has a scale of 0, which would flatten what is put in it.`);
  }
  return parentWorld.invert().multiply(world).elements.map(withoutNoise);
}

/** Whether the axes are no longer square to each other, which no position, rotation and scale can express. */
export function isSkewed(matrix: ArrayLike<number>): boolean {
  const dot = (a: number, b: number): number =>
    matrix[a]! * matrix[b]! + matrix[a + 1]! * matrix[b + 1]! + matrix[a + 2]! * matrix[b + 2]!;
  const leans = (a: number, b: number): boolean => dot(a, b) ** 2 > 1e-8 * dot(a, a) * dot(b, b);
  return leans(0, 4) || leans(0, 8) || leans(4, 8);
}

/** `node` and all above it, up to the root. */
export function ancestry(format: Format, node: Node | undefined): Node[] {
  const nodes: Node[] = [];
  for (let one = node; one; one = format.parentOf(one)) nodes.push(one);
  return nodes;
}

export function isInside(format: Format, node: Node | undefined, ancestor: Node): boolean {
  return node !== undefined && (node === ancestor || isInside(format, format.parentOf(node), ancestor));
}

/** Tests whether a node is one of these, or somewhere under one. */
export function insideAny(format: Format, nodes: readonly Node[]): (node: Node | undefined) => boolean {
  const chosen = new Set(nodes);
  const isCovered = (node: Node | undefined): boolean =>
    node !== undefined && (chosen.has(node) || isCovered(format.parentOf(node)));
  return isCovered;
}

/** Leaves out each node that is inside another of them, since it goes wherever that one goes. */
export function outermost(format: Format, nodes: readonly Node[]): Node[] {
  const isCovered = insideAny(format, nodes);
  return [...new Set(nodes)].filter((node) => !isCovered(format.parentOf(node)));
}
