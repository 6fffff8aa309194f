import { effect, signal, type ReadonlySignal } from '@preact/signals';
import { Vector3 } from 'three';
import type { Node } from '../../../core/model/nodes/format';
import type { Viewport } from '../../../viewer/viewport';

/** Smoothing times in seconds. Without them the camera would pick up a body's jitter, and swing at each turn. */
const POSITION_LAG = 0.09;
const HEADING_LAG = 0.15;
/** The heading is followed only while the horizontal part of the subject's forward vector is longer than this. */
const MIN_HORIZONTAL = 0.15;

/** A chase camera. The user's offset from the subject turns with the subject's heading, and never rolls or pitches. */
export class Follower {
  readonly isOn = signal(false);
  /** The subject's heading in radians, as far as the camera has followed it. */
  private heading: number | undefined;

  /** @param subject The chase pauses while this is undefined. */
  constructor(
    private readonly viewport: Viewport,
    private readonly subject: ReadonlySignal<Node | undefined>,
  ) {
    viewport.beforeFrame.push((seconds) => this.chase(seconds));
    effect(() => {
      void [this.isOn.value, subject.value];
      this.heading = undefined;
      viewport.requestFrame();
    });
  }

  private chase(seconds: number): boolean {
    const { view, orbit } = this.viewport;
    const subject = this.isOn.peek() ? this.subject.peek() : undefined;
    const pose = subject && view.poseOf(subject.handle);
    if (!pose) return false;
    const world = pose.parentWorld.multiply(pose.local);
    const target = orbit.controls.getTarget(new Vector3());
    const gap = new Vector3().setFromMatrixPosition(world).sub(target);
    const isBehind = gap.length() > 1e-4 * orbit.controls.distance && Number.isFinite(gap.length());
    if (isBehind) void orbit.controls.moveTo(...target.addScaledVector(gap, share(seconds, POSITION_LAG)).toArray());

    const { x, z } = new Vector3(0, 0, -1).transformDirection(world);
    if (!(Math.hypot(x, z) > MIN_HORIZONTAL)) return isBehind;
    const heading = Math.atan2(-x, -z);
    // An orthographic view keeps the direction that the user chose.
    if (this.heading === undefined || orbit.isOrthographic.peek()) this.heading = heading;
    const turn = Math.atan2(Math.sin(heading - this.heading), Math.cos(heading - this.heading));
    if (Math.abs(turn) < 1e-4) return isBehind;
    const step = turn * share(seconds, HEADING_LAG);
    this.heading += step;
    void orbit.controls.rotate(step, 0);
    return true;
  }
}

const share = (seconds: number, lag: number): number => 1 - Math.exp(-seconds / lag);
