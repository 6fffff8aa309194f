export const FIXED_STEP = 1 / 60;

/** How many frames of `dt` cover this many seconds. At least one. */
export const framesIn = (seconds: number, dt: number): number => Math.max(1, Math.ceil(seconds / dt - 1e-6));

/** Frame time and simulated time. */
export class Clock {
  frames = 0;
  frameDt = 0;
  wallTime = 0;
  steps = 0;
  /** Without it, the view gets the poses of the last step as they are. */
  interpolates = true;
  private accumulator = 0;

  get simTime(): number {
    return this.steps * FIXED_STEP;
  }

  /** How far the frame is between the last step and the next, from 0 to 1. */
  get fraction(): number {
    return Math.max(0, this.accumulator / FIXED_STEP);
  }

  /** The same for the view alone. What scripts and sensors can read must not depend on it. */
  get blend(): number {
    return this.interpolates ? this.fraction : 1;
  }

  /** How many fixed steps are due in a frame of `dt` seconds. Those beyond `maxSteps` are dropped. */
  stepsFor(dt: number, maxSteps: number): number {
    this.accumulator += dt;
    const due = Math.floor(this.accumulator / FIXED_STEP + 1e-6);
    this.accumulator -= due * FIXED_STEP;
    return Math.min(due, maxSteps);
  }

  countFrame(dt: number): void {
    this.frames++;
    this.frameDt = dt;
    this.wallTime += dt;
  }
}
