import { Euler, Matrix4, Quaternion, Ray, Vector2, Vector3, type Camera } from 'three';
import type { FrameChanges, PlaySetup, Tick } from '../../../core/runtime/context/protocol';
import type { LevelHooks, PlayedLevel } from '../../../kit/web/extension-points';
import { matrixIn, surfaceAt } from '../../../kit/web/level-space';
import { boundsOfObjects } from '../../../viewer/camera-rules';
import { Head } from '../model/head';
import type { WalkerView } from '../model/messages';
import { isWater, startAt } from '../runtime/start';

/** Makes the user's camera the walker's eyes, for as long as there is a walker. */
export class WalkerCamera implements LevelHooks {
  private readonly head = new Head();
  private visit: WalkerView | undefined;
  /** The camera's own pose, while the walker has it. */
  private saved: { position: Vector3; quaternion: Quaternion; matrix: Matrix4 } | undefined;

  constructor(
    private readonly level: PlayedLevel,
    private readonly camera: Camera,
  ) {
    if (level.canvas) this.followDrags(level.canvas);
  }

  /** Where the file has no Player Start, the walker starts on what is in the middle of the view. */
  setup(): Partial<PlaySetup> {
    const { level, camera } = this;
    const [hit, sight] = [surfaceAt(level, camera, new Vector2(), isWater), matrixIn(level, camera)];
    const { y: heading } = new Euler().setFromRotationMatrix(new Matrix4().extractRotation(sight), 'YXZ');
    return { start: startAt(hit?.point ?? this.nearestToMiddle(sight), hit?.normal, heading) };
  }

  tick(seconds: number, keys: readonly string[]): Partial<Tick> {
    const { head } = this;
    if (this.visit) head.steer(seconds, keys);
    return { gaze: { turn: head.turn, pitch: head.pitch } };
  }

  frame({ visit }: FrameChanges): void {
    this.visit = visit;
    this.moveCamera();
  }

  hasCamera(): boolean {
    return this.saved !== undefined;
  }

  stop(): void {
    const { camera, saved } = this;
    this.saved = this.visit = undefined;
    if (!saved) return;
    camera.position.copy(saved.position);
    camera.quaternion.copy(saved.quaternion);
    camera.matrix.copy(saved.matrix);
    camera.matrixWorldNeedsUpdate = true;
    camera.updateWorldMatrix(true, false);
  }

  /** The point of the line of sight that is nearest to the middle of the level. */
  private nearestToMiddle(sight: Matrix4): Vector3 {
    const { root } = this.level;
    const middle = root.worldToLocal(boundsOfObjects([root]).getCenter(new Vector3()));
    return new Ray().applyMatrix4(sight).closestPointToPoint(middle, new Vector3());
  }

  private moveCamera(): void {
    const { camera, visit } = this;
    if (!visit) return;
    const { position, quaternion, matrix, parent } = camera;
    this.saved ??= { position: position.clone(), quaternion: quaternion.clone(), matrix: matrix.clone() };
    const eyes = new Matrix4().makeRotationFromEuler(this.head.rotationFrom(visit.startHeading));
    this.level.root.updateWorldMatrix(true, false);
    const toParent = parent ? matrixIn(this.level, parent).invert() : this.level.root.matrixWorld;
    eyes
      .setPosition(...visit.eye)
      .premultiply(toParent)
      .decompose(position, quaternion, new Vector3());
    camera.updateMatrix();
    camera.updateWorldMatrix(false, false);
  }

  private followDrags(canvas: HTMLElement): void {
    const { signal } = this.level;
    // Safari gives a finger no `movementX`.
    let last: PointerEvent | undefined;
    const press = (event: PointerEvent): void => {
      if (!this.visit || document.pointerLockElement) return;
      last = event;
      if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    };
    const move = (event: PointerEvent): void => {
      if (!this.visit) return;
      if (document.pointerLockElement === canvas) this.head.drag(event.movementX, event.movementY);
      else if (event.buttons && last?.pointerId === event.pointerId) {
        this.head.drag(event.clientX - last.clientX, event.clientY - last.clientY);
        last = event;
      } else return;
      this.moveCamera();
    };
    canvas.addEventListener('pointerdown', press, { signal });
    canvas.addEventListener('pointermove', move, { signal });
    canvas.addEventListener('pointerup', ({ pointerId }) => last?.pointerId === pointerId && (last = undefined), {
      signal,
    });
    // The finger would scroll the page instead.
    canvas.addEventListener('touchmove', (event) => this.visit && event.preventDefault(), { signal, passive: false });
  }
}
