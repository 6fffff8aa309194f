// The middle line of a conveyor's carrying surface, as straight spans. Its meshes and its colliders both follow this.
import { CatmullRomCurve3 } from 'three/src/extras/curves/CatmullRomCurve3.js';
import { Line3 } from 'three/src/math/Line3.js';
import { clamp } from 'three/src/math/MathUtils.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { partitionPoint } from '../../../core/collections';
import { cornersOf, level, pointOnArc, turnBetween, UP, type Corner } from './corners';
import type { Deck, Plan, Waypoint } from './settings';

/** In meters. Nearer points count as one. */
const MIN_SPAN = 1e-3;
/** In meters from the conveyor's origin. */
export const MAX_COORDINATE = 1e5;
const MAX_STEPS = 2000;
const MAX_MITER = 2;

export interface Station {
  at: Vector3;
  /** In meters along the path. */
  distance: number;
  /** Horizontal and to the right. It is longer than 1 at a mitered corner, so that the edges stay parallel. */
  side: Vector3;
}

export interface Span {
  from: Station;
  to: Station;
  deck: Deck;
  /** How far cargo turns on it, in radians about Y. */
  turn: number;
  /** The fillet that it is part of. */
  bend?: Corner;
}

/** A place on the path. The directions have a length of 1 and are square to each other. */
export interface Place {
  at: Vector3;
  forward: Vector3;
  up: Vector3;
  side: Vector3;
}

/** A point of the path, with the properties of the span that starts at it. */
interface Knot {
  at: Vector3;
  deck: Deck;
  side?: Vector3;
  bend?: Corner;
  isCurved?: boolean;
}

export const isUsable = (point: readonly number[]): boolean => point.every((part) => Math.abs(part) < MAX_COORDINATE);

/** The usable waypoints. Of neighbors in the same place, only the last is kept. */
export function distinctWaypoints(waypoints: readonly Waypoint[]): Waypoint[] {
  return distinct(
    waypoints.filter(({ at }) => isUsable(at)),
    ({ at }) => new Vector3(...at),
  );
}

export class Path {
  readonly spans: Span[];
  readonly stations: Station[];
  readonly length: number;

  constructor({ waypoints: given, smooth, samples }: Pick<Plan, 'waypoints' | 'smooth' | 'samples'>) {
    const waypoints = distinctWaypoints(given);
    const corners = cornersOf(waypoints);
    const isSpline = smooth && waypoints.length > 2 && !corners.some((corner) => corner?.radius);
    const steps = Math.max(1, Math.min(samples, Math.floor(MAX_STEPS / waypoints.length)));
    const all = isSpline ? splineKnots(waypoints, steps) : filletKnots(waypoints, corners, steps);
    const knots = distinct(all, ({ at }) => at).filter(isNeeded);
    this.stations = stationsThrough(knots.map(({ at }) => at));
    this.stations.forEach((station, i) => (station.side = knots[i]!.side ?? station.side));
    this.spans = this.stations.slice(1).map((to, i) => {
      const [from, { deck, bend, isCurved }] = [this.stations[i]!, knots[i]!];
      return { from, to, deck, bend, turn: isCurved ? turnBetween(from.side, to.side) : 0 };
    });
    this.length = this.stations.at(-1)?.distance ?? 0;
  }

  /** The path must have a span. `distance` is clamped to its length. */
  placeAt(distance: number): Place {
    const { spans } = this;
    const { from, to, turn } = spans[partitionPoint(spans, (span) => span.to.distance < distance)] ?? spans.at(-1)!;
    const share = clamp((distance - from.distance) / (to.distance - from.distance), 0, 1);
    const chord = to.at.clone().sub(from.at).normalize();
    const side = ((!turn && sideOf(chord)) || from.side.clone().lerp(to.side, share)).normalize();
    const up = side.clone().cross(chord).normalize();
    return { at: from.at.clone().lerp(to.at, share), forward: up.clone().cross(side), up, side };
  }

