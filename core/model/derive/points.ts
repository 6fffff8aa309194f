// The points of a path are ordinary child nodes. This adds one where it continues the path.
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Draft } from '../../document/draft';
import type { JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import type { PathPoints } from '../components/derivation';
import { labelOf, type Format, type Node } from '../nodes/format';
import type { Vec3 } from '../nodes/transform';
import { placement } from '../scene-format/primitives';
import { derivingOn } from './derive';

export interface NodePath {
  owner: Node;
  points: Node[];
  declared: PathPoints;
}

export function pathOf(format: Format, owner: Node | undefined): NodePath | undefined {
  const declared = owner && derivingOn(format, owner).find(({ derive }) => derive.points)?.derive.points;
  return declared && { owner, declared, points: declared.of(format, owner) };
}

/** The path that a node is a point of. */
export function pathThrough(format: Format, node: Node): NodePath | undefined {
  const path = pathOf(format, format.parentOf(node));
  return path?.points.includes(node) ? path : undefined;
}

export function pointNode(name: string, position: Vec3): JsonObject {
  return { uuid: '', type: 'Object3D', name, layers: 1, matrix: placement(position) };
}

/** @param node A point, or the path's own node, which stands for its first or last point. */
export function insertPoint(format: Format, draft: Draft, node: Node, side: 'before' | 'after'): Node {
  const path = pathOf(format, node) ?? pathThrough(format, node);
  if (!path) throw new UserError(`"${labelOf(format, node)}" is not a spline, a conveyor or one of their points.`);
  const { owner, points, declared } = path;
  const step = side === 'after' ? 1 : -1;
  const index = node !== owner ? points.indexOf(node) : step > 0 ? points.length - 1 : 0;
  const wraps = points.length > 2 && declared.isClosed?.(format, owner);
  const [from, ahead, behind] = [index, index + step, index - step].map((i) => {
    const point = points[wraps ? (i + points.length) % points.length : i];
    return point && new Vector3().fromArray(format.matrixOf(point), 12);
  });
  const position = from?.clone() ?? new Vector3();
  if (ahead) position.lerp(ahead, 0.5);
  else if (behind && !behind.equals(position)) position.multiplyScalar(2).sub(behind);
  else if (from) position.x += step;

  const siblings = format.childrenOf(owner);
  const before = points.length ? siblings[siblings.indexOf(points[index]!) + Math.max(step, 0)] : siblings[0];
  const rounded = position.toArray().map((value) => Number(value.toFixed(4))) as Vec3;
  return format.insert(draft, { object: pointNode(declared.name, rounded) }, () => ({ parent: owner, before }))[0]!;
}
