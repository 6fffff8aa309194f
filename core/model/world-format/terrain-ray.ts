import { Ray } from 'three/src/math/Ray.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { asNumber } from '../../document/json';
import type { Terrain } from './terrain';

export interface GroundHit {
  /** Relative to the terrain's origin. */
  point: Vector3;
  /** The vertices of the triangle. */
  corners: [number, number, number];
}

/** Lets a ray that runs exactly along an edge meet one of its triangles. */
const EPSILON = 1e-9;

/**
 * Where a ray first meets the triangles. It visits only the cells under the ray, so no tree needs rebuilding as a brush works.
 * @param ray Relative to the terrain's origin.
 */
export function castOnTerrain(terrain: Terrain, { origin, direction }: Ray): GroundHit | undefined {
  const { width, depth, cellSize, heights } = terrain;
  const [startX, startZ] = [origin.x / cellSize, origin.z / cellSize];
  const [velocityX, velocityZ] = [direction.x / cellSize, direction.z / cellSize];
  const [[enterX, leaveX], [enterZ, leaveZ]] = [
    slabInterval(startX, velocityX, width),
    slabInterval(startZ, velocityZ, depth),
  ];
  const enter = Math.max(0, enterX, enterZ);
  if (width < 2 || depth < 2 || !(enter <= Math.min(leaveX, leaveZ))) return undefined;
  const firstCell = (at: number, vertices: number): number => Math.max(0, Math.min(Math.floor(at), vertices - 2));
  let [x, z] = [firstCell(startX + enter * velocityX, width), firstCell(startZ + enter * velocityZ, depth)];

  while (x >= 0 && z >= 0 && x < width - 1 && z < depth - 1) {
    const near = z * width + x;
    const far = near + width + 1;
    const [u, v] = [startX - x, startZ - z];
    const base = asNumber(heights[near], 0);
    const across = asNumber(heights[far], 0) - base;
    let first: { time: number; third: number } | undefined;
    // Both triangles share the diagonal from `near` to `far`.
    for (let half = 0; half < 2; half++) {
      const third = half ? near + 1 : near + width;
      const rise = asNumber(heights[third], 0) - base;
      const slopeX = half ? rise : across - rise;
      const slopeZ = across - slopeX;
      const time =
        (base + slopeX * u + slopeZ * v - origin.y) / (direction.y - slopeX * velocityX - slopeZ * velocityZ);
      const long = half ? u + time * velocityX : v + time * velocityZ;
      const short = half ? v + time * velocityZ : u + time * velocityX;
      const isInside = short >= -EPSILON && short <= long + EPSILON && long <= 1 + EPSILON;
      if (isInside && time >= 0 && time < (first?.time ?? Infinity)) first = { time, third };
    }
    if (first) {
      const point = new Vector3().copy(origin).addScaledVector(direction, first.time);
      return { point, corners: first.third === near + 1 ? [near, far, first.third] : [near, first.third, far] };
    }
    if (!velocityX && !velocityZ) break;
    const nextX = velocityX ? (Number(velocityX > 0) - u) / velocityX : Infinity;
    const nextZ = velocityZ ? (Number(velocityZ > 0) - v) / velocityZ : Infinity;
    if (nextX < nextZ) x += Math.sign(velocityX);
    else z += Math.sign(velocityZ);
  }
  return undefined;
}

/** When a ray comes over the grid along one axis, and when it leaves. */
function slabInterval(start: number, velocity: number, vertices: number): [number, number] {
  if (!velocity) return start >= 0 && start <= vertices - 1 ? [-Infinity, Infinity] : [Infinity, -Infinity];
  const [first, last] = [-start / velocity, (vertices - 1 - start) / velocity];
  return [Math.min(first, last), Math.max(first, last)];
}
