import { Vector3 } from 'three/src/math/Vector3.js';
import { asList, asNumber, type JsonObject } from '../../document/json';
import { asVec3, type Vec3 } from '../nodes/transform';

export const STEPS_PER_SPAN = 8;

export interface River {
  points: Vec3[];
  /** One for each point. */
  widths: number[];
  /** How far the water lies below the points. */
  depth: number;
}

/** A cut across the ribbon, in world space. */
export interface RiverSample {
  centre: Vector3;
  /** From the centre to one bank. */
  side: Vector3;
}

export function readRiver(value: JsonObject): River {
  const points = asList(value.controlPoints).map((point) => asVec3(point, 0));
  const widths = asList(value.widths);
  return {
    points,
    widths: points.map((_, i) => asNumber(widths[Math.min(i, widths.length - 1)], 1)),
    depth: asNumber(value.depth, 0),
  };
}

/** Point i is sample i × `STEPS_PER_SPAN`. There are none under two points. */
export function riverSamples({ points, widths, depth }: River): RiverSample[] {
  const count = points.length < 2 ? 0 : (points.length - 1) * STEPS_PER_SPAN + 1;
  const places = Array.from({ length: count }, (_, i) => ({
    span: Math.floor(i / STEPS_PER_SPAN),
    t: (i % STEPS_PER_SPAN) / STEPS_PER_SPAN,
  }));
  const centres = places.map(({ span, t }) => catmullRom(points, span, t).sub(new Vector3(0, depth, 0)));
  return places.map(({ span, t }, i) => {
    const from = Math.min(i, count - 2);
    const along = centres[from + 1]!.clone().sub(centres[from]!);
    const width = widths[span]! * (1 - t) + (widths[span + 1] ?? 0) * t;
    return { centre: centres[i]!, side: new Vector3(-along.z, 0, along.x).setLength(width / 2) };
  });
}

/** Uniform, with the end points repeated. three.js's own curve extrapolates them, and so runs elsewhere. */
export function catmullRom(points: readonly Vec3[], span: number, t: number): Vector3 {
  const weights = [((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2, ((4 - 3 * t) * t + 1) * t, (t - 1) * t * t];
  const pointAt = (i: number): Vector3 => new Vector3(...points[Math.max(0, Math.min(i, points.length - 1))]!);
  return weights.reduce((sum, weight, i) => sum.addScaledVector(pointAt(span + i - 1), weight / 2), new Vector3());
}
