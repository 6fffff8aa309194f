import { signal } from '@preact/signals';
import { Spherical, Vector3 } from 'three';
import type { Viewport } from '../../../viewer/viewport';

const RADIANS_PER_PIXEL = 0.004;
const RADIANS_PER_SECOND = 1.5;
/** By `KeyboardEvent.code`, so that WASD works on any layout. */
const MOVES = new Map<string, [right: number, up: number, back: number]>([
  ['KeyW', [0, 0, -1]],
  ['KeyS', [0, 0, 1]],
  ['KeyA', [-1, 0, 0]],
  ['KeyD', [1, 0, 0]],
  ['KeyE', [0, 1, 0]],
  ['KeyQ', [0, -1, 0]],
]);
const TURNS = new Map<string, [right: number, down: number]>([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);

/** A fly camera. The orbit target stays in front of it, so orbiting resumes from where the flight ends. */
export class Flight {
  readonly isOn = signal(false);
  /** Meters per second. */
  readonly speed = signal(1);
  private readonly held = new Set<string>();
  private isBoosting = false;

  constructor(private readonly viewport: Viewport) {
    const { canvas, orbit } = viewport;
    viewport.beforeFrame.push((seconds) => this.advance(seconds));
    this.isOn.subscribe((isOn) => {
      orbit.hold(this, isOn);
      this.held.clear();
      if (!isOn) return;
      orbit.setOrthographic(false);
      this.speed.value = orbit.controls.distance / 2;
      canvas.focus();
    });
    canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
      if (buttons && this.isOn.peek()) this.look(movementX * RADIANS_PER_PIXEL, movementY * RADIANS_PER_PIXEL);
    });
    canvas.addEventListener('wheel', ({ deltaY }) => {
      if (this.isOn.peek()) this.speed.value *= 1.2 ** -Math.sign(deltaY);
    });
    canvas.addEventListener('keyup', (event) => this.press(event, false));
    canvas.addEventListener('blur', () => this.held.clear());
  }

  /** @returns Whether the key moves or turns the camera. */
  press({ code, shiftKey }: KeyboardEvent, isDown: boolean): boolean {
    this.isBoosting = shiftKey;
    if (!this.isOn.peek() || !(MOVES.has(code) || TURNS.has(code))) return false;
    this.held[isDown ? 'add' : 'delete'](code);
    this.viewport.requestFrame();
    return true;
  }

  private advance(seconds: number): boolean {
    if (!this.held.size) return false;
    const { controls, camera } = this.viewport.orbit;
    const step = new Vector3();
    for (const code of this.held) {
      const [[right, up, back], turn] = [MOVES.get(code) ?? [0, 0, 0], TURNS.get(code)];
      step.add(new Vector3(right, 0, back).applyQuaternion(camera.quaternion)).y += up;
      if (turn) this.look(turn[0] * RADIANS_PER_SECOND * seconds, turn[1] * RADIANS_PER_SECOND * seconds);
    }
    step.setLength(seconds * this.speed.peek() * (this.isBoosting ? 4 : 1));
    void controls.moveTo(...controls.getTarget(new Vector3()).add(step).toArray());
    return true;
  }

  private look(right: number, down: number): void {
    const { orbit } = this.viewport;
    const { eye, target } = orbit.viewpoint;
    const sight = new Spherical().setFromVector3(new Vector3(...target).sub(new Vector3(...eye)));
    sight.theta -= right;
    sight.phi = Math.min(Math.max(sight.phi + down, 0.01), Math.PI - 0.01);
    const ahead = new Vector3().setFromSpherical(sight).add(new Vector3(...eye));
    orbit.viewpoint = { eye, target: ahead.toArray() };
  }
}
