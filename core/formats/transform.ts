// Single modules of three.js, so that the extension host does not load a renderer.
import { Euler } from 'three/src/math/Euler.js';
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Quaternion } from 'three/src/math/Quaternion.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { asNumbers, type Json } from '../document/json';

export type Vec3 = [x: number, y: number, z: number];
export type Quat = [x: number, y: number, z: number, w: number];
export type EulerOrder = 'XYZ' | 'YXZ' | 'ZXY' | 'ZYX' | 'YZX' | 'XZY';

export const TRANSFORM_PARTS = ['position', 'rotation', 'scale'] as const;
export type TransformPart = (typeof TRANSFORM_PARTS)[number];

/** Relative to the parent. The rotation is in radians. */
export type Transform = Record<TransformPart, Vec3>;

/** A null axis keeps its value, so that two views can edit one node without undoing each other. */
export type TransformChange = Partial<Record<TransformPart, readonly (number | null)[]>>;

export interface Pose {
  position: Vec3;
  quaternion: Quat;
  scale: Vec3;
}

export const IDENTITY: readonly number[] = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

export const toDegrees = (radians: number): number => (radians * 180) / Math.PI;
export const toRadians = (degrees: number): number => (degrees * Math.PI) / 180;

export function asVec3(value: Json | undefined, fallback: number): Vec3 {
  const [x = fallback, y = fallback, z = fallback] = asNumbers(value, 3) ?? [];
  return [x, y, z];
}

export function changed(current: Vec3, axes: readonly (number | null)[] | undefined): Vec3 {
  return current.map((value, i) => axes?.[i] ?? value) as Vec3;
}

/** Drops the last digits that trigonometry leaves behind, such as 6e-17 for 0. */
export function withoutNoise(value: number): number {
  return Math.abs(value) < 1e-12 ? 0 : Number(value.toPrecision(14));
}

/** `after`, but with the numbers of `before` where only arithmetic has changed them. */
export function withoutDrift(before: readonly number[], after: readonly number[]): number[] {
  return after.map((value, i) => (Math.abs(value - before[i]!) <= 1e-10 * (1 + Math.abs(value)) ? before[i]! : value));
}

/** The parts and axes in which two matrices differ. */
export function changeBetween(before: readonly number[], after: readonly number[], order: EulerOrder): TransformChange {
  const [from, to] = [decompose(before), decompose(after)];
  const change: TransformChange = {};
  const differ = (a: readonly number[], b: readonly number[]) => a.some((value, i) => Math.abs(value - b[i]!) > 1e-9);
  if (differ(from.position, to.position))
    change.position = to.position.map((value, axis) => (value === from.position[axis] ? null : value));
  if (!differ(before.slice(0, 12), after.slice(0, 12))) return change;
  // Together, because a mirror may have passed from one to the other.
  change.rotation = anglesOf(to.quaternion, order).map(withoutNoise);
  change.scale = to.scale.map((factor) => Number(factor.toPrecision(12)));
  return change;
}

export function quaternionOf(rotation: Vec3, order: EulerOrder): Quat {
  return new Quaternion().setFromEuler(new Euler(...rotation, order)).toArray();
}

/** Two sets of angles give each rotation. The smaller one is what a person typed: (0, 120°, 0), not (180°, 60°, 180°). */
export function anglesOf(quaternion: Quat, order: EulerOrder): Vec3 {
  const { x, y, z } = new Euler().setFromQuaternion(new Quaternion(...quaternion).normalize(), order);
  const first: Vec3 = [x, y, z];
  const middleAxis = 'XYZ'.indexOf(order.charAt(1));
  const second = first.map((angle, axis) => wrap(axis === middleAxis ? Math.PI - angle : angle + Math.PI)) as Vec3;
  return Math.hypot(...second) < Math.hypot(...first) - 1e-9 ? second : first;
}

/** Column-major, as three.js stores it. */
export function compose({ position, quaternion, scale }: Pose): number[] {
  return new Matrix4().compose(new Vector3(...position), new Quaternion(...quaternion), new Vector3(...scale)).elements;
}

/** Unlike three.js, it keeps the rotation of a flattened matrix and puts a mirror on the axis that needs the least turn. */
export function decompose(matrix: ArrayLike<number>): Pose {
  const axes = [0, 4, 8].map((at) => new Vector3().fromArray(matrix, at)) as [Vector3, Vector3, Vector3];
  const scale = axes.map((axis) => axis.length()) as Vec3;
  for (const axis of axes) axis.normalize();
  completeBasis(axes);
  if (new Vector3().crossVectors(axes[0], axes[1]).dot(axes[2]) < 0) {
    const alignment = axes.map((axis, i) => axis.getComponent(i));
    const mirrored = alignment.indexOf(Math.min(...alignment));
    axes[mirrored]!.negate();
    scale[mirrored]! *= -1;
  }
  const quaternion = new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(...axes)).normalize();
  return { position: [matrix[12]!, matrix[13]!, matrix[14]!], quaternion: quaternion.toArray(), scale };
}

/** Gives a direction to each axis that a zero scale has erased. */
function completeBasis(axes: [Vector3, Vector3, Vector3]): void {
  const known = axes.filter((axis) => axis.lengthSq() > 0);
  if (known.length === 3) return;
  if (known.length === 2) {
    const i = axes.findIndex((axis) => !known.includes(axis));
    axes[i]!.crossVectors(axes[(i + 1) % 3]!, axes[(i + 2) % 3]!).normalize();
    return;
  }
  const unit = (i: number): Vector3 => new Vector3().setComponent(i, 1);
  const turn = new Quaternion();
  if (known[0]) turn.setFromUnitVectors(unit(axes.indexOf(known[0])), known[0]);
  axes.forEach((axis, i) => axis.copy(unit(i).applyQuaternion(turn)));
}

function wrap(angle: number): number {
  return angle > Math.PI + 1e-9 ? angle - 2 * Math.PI : angle;
}
