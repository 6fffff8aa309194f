import { effect, signal, type ReadonlySignal } from '@preact/signals';
import { Vector3 } from 'three';
import type { Node } from '../../../core/model/nodes/format';
import { Chase } from '../../../viewer/chase';
import type { Viewport } from '../../../viewer/viewport';

/** Has the viewport's camera chase a node. */
export class Follower {
  readonly isOn = signal(false);
  private readonly chase = new Chase();

  /** @param subject The chase pauses while this is undefined. */
  constructor(
    private readonly viewport: Viewport,
    private readonly subject: ReadonlySignal<Node | undefined>,
  ) {
    viewport.beforeFrame.push((seconds) => this.follow(seconds));
    effect(() => {
      void [this.isOn.value, subject.value];
      this.chase.heading = undefined;
      viewport.requestFrame();
    });
  }

  private follow(seconds: number): boolean {
    const { view, orbit } = this.viewport;
    const subject = this.isOn.peek() ? this.subject.peek() : undefined;
    const pose = subject && view.poseOf(subject.handle);
    if (!pose) return false;
    const world = pose.parentWorld.multiply(pose.local);
    const target = orbit.controls.getTarget(new Vector3());
    const shift = this.chase.shift(world, target, orbit.controls.distance, seconds);
    if (shift) void orbit.controls.moveTo(...target.add(shift).toArray());
    // An orthographic view keeps the direction that the user chose.
    if (orbit.isOrthographic.peek()) this.chase.heading = undefined;
    const turn = this.chase.turn(world, seconds);
    if (turn !== undefined) void orbit.controls.rotate(turn, 0);
    return (shift ?? turn) !== undefined;
  }
}
