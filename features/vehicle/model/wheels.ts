// A vehicle's frame, track, wheelbase and springs.
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import type { Format, Node } from '../../../core/model/nodes/format';
import type { VehicleSettings } from './component';

export const GRAVITY = 9.81;
const MIN_SPAN = 0.05;
/** In 1/s: a spring's natural frequency, and its damping per kg. Above these, it is unstable and throws the vehicle. */
const [MAX_SPRING_FREQUENCY, MAX_DAMPING_RATE] = [60, 40];

export const mean = (numbers: number[]): number => numbers.reduce((sum, each) => sum + each) / numbers.length;

/** The meshes and linked models from this node down. It stops counting at `enough`. */
export function countMeshes(format: Format, node: Node, enough: number): number {
  let count = Number(format.typeOf(node).role === 'mesh' || 'threeppAsset' in node.value);
  for (const child of format.childrenOf(node)) {
    if (count >= enough) break;
    count += countMeshes(format, child, enough - count);
  }
  return count;
}

/** An orthonormal, right-handed frame at the node's origin, with the node's Y. Nothing for a scale of 0. */
export function uprightFrame(world: Matrix4): Matrix4 | undefined {
  if (!Number.isFinite(1 / world.determinant())) return undefined;
  const [up, along] = [1, 2].map((column) => new Vector3().setFromMatrixColumn(world, column)) as [Vector3, Vector3];
  along.projectOnPlane(up.normalize()).normalize();
  return new Matrix4().makeBasis(up.clone().cross(along), up, along).copyPosition(world);
}

export interface Stance {
  /** In the space of the hubs: at their middle, with Z towards the front axle and X to the left. */
  frame: Matrix4;
  track: number;
  wheelbase: number;
}

/** @param hubs Front right, front left, rear right and rear left, with Y up. @returns Why not, if they span no area. */
export function stanceOf(hubs: Vector3[]): Stance | string {
  const [frontRight, frontLeft, rearRight, rearLeft] = hubs as [Vector3, Vector3, Vector3, Vector3];
  const [front, rear] = [frontRight.clone().lerp(frontLeft, 0.5), rearRight.clone().lerp(rearLeft, 0.5)];
  const forward = front.clone().sub(rear).setY(0);
  const wheelbase = forward.length();
  if (!(wheelbase >= MIN_SPAN))
    return 'Seen along its Y, its front and rear wheels are under 5 cm apart. Pick them again, or put the model in a group whose Y is up.';
  const frame = new Matrix4().makeRotationY(Math.atan2(forward.x, forward.z)).setPosition(front.lerp(rear, 0.5));
  const left = new Vector3().setFromMatrixColumn(frame, 0);
  const gaps = [frontLeft.clone().sub(frontRight).dot(left), rearLeft.clone().sub(rearRight).dot(left)];
  const track = mean(gaps.map(Math.abs));
  if (track >= MIN_SPAN) return { frame, track, wheelbase };
  return 'Its left and right wheels are under 5 cm apart. Pick them again, or make the model larger.';
}

/** The springs that Play uses: those of the settings, softened where they would be unstable. */
export function springsOf({ mass, stiffness, damping, travel }: VehicleSettings) {
  const load = mass / 4;
  const usable = Math.min(stiffness, load * MAX_SPRING_FREQUENCY ** 2);
  return {
    stiffness: usable,
    damping: Math.min(damping, load * MAX_DAMPING_RATE),
    /** How far below the top of its travel a hub is at rest. */
    droop: Math.max(travel - (load * GRAVITY) / usable, 0),
  };
}
