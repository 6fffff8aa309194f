// Fits a river to the terrain. Bloom's ribbon is level from bank to bank, and neither follows the ground nor cuts it.
import type { Vector3 } from 'three/src/math/Vector3.js';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { catmullRom, riverSamples, STEPS_PER_SPAN, type River } from '../../../core/model/world-format/river';
import { toMillimeter, type Terrain } from '../../../core/model/world-format/terrain';
import { surfaceHeightAt } from './grid';

/** In meters above the ground, for a river without a bed. */
const RIVER_CLEARANCE = 0.1;
/** In meters below the lower bank, for a river in a bed. */
const BANK_HEIGHT = 0.15;
/** In meters: how far the water may stray from the ground before the river gets more points. */
const TOLERANCE = 0.35;
/** The spacings of points to try, in cells. The first that meets the tolerance is taken. */
const SPACINGS = [Infinity, 24, 12, 8, 5, 3, 2];
const MAX_POINTS_PER_SPAN = 64;
const MAX_CUTS_PER_STEP = 32;
const CORRECTIONS = 4;

/** A cross-section of the river's ribbon. */
interface Cut {
  span: number;
  centre: Vector3;
  side: Vector3;
}

/** Cross-sections along the ribbon's straight segments, two or more per cell. */
export function cutsAlong(river: River, cellSize: number): Cut[] {
  const samples = riverSamples(river);
  return samples.slice(1).flatMap((to, step) => {
    const from = samples[step]!;
    const count = Math.min(MAX_CUTS_PER_STEP, Math.ceil((2 * from.centre.distanceTo(to.centre)) / cellSize) || 1);
    return Array.from({ length: count + 1 }, (_, i) => ({
      span: Math.floor(step / STEPS_PER_SPAN),
      centre: from.centre.clone().lerp(to.centre, i / count),
      side: from.side.clone().lerp(to.side, i / count),
    }));
  });
}

/**
 * Where the water is to be, with points added where the ground rises or falls between those that were clicked.
 * @param hasBed It then lies just below its lower bank. Otherwise it lies over the ground, and no lower than `clicked`.
 */
export function fittedCourse(
  terrain: Terrain | undefined,
  clicked: readonly Vec3[],
  width: number,
  hasBed: boolean,
): Vec3[] {
  const lifted = clicked.map(([x, y, z]): Vec3 => [x, y + RIVER_CLEARANCE, z]);
  let course = lifted;
  for (const spacing of terrain ? SPACINGS : []) {
    course = subdivided(lifted, spacing * terrain!.cellSize);
    if (fit(terrain!, course, width, hasBed) <= TOLERANCE) break;
  }
  return course.map((point) => point.map(toMillimeter) as Vec3);
}

function subdivided(points: readonly Vec3[], spacing: number): Vec3[] {
  return points.flatMap(([x, y, z], span): Vec3[] => {
    const next = points[span + 1];
    if (!next) return [[x, y, z]];
    const count = Math.min(MAX_POINTS_PER_SPAN, Math.round(Math.hypot(next[0] - x, next[2] - z) / spacing) || 1);
    return Array.from({ length: count }, (_, i) => catmullRom(points, span, i / count).toArray());
  });
}

/** Sets the heights of `points`. @returns The farthest that this leaves the water from where it should be. */
function fit(terrain: Terrain, points: Vec3[], width: number, hasBed: boolean): number {
  const river = { points, widths: points.map(() => width), depth: 0 };
  const levelAt = ({ centre, side }: Omit<Cut, 'span'>): number => {
    const ground = [-1, -0.5, 0, 0.5, 1].flatMap(
      (share) => surfaceHeightAt(terrain, centre.x + share * side.x, centre.z + share * side.z) ?? [],
    );
    if (!ground.length) return centre.y;
    return hasBed ? Math.min(...ground) - BANK_HEIGHT : Math.max(centre.y, Math.max(...ground) + RIVER_CLEARANCE);
  };
  const samples = riverSamples(river);
  points.forEach((point, i) => (point[1] = levelAt(samples[i * STEPS_PER_SPAN]!)));

  // Between its points the curve must neither leave its bed nor, without one, go under the ground.
  const [toward, shifted] = [hasBed ? -1 : 1, points.map(() => 0)];
  for (let pass = 0; pass < CORRECTIONS; pass++) {
    const shifts = points.map(() => 0);
    for (const cut of cutsAlong(river, terrain.cellSize))
      for (const end of [cut.span, cut.span + 1])
        shifts[end] = Math.max(shifts[end]!, toward * (levelAt(cut) - cut.centre.y));
    shifts.forEach((shift, i) => {
      points[i]![1] += toward * shift;
      shifted[i]! += shift;
    });
  }
  const errors = cutsAlong(river, terrain.cellSize).map((cut) => Math.abs(levelAt(cut) - cut.centre.y));
  return [...errors, ...shifted].reduce((worst, error) => Math.max(worst, error));
}
