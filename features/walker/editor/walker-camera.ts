import { batch, computed, signal } from '@preact/signals';
import { Ray, Vector3 } from 'three';
import type { Viewpoint } from '../../../core/model/nodes/viewpoint';
import type { FrameChanges, PlaySetup, Tick } from '../../../core/runtime/context/protocol';
import type { Editor } from '../../../kit/editor/editor';
import type { PlayHooks } from '../../../viewer/extension-points';
import type { Viewport } from '../../../viewer/viewport';
import { Head } from '../model/head';
import type { WalkerView } from '../model/messages';
import { isWater, startAt } from '../runtime/start';

/** The distance to the camera's target, in meters. The near plane follows from it. */
const TARGET_DISTANCE = 10;

/** The page's side of the walker: the camera is its eyes, and a drag or the arrows turn its head. */
export class WalkerCamera implements PlayHooks {
  /** Nothing unless a walker is in play. */
  readonly gait = signal<'walking' | 'flying' | undefined>(undefined);
  /** The user has stepped out to the editor's camera. */
  readonly isWatching = signal(false);
  readonly hasCamera = computed(() => this.gait.value !== undefined && !this.isWatching.value);
  private visit: WalkerView | undefined;
  private head = new Head();
  private savedView: { viewpoint: Viewpoint; isOrthographic: boolean } | undefined;
  private readonly viewport: Viewport;

  constructor({ viewport }: Editor) {
    this.viewport = viewport;
    const { canvas } = viewport;
    const press = (event: PointerEvent): void => {
      if (!this.hasCamera.peek()) return;
      // With Shift held for running, a drag would draw a selection box.
      event.stopImmediatePropagation();
      canvas.focus();
      canvas.setPointerCapture(event.pointerId);
    };
    canvas.addEventListener('pointerdown', press, { capture: true });
    canvas.addEventListener('pointermove', ({ buttons, movementX, movementY }) => {
      if (!buttons || !this.hasCamera.peek()) return;
      this.head.drag(movementX, movementY);
      this.moveCamera();
    });
    this.hasCamera.subscribe((has) => (has ? this.takeCamera() : this.returnCamera()));
  }

  /** Where the file has no Player Start, the walker starts on what is in the middle of the view. */
  setup(): Partial<PlaySetup> {
    const { orbit, view } = this.viewport;
    const sight = new Ray(orbit.camera.position, orbit.camera.getWorldDirection(new Vector3()));
    const hit = view.cast(sight, isWater);
    return { start: startAt(hit?.point ?? orbit.target, hit?.normal, orbit.controls.azimuthAngle) };
  }

  tick(seconds: number, keys: readonly string[]): Partial<Tick> {
    const { head } = this;
    if (this.hasCamera.peek()) head.steer(seconds, keys);
    this.moveCamera();
    return { gaze: { turn: head.turn, pitch: head.pitch, isWatching: this.isWatching.peek() } };
  }

  frame({ visit }: FrameChanges): void {
    this.show(visit);
  }

  stop(): void {
    this.show(undefined);
  }

  /** Without a visit there is no walker, or Play has stopped. */
  private show(visit: WalkerView | undefined): void {
    this.visit = visit;
    batch(() => {
      this.gait.value = visit && (visit.isFlying ? 'flying' : 'walking');
      if (!visit) [this.head, this.isWatching.value] = [new Head(), false];
    });
    this.moveCamera();
  }

  private moveCamera(): void {
    if (!this.visit || !this.hasCamera.peek()) return;
    const { eye, startHeading } = this.visit;
    const sight = new Vector3(0, 0, -TARGET_DISTANCE).applyEuler(this.head.rotationFrom(startHeading));
    this.viewport.orbit.viewpoint = { eye, target: sight.add(new Vector3(...eye)).toArray() };
  }

  private takeCamera(): void {
    const { orbit, canvas, isImmersed } = this.viewport;
    this.savedView = { viewpoint: orbit.viewpoint, isOrthographic: orbit.isOrthographic.peek() };
    orbit.hold(this, (isImmersed.value = true));
    orbit.setOrthographic(false);
    if (document.hasFocus()) canvas.focus();
    this.moveCamera();
  }

  private returnCamera(): void {
    const { orbit, isImmersed } = this.viewport;
    if (!this.savedView) return;
    orbit.viewpoint = this.savedView.viewpoint;
    orbit.setOrthographic(this.savedView.isOrthographic);
    orbit.hold(this, (isImmersed.value = false));
    this.savedView = undefined;
  }
}
