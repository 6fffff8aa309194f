import { Vector3 } from 'three/src/math/Vector3.js';
import type { Draft } from '../../../core/document/draft';
import { UserError } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import { pointNode } from '../../../core/model/derive/points';
import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';
import { ancestry } from '../../../core/model/nodes/placement';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { Layout } from './layout';
import { isUsable } from './path';
import { conveyorSettings, planOf, wallSettings } from './settings';

/** In meters: the length of a new wall, and its distance from the wall before it. */
const [MAX_LENGTH, GAP] = [1, 0.3];

/** The conveyor that a node is, or is inside. */
export function conveyorAround(format: Format, node: Node | undefined): Node | undefined {
  return ancestry(format, node).find((each) => conveyorSettings.isOn(entriesOf(format, each)));
}

/** Adds a short wall after the last one on the outer edge, or on the inner edge once the outer one is full. */
export function addWall(format: Format, draft: Draft, node: Node): Node {
  const conveyor = conveyorAround(format, node);
  if (!conveyor) throw new UserError(`"${labelOf(format, node)}" is not a conveyor.`);
  const { path, plan, edge } = new Layout(planOf(format, conveyor));
  const name = labelOf(format, conveyor);
  if (!path.spans.length) throw new UserError(`"${name}" has no path for a wall to follow. Give it two waypoints.`);

  const length = Math.min(MAX_LENGTH, path.length / 3);
  const walls = plan.walls.map(({ points }) =>
    points.filter(isUsable).map((point) => path.locate(new Vector3(...point))),
  );
  const rightwards = path.spans.reduce((sum, { from, to }) => sum - from.side.clone().cross(to.side).y, 0);
  const outer = rightwards < -1e-6 ? 1 : -1;
  for (const sign of [outer, -outer]) {
    const built = walls.filter((marks) => sign * marks.reduce((sum, { offset }) => sum + offset, 0) > 0).flat();
    const start = Math.max(0, ...built.map(({ distance }) => distance + Math.min(GAP, length / 2)));
    if (path.length - start < length / 2) continue;
    const end = Math.min(start + length, path.length);
    const [first, middle, last] = [start, (start + end) / 2, end].map((distance) => {
      const { at, side } = path.placeAt(distance);
      return at.addScaledVector(side, sign * edge);
    });
    const children = [first!, last!].map((point, i) => pointNode(i ? 'Point 2' : 'Point', rounded(point.sub(middle!))));
    const object = {
      ...pointNode('Wall', rounded(middle!)),
      type: 'Group',
      userData: wallSettings.add(() => undefined),
      children,
    };
    return format.insert(draft, { object }, () => ({ parent: conveyor }))[0]!;
  }
  throw new UserError(`Both edges of "${name}" have walls up to its end. Duplicate a wall, and drag it into a gap.`);
}

const rounded = (point: Vector3): Vec3 => point.toArray().map((value) => Number(value.toFixed(4)) + 0) as Vec3;
