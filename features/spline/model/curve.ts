import { CatmullRomCurve3 } from 'three/src/extras/curves/CatmullRomCurve3.js';
import { TubeGeometry } from 'three/src/geometries/TubeGeometry.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Surface } from '../../../core/model/components/derivation';
import { NO_SURFACE, surfaceOf } from '../../../core/model/derive/surface';
import type { Vec3 } from '../../../core/model/nodes/transform';

/** Not an interface, which would not count as JSON. */
export type SplineShape = {
  type: 'centripetal' | 'chordal' | 'catmullrom';
  closed: boolean;
  tension: number;
  samples: number;
  points: Vec3[];
};

/** In meters. Neighboring points nearer than this count as one. */
const MIN_POINT_SPACING = 1e-6;
const MAX_TUBE_VERTICES = 200_000;

export const maxRings = (sides: number): number => Math.floor(MAX_TUBE_VERTICES / (sides + 1));

/** Drops each point that repeats the one before, where the curve would have no tangent. */
function distinctPoints({ points, closed }: SplineShape): Vector3[] {
  const distinct: Vector3[] = [];
  for (const point of points.map((each) => new Vector3(...each)))
    if (!distinct.length || point.distanceTo(distinct.at(-1)!) > MIN_POINT_SPACING) distinct.push(point);
  if (closed && distinct.length > 1 && distinct[0]!.distanceTo(distinct.at(-1)!) <= MIN_POINT_SPACING) distinct.pop();
  return distinct;
}

/** `undefined` without two distinct points. */
export function curveOf(shape: SplineShape): { curve: CatmullRomCurve3; divisions: number } | undefined {
  const { type, closed, tension, samples } = shape;
  const points = distinctPoints(shape);
  if (points.length < 2) return undefined;
  const curve = new CatmullRomCurve3(points, closed, type, tension);
  curve.arcLengthDivisions = Math.max(curve.arcLengthDivisions, points.length * 20);
  return { curve, divisions: samples * (closed ? points.length : points.length - 1) };
}

export function tubeAlong(shape: SplineShape, radius: number, sides: number): Surface {
  const { curve, divisions = 0 } = curveOf(shape) ?? {};
  if (!curve) return NO_SURFACE;
  // Where the curve stops or turns back, three.js finds no tangent, and every ring after that would collapse.
  const tangentAt = curve.getTangentAt.bind(curve);
  curve.getTangentAt = (u, target) => {
    const tangent = tangentAt(u, target);
    return tangent.lengthSq() > 0.5 ? tangent : tangent.subVectors(curve.points[1]!, curve.points[0]!).normalize();
  };
  const rings = Math.min(divisions, maxRings(sides));
  return surfaceOf(new TubeGeometry(curve, rings, radius, sides, shape.closed));
}
