import type { EulerOrder, Pose, TransformChange, TransformPart, Vec3 } from './transform';
import { anglesOf, toDegrees, toRadians } from './transform';

/**
 * What a drag from one pose to another should store: only the axes that it changed, rounded to the precision of a
 * mouse drag. `undefined` if it changed none.
 * @param shown The angles of `from` as the inspector has them, which the new ones stay near.
 */
export function draggedChange(
  part: TransformPart,
  from: Pose,
  to: Pose,
  order: EulerOrder,
  shown: Vec3,
): TransformChange | undefined {
  if (![...to.position, ...to.quaternion, ...to.scale].every(Number.isFinite)) return undefined;
  const valuesOf = (pose: Pose) =>
    part === 'rotation' ? anglesOf(pose.quaternion, order, shown).map(toDegrees) : pose[part];
  const [before, after] = [valuesOf(from), valuesOf(to)];
  const distances = after.map((value, axis) => Math.abs(value - before[axis]!));
  const farthest = Math.max(...distances);
  if (farthest < 1e-9) return undefined;
  const decimals = Math.max(part === 'rotation' ? 2 : 3, 1 - Math.floor(Math.log10(farthest)));
  const rounded = after.map((value) => Number(value.toFixed(decimals)) + 0);
  const stored = part === 'rotation' ? rounded.map(toRadians) : rounded;
  return { [part]: stored.map((value, axis) => (distances[axis]! > farthest * 1e-5 ? value : null)) };
}