  /**
   * How far along the path the nearest place is, and how far to its right the point lies.
   * Height counts for little: it only tells apart stretches that pass over each other.
   */
  locate(point: Vector3): { distance: number; offset: number } {
    const [line, nearest, flat] = [new Line3(), new Vector3(), level(point)];
    let [least, distance] = [Infinity, 0];
    for (const { from, to } of this.spans) {
      line.set(level(from.at), level(to.at));
      const share = line.distanceSq() ? line.closestPointToPointParameter(flat, true) : 0;
      const { x, y, z } = nearest.lerpVectors(from.at, to.at, share).sub(point);
      const gap = Math.hypot(x, y / 10, z);
      if (gap < least) [least, distance] = [gap, from.distance + share * (to.distance - from.distance)];
    }
    const { at, side } = this.placeAt(distance);
    return { distance, offset: point.clone().sub(at).dot(side) };
  }
}

/** Stations along a polyline, with mitered corners. */
export function stationsThrough(given: readonly Vector3[]): Station[] {
  const points = distinct(given, (point) => point);
  const sides = points.slice(1).map((point, i) => sideOf(point.clone().sub(points[i]!)));
  let [distance, last] = [0, sides.find(Boolean) ?? new Vector3(0, 0, 1)];
  return points.map((at, i) => {
    const before = last;
    last = sides[i] ?? last;
    distance += at.distanceTo(points[i - 1] ?? at);
    const middle = before.clone().add(last).divideScalar(2);
    const side = middle.length() < 1e-3 ? before.clone() : middle.setLength(Math.min(1 / middle.length(), MAX_MITER));
    return { at, distance, side };
  });
}

/** Nothing for a direction that is straight up or down. */
function sideOf(direction: Vector3): Vector3 | undefined {
  const side = direction.clone().normalize().cross(UP);
  return side.length() > 1e-6 ? side.normalize() : undefined;
}

function distinct<T>(items: readonly T[], pointOf: (item: T) => Vector3): T[] {
  const kept: T[] = [];
  for (const item of items.toReversed())
    if (!kept.length || pointOf(item).distanceTo(pointOf(kept.at(-1)!)) >= MIN_SPAN) kept.push(item);
  return kept.reverse();
}

/** Drops collinear knots, so that a straight is one span with no seam for cargo to catch on. */
function isNeeded(knot: Knot, i: number, knots: readonly Knot[]): boolean {
  const [before, after] = [knots[i - 1], knots[i + 1]];
  if (!before || !after || knot.side || before.deck !== knot.deck) return true;
  return knot.at.clone().sub(before.at).angleTo(after.at.clone().sub(knot.at)) > 1e-6;
}

function splineKnots(waypoints: readonly Waypoint[], samples: number): Knot[] {
  const curve = new CatmullRomCurve3(waypoints.map(({ at }) => new Vector3(...at)));
  const steps = (waypoints.length - 1) * samples;
  curve.arcLengthDivisions = Math.max(200, 4 * steps);
  return curve.getSpacedPoints(steps).map((at, i) => {
    const middle = curve.getUtoTmapping(Math.min((i + 0.5) / steps, 1), 0);
    return { at, deck: waypoints[Math.floor(middle * (waypoints.length - 1))]!.deck, isCurved: true };
  });
}

function filletKnots(
  waypoints: readonly Waypoint[],
  corners: readonly (Corner | undefined)[],
  samples: number,
): Knot[] {
  return waypoints.flatMap(({ at, deck }, i): Knot[] => {
    const corner = corners[i];
    if (!corner?.radius) return [{ at: new Vector3(...at), deck }];
    // The count is even, because the deck may change in the middle of the arc.
    const steps = 2 * Math.ceil((samples * Math.abs(corner.turn)) / Math.PI - 1e-9);
    return Array.from({ length: steps + 1 }, (_, step) => {
      const point = pointOnArc(corner, step / steps);
      return {
        at: point,
        deck: step < steps / 2 ? waypoints[i - 1]!.deck : deck,
        side: level(point.clone().sub(corner.center)).setLength(Math.sign(corner.turn)),
        ...(step < steps && { bend: corner, isCurved: true }),
      };
    });
  });
}
