// The circular fillets of a path. They are computed in the XZ plane, and their height changes linearly.
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Waypoint } from './settings';

export const UP = new Vector3(0, 1, 0);
/** In radians. A corner within this of going straight on, or straight back, gets no arc. */
const MIN_TURN = 0.02;
const USABLE_SHARE = 0.95;

export interface Corner {
  waypoint: Vector3;
  /** In radians about Y. */
  turn: number;
  /** Horizontal, and pointing to the inside of the turn. */
  bisector: Vector3;
  /** The radius after clamping to `maxRadius`. It is 0 for a sharp corner. */
  radius: number;
  maxRadius: number;
  center: Vector3;
  /** Where the arc leaves the straights. */
  start: Vector3;
  end: Vector3;
}

export const level = (vector: Vector3): Vector3 => vector.clone().setY(0);

/** In radians about Y. */
export const turnBetween = (a: Vector3, b: Vector3): number => Math.atan2(a.z * b.x - a.x * b.z, a.x * b.x + a.z * b.z);

/** For each waypoint its corner, or nothing where the path does not turn. */
export function cornersOf(waypoints: readonly Waypoint[]): (Corner | undefined)[] {
  const points = waypoints.map(({ at }) => new Vector3(...at));
  const legs = points.slice(1).map((point, i) => point.clone().sub(points[i]!));
  const turns = points.map((_, i) => {
    const [before, after] = [legs[i - 1], legs[i]];
    const turn = before && after && level(before).length() && level(after).length() ? turnBetween(before, after) : 0;
    return Math.abs(turn) > MIN_TURN && Math.abs(turn) < Math.PI - MIN_TURN ? turn : 0;
  });
  const shareBeside = (i: number): number => (turns[i] && waypoints[i]!.radius > 0 ? 0.5 : 1);

  return turns.map((turn, i) => {
    if (!turn) return undefined;
    const [waypoint, before, after] = [points[i]!, legs[i - 1]!, legs[i]!];
    const [back, ahead] = [level(before).length(), level(after).length()];
    const slope = Math.tan(Math.abs(turn) / 2);
    const maxRadius = (USABLE_SHARE * Math.min(back * shareBeside(i - 1), ahead * shareBeside(i + 1))) / slope;
    const radius = Math.min(waypoints[i]!.radius, maxRadius);
    const bisector = level(after).normalize().sub(level(before).normalize()).normalize();
    return {
      ...{ waypoint, turn, bisector, radius, maxRadius },
      center: waypoint.clone().addScaledVector(bisector, radius / Math.cos(turn / 2)),
      start: waypoint.clone().addScaledVector(before, (-radius * slope) / back),
      end: waypoint.clone().addScaledVector(after, (radius * slope) / ahead),
    };
  });
}

/** @param share From 0 at the start to 1 at the end. */
export function pointOnArc({ center, start, end, turn }: Corner, share: number): Vector3 {
  const spoke = level(start.clone().sub(center)).applyAxisAngle(UP, turn * share);
  return spoke.add(center).setY(start.y + (end.y - start.y) * share);
}

/** How far the middle of the arc is from the waypoint, for each meter of radius. */
const bulgeOf = ({ turn }: Corner): number => 1 / Math.cos(turn / 2) - 1;

/** The middle of the arc, but at least `clearance` from the waypoint. */
export function gripOf(corner: Corner, clearance: number): Vector3 {
  return corner.waypoint.clone().addScaledVector(corner.bisector, Math.max(corner.radius * bulgeOf(corner), clearance));
}

/** The radius that brings the middle of the arc nearest to a point, to a centimeter. */
export function radiusThrough(corner: Corner, point: Vector3): number {
  const radius = point.clone().sub(corner.waypoint).dot(corner.bisector) / bulgeOf(corner);
  return Math.max(0, Math.min(Math.round(100 * radius), Math.floor(100 * corner.maxRadius))) / 100;
}
