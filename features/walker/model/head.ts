import { Euler } from 'three/src/math/Euler.js';
import { clamp } from 'three/src/math/MathUtils.js';

const RADIANS_PER_PIXEL = 0.004;
const RADIANS_PER_SECOND = 2;
const MAX_PITCH = Math.PI / 2 - 0.01;

/** Where the walker looks. A drag or the arrows turn it. */
export class Head {
  turn = 0;
  pitch = 0;

  /** In pixels. */
  drag(right: number, down: number): void {
    this.look(-right * RADIANS_PER_PIXEL, -down * RADIANS_PER_PIXEL);
  }

  steer(seconds: number, keys: readonly string[]): void {
    const angle = (more: string, less: string): number =>
      (Number(keys.includes(more)) - Number(keys.includes(less))) * seconds * RADIANS_PER_SECOND;
    this.look(angle('ArrowLeft', 'ArrowRight'), angle('ArrowUp', 'ArrowDown'));
  }

  rotationFrom(startHeading: number): Euler {
    return new Euler(this.pitch, startHeading + this.turn, 0, 'YXZ');
  }

  private look(left: number, up: number): void {
    this.turn += left;
    this.pitch = clamp(this.pitch + up, -MAX_PITCH, MAX_PITCH);
  }
}
