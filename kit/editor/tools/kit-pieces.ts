// Tells the pieces of a building kit, which overlap on purpose when snapped, from props. All lengths are in meters.
import { Vector3, type Box3 } from 'three';

/** A model that is no longer, wider or taller is a piece only if nothing that it meets is taller. */
const MAX_SMALL_SIZE = 1.95;
const [MAX_WALL_THICKNESS, MAX_FLOOR_THICKNESS] = [0.5, 0.3];
/** Steps, ramps and blocks measure whole multiples of `MODULE`, or of a larger grid step. */
const [MODULE, MODULE_TOLERANCE] = [0.5, 0.02];
/** Of a pillar's height: how far its top may be from the wall's. */
const LEVEL_TOLERANCE = 0.1;

/**
 * @param box Of the model, in its own axes.
 * @param isBlocked Whether a box in those axes is inside something.
 */
export function isKitPiece(box: Box3, step: number, isBlocked: (part: Box3) => boolean): boolean {
  const size = box.getSize(new Vector3());
  const isBlockedAt = (height: number): boolean => {
    const layer = box.clone();
    layer.min.y = layer.max.y = box.max.y + height;
    return isBlocked(layer);
  };
  if (Math.max(...size) <= MAX_SMALL_SIZE) return !isBlockedAt(0.1);

  const [along, across] = size.x > size.z ? (['x', 'z'] as const) : (['z', 'x'] as const);
  const isWhole = (length: number): boolean =>
    [MODULE, Math.max(MODULE, step)].some(
      (unit) => Math.abs(length - unit * Math.round(length / unit)) < MODULE_TOLERANCE,
    );
  const isPanel = size[across] <= MAX_WALL_THICKNESS || size.y <= MAX_FLOOR_THICKNESS;
  if (size[along] > MAX_SMALL_SIZE && (isPanel || (size[across] > MAX_SMALL_SIZE && [size.x, size.z].every(isWhole))))
    return true;
  // A pillar or a corner ends where its wall does.
  if (isBlockedAt(-LEVEL_TOLERANCE * size.y) && !isBlockedAt(LEVEL_TOLERANCE * size.y)) return true;
  // A door has room in its middle, and a wall at each side.
  const half = new Vector3().setComponent(along === 'x' ? 0 : 2, size[along] / 2);
  const middle = box.clone().expandByVector(
    half
      .clone()
      .setY(size.y / 2)
      .multiplyScalar(-0.5),
  );
  const sides = [1, -1].map((side) => middle.clone().translate(half.clone().multiplyScalar(side)));
  return size[across] <= MAX_WALL_THICKNESS && !isBlocked(middle) && sides.every(isBlocked);
}
