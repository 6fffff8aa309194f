import { Vector3, type Matrix4 } from 'three';

/** Smoothing times in seconds. Without them the camera would pick up a body's jitter, and swing at each turn. */
const POSITION_LAG = 0.09;
const HEADING_LAG = 0.15;
/** The heading is followed only while the horizontal part of the subject's forward vector is longer than this. */
const MIN_HORIZONTAL = 0.15;

const share = (seconds: number, lag: number): number => 1 - Math.exp(-seconds / lag);

/** A chase camera. The user's offset from the subject turns with the subject's heading, and never rolls or pitches. */
export class Chase {
  /** The subject's heading in radians, as far as the camera has followed it. Clear it to start from the next one. */
  heading: number | undefined;

  /** @returns How far the orbit's target is to move. Nothing once it has caught up. */
  shift(subject: Matrix4, target: Vector3, distance: number, seconds: number): Vector3 | undefined {
    const gap = new Vector3().setFromMatrixPosition(subject).sub(target);
    const isBehind = gap.length() > 1e-4 * distance && Number.isFinite(gap.length());
    return isBehind ? gap.multiplyScalar(share(seconds, POSITION_LAG)) : undefined;
  }

  /** @returns How far the camera is to turn about the vertical, in radians. Nothing once it has caught up. */
  turn(subject: Matrix4, seconds: number): number | undefined {
    const { x, z } = new Vector3(0, 0, -1).transformDirection(subject);
    if (!(Math.hypot(x, z) > MIN_HORIZONTAL)) return undefined;
    const heading = Math.atan2(-x, -z);
    this.heading ??= heading;
    const turn = Math.atan2(Math.sin(heading - this.heading), Math.cos(heading - this.heading));
    if (Math.abs(turn) < 1e-4) return undefined;
    const step = turn * share(seconds, HEADING_LAG);
    this.heading += step;
    return step;
  }
}
