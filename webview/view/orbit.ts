import CameraControls from 'camera-controls';
import { Box3, Matrix4, PerspectiveCamera, Plane, Quaternion, Ray, Raycaster, Sphere, Spherical } from 'three';
import { Vector2, Vector3, Vector4 } from 'three';
import type { Vec3 } from '../../core/formats/transform';

CameraControls.install({
  THREE: { Box3, Matrix4, Quaternion, Raycaster, Sphere, Spherical, Vector2, Vector3, Vector4 },
});

export interface Viewpoint {
  eye: Vec3;
  target: Vec3;
}

const FIELD_OF_VIEW = 50;
const TURN_PER_KEY = Math.PI / 18;
const ARROWS: Record<string, [right: number, down: number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
const ZOOMS: Record<string, number> = { '+': 0.2, '=': 0.2, '-': -0.25 };

/** The editor's camera. */
export class Orbit {
  readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  readonly target = new Vector3();
  readonly controls: CameraControls;

  /** @param onInput Asks for a frame. */
  constructor(
    canvas: HTMLCanvasElement,
    private readonly onInput: () => void,
  ) {
    this.camera.position.set(6, 5, 8);
    const feel = {
      smoothTime: 0.08,
      draggingSmoothTime: 0.03,
      dollyToCursor: true,
      minDistance: 0.01,
      maxDistance: 1e8,
    };
    this.controls = Object.assign(new CameraControls(this.camera, canvas), feel);
    this.controls.mouseButtons.middle = CameraControls.ACTION.TRUCK;
    this.controls.addEventListener('control', onInput);
    this.controls.addEventListener('transitionstart', onInput);
  }

  get viewpoint(): Viewpoint {
    const { controls } = this;
    return { eye: controls.getPosition(new Vector3()).toArray(), target: controls.getTarget(new Vector3()).toArray() };
  }

  set viewpoint({ eye, target }: Viewpoint) {
    void this.controls.setLookAt(...eye, ...target);
    this.onInput();
  }

  frame(bounds: Box3, isAnimated: boolean): void {
    const sphere = bounds.getBoundingSphere(new Sphere());
    if (bounds.isEmpty() || !Number.isFinite(sphere.radius + sphere.center.length())) return;
    sphere.radius = 1.15 * (sphere.radius || 2);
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

  /** @returns Whether the camera is still on its way. */
  advance(seconds: number): boolean {
    const { camera, controls } = this;
    const isMoving = controls.update(seconds);
    controls.getTarget(this.target, false);
    // Tied to the distance, so that a gripper and a landscape both get the depth buffer's precision.
    camera.near = controls.distance / 200;
    camera.far = Math.max(controls.distance * 1000, 5000);
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    return isMoving;
  }

  /** The ground in the middle of the view, or the orbit's centre if the ground is not in sight. */
  groundInView(): Vector3 {
    const { camera, target } = this;
    const sight = new Ray(camera.position, camera.getWorldDirection(new Vector3()));
    const ground = sight.intersectPlane(new Plane(new Vector3(0, 1, 0)), new Vector3());
    return ground && ground.distanceTo(target) < this.controls.distance ? ground : target.clone();
  }
}

/** Reads threepp's `x,y,z@x,y,z`. */
export function parseViewpoint(text: string): Viewpoint | undefined {
  const points = text.split('@').map((point) => point.split(',').map((number) => Number.parseFloat(number)));
  const isWhole = points.length === 2 && points.every((point) => point.length === 3 && point.every(Number.isFinite));
  const [eye, target] = points as [Vec3, Vec3];
  return isWhole && String(eye) !== String(target) ? { eye, target } : undefined;
}
