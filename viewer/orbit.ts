import { signal } from '@preact/signals-core';
import CameraControls from 'camera-controls';
import {
  Box3,
  MathUtils,
  Matrix4,
  OrthographicCamera,
  PerspectiveCamera,
  Plane,
  Quaternion,
  Ray,
  Raycaster,
  Sphere,
  Spherical,
  Vector2,
  Vector3,
  Vector4,
} from 'three';
import type { Vec3 } from '../core/model/nodes/transform';
import type { Viewpoint } from '../core/model/nodes/viewpoint';
import {
  ARROWS,
  clipPlanesAt,
  DISTANCE_LIMITS,
  FIELD_OF_VIEW,
  FIRST_EYE,
  sphereToFrame,
  TURN_PER_KEY,
  ZOOMS,
} from './camera-rules';

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

/** Where the camera stands, seen from its target. */
export const SIDES = {
  Right: [1, 0, 0],
  Left: [-1, 0, 0],
  Top: [0, 1, 0],
  Bottom: [0, -1, 0],
  Front: [0, 0, 1],
  Back: [0, 0, -1],
} satisfies Record<string, Vec3>;
export type Side = keyof typeof SIDES;

/** The viewport's orbit camera, perspective or orthographic. */
export class Orbit {
  readonly target = new Vector3();
  readonly controls: CameraControls;
  readonly isOrthographic = signal(false);
  /** The controls move this camera. The orthographic one copies it, and matches its field at the target's distance. */
  private readonly perspective = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly orthographic = new OrthographicCamera();
  private readonly holders = new Set<object>();
  /** Set while the view is orthographic only because it looks along this axis. */
  private axis: Vector3 | undefined;

  /** @param onInput Asks for a frame. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly onInput: () => void,
  ) {
    this.perspective.position.set(...FIRST_EYE);
    const feel = {
      smoothTime: 0.08,
      draggingSmoothTime: 0.03,
      dollyToCursor: true,
      ...DISTANCE_LIMITS,
    };
    this.controls = Object.assign(new CameraControls(this.perspective, canvas), feel);
    this.controls.mouseButtons.middle = CameraControls.ACTION.TRUCK;
    this.controls.addEventListener('control', onInput);
    this.controls.addEventListener('transitionstart', onInput);
  }

  get camera(): PerspectiveCamera | OrthographicCamera {
    return this.isOrthographic.value ? this.orthographic : this.perspective;
  }

  set aspect(aspect: number) {
    this.perspective.aspect = aspect;
  }

  get viewpoint(): Viewpoint {
    const { controls } = this;
    return { eye: controls.getPosition(new Vector3()).toArray(), target: controls.getTarget(new Vector3()).toArray() };
  }

  set viewpoint({ eye, target }: Viewpoint) {
    void this.controls.setLookAt(...eye, ...target);
    this.onInput();
  }

  /** The mouse does not move the camera while any tool holds it. */
  hold(holder: object, isHeld: boolean): void {
    if (isHeld) this.holders.add(holder);
    else this.holders.delete(holder);
    this.controls.enabled = !this.holders.size;
  }

  setOrthographic(isOrthographic: boolean): void {
    this.axis = undefined;
    this.isOrthographic.value = isOrthographic;
    this.onInput();
  }

  /** Orthographic, until the user orbits away. */
  lookFrom(side: Side): void {
    const direction = new Vector3(...SIDES[side]);
    const { theta, phi } = new Spherical().setFromVector3(direction);
    void this.controls.rotateTo(theta, phi);
    if (this.axis ?? !this.isOrthographic.peek()) this.axis = direction;
    this.isOrthographic.value = true;
    this.onInput();
  }

  frame(bounds: Box3, isAnimated: boolean): void {
    const sphere = sphereToFrame(bounds);
    if (!sphere) return;
    void this.controls.fitToSphere(sphere, isAnimated && !matchMedia('(prefers-reduced-motion: reduce)').matches);
    this.onInput();
  }

  /** Arrows orbit, with Shift they pan, and plus and minus zoom. @returns Whether the key was one of these. */
  steer({ key, shiftKey }: KeyboardEvent): boolean {
    const { controls } = this;
    const [arrow, zoom, pace] = [ARROWS[key], ZOOMS[key], controls.distance / 10];
    if (zoom) void controls.dolly(zoom * controls.distance, true);
    else if (arrow && shiftKey) void controls.truck(arrow[0] * pace, arrow[1] * pace, true);
    else if (arrow) void controls.rotate(arrow[0] * TURN_PER_KEY, arrow[1] * TURN_PER_KEY, true);
    return Boolean(arrow ?? zoom);
  }

  /** @returns Whether the camera is still moving. */
  advance(seconds: number): boolean {
    const { perspective, orthographic, controls } = this;
    const isMoving = controls.update(seconds);
    const { distance } = controls;
    controls.getTarget(this.target, false);
    Object.assign(perspective, clipPlanesAt(distance));

    const backward = new Vector3(0, 0, 1).applyQuaternion(perspective.quaternion);
    if (this.axis && backward.dot(this.axis) < 0.9999) this.setOrthographic(false);
    const top = distance * Math.tan(MathUtils.degToRad(FIELD_OF_VIEW / 2));
    const right = top * perspective.aspect;
    // The orthographic camera stands far back, so that its near plane clips nothing.
    const standOff = Math.max(20 * distance, 200);
    Object.assign(orthographic, { top, bottom: -top, right, left: -right, near: 0, far: 2 * standOff });
    orthographic.position.copy(this.target).addScaledVector(backward, standOff);
    orthographic.quaternion.copy(perspective.quaternion);
    for (const camera of [perspective, orthographic]) {
      camera.updateProjectionMatrix();
      camera.updateMatrixWorld();
    }
    return isMoving;
  }

  /** The ground along a ray, or in the middle of the view. Where that is out of sight, a point as far as the target. */
  groundAlong(sight = new Ray(this.camera.position, this.camera.getWorldDirection(new Vector3()))): Vector3 {
    const level = sight.closestPointToPoint(this.target, new Vector3());
    const ground = sight.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
    return ground && ground.distanceTo(level) < this.controls.distance ? ground : level;
  }
}
