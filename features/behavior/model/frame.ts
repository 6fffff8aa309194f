// The boxes that a door's frame collides as. All lengths are in meters.
import { Box3, Vector3 } from 'three';

const MAX_FRAME_DEPTH = 0.6;
const MIN_SLAB_THICKNESS = 0.01;
const MAX_SLABS = 50;
const AXES = ['x', 'y', 'z'] as const;

const sizeOf = (box: Box3): Vector3 => box.getSize(new Vector3());
const isSlab = (box: Box3): boolean => Math.min(...sizeOf(box)) >= MIN_SLAB_THICKNESS;

/** Subtracts the moving parts' boxes, at rest, from each fixed mesh's box. Keeps the `MAX_SLABS` largest pieces. */
export function frameSlabs(fixed: readonly Box3[], moving: readonly Box3[]): Box3[] {
  const slabs = fixed.flatMap((whole) => {
    const holes = moving.map((part) => holeFor(part, whole));
    return holes.reduce((left, hole) => largest(left.flatMap((box) => without(box, hole))), [whole].filter(isSlab));
  });
  return largest(slabs);
}

function largest(boxes: Box3[]): Box3[] {
  const volumeOf = (box: Box3): number => [...sizeOf(box)].reduce((volume, length) => volume * length);
  return boxes.sort((a, b) => volumeOf(b) - volumeOf(a)).slice(0, MAX_SLABS);
}

/** A door's leaf is thinner than its frame, so the hole is extended through the frame's whole depth. */
function holeFor(part: Box3, frame: Box3): Box3 {
  const size = sizeOf(part);
  const depth = AXES.reduce((thinnest, axis) => (size[axis] < size[thinnest] ? axis : thinnest));
  const hole = part.clone();
  if (sizeOf(frame)[depth] <= MAX_FRAME_DEPTH + 1e-6) [hole.min[depth], hole.max[depth]] = [-Infinity, Infinity];
  return hole;
}

/** Subtracts a hole from a box. The jambs are cut first, so that they have the frame's whole height. */
function without(box: Box3, hole: Box3): Box3[] {
  if (AXES.some((axis) => hole.min[axis] >= box.max[axis] || hole.max[axis] <= box.min[axis])) return [box];
  const rest = box.clone();
  return (['x', 'z', 'y'] as const).flatMap((axis) => {
    const [before, after] = [rest.clone(), rest.clone()];
    before.max[axis] = rest.min[axis] = Math.max(rest.min[axis], hole.min[axis]);
    after.min[axis] = rest.max[axis] = Math.min(rest.max[axis], hole.max[axis]);
    return [before, after].filter(isSlab);
  });
}
