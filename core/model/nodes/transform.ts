// Single modules of three.js, so that the extension host does not load a renderer.
import { Euler } from 'three/src/math/Euler.js';
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Quaternion } from 'three/src/math/Quaternion.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { asNumbers, type Json } from '../../document/json';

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

const TURN = 2 * Math.PI;
const NO_TURN: Vec3 = [0, 0, 0];
/** The cosine of the middle Euler angle, below which three.js gives the last axis no angle of its own. */
const GIMBAL_LOCK = 5e-4;
/** A mirror is put on X, as in three.js, unless putting it on Y or Z saves more rotation than this, in radians. */
const MIRROR_AXIS_PENALTY = 1.48;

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

/** `after`, but with the numbers of `before` wherever they differ only by floating-point error. */
export function withoutDrift(before: readonly number[], after: readonly number[]): number[] {
  return after.map((value, i) => (Math.abs(value - before[i]!) <= 1e-10 * (1 + Math.abs(value)) ? before[i]! : value));
}

/** The change that takes a node from the matrix `before`, which it shows as `shown`, to the matrix `after`. */
export function changeBetween(
  before: readonly number[],
  after: readonly number[],
  order: EulerOrder,
  shown: Transform,
): TransformChange {
  const to = transformFrom(after, order, shown);
  const change: TransformChange = {};
  const differ = (a: readonly number[], b: readonly number[]) => a.some((value, i) => Math.abs(value - b[i]!) > 1e-9);
  if (differ(shown.position, to.position))
    change.position = to.position.map((value, axis) => (value === shown.position[axis] ? null : value));
  if (!differ(before.slice(0, 12), after.slice(0, 12))) return change;
  change.rotation = to.rotation.map(withoutNoise);
  change.scale = to.scale.map((factor) => Number(factor.toPrecision(12)));
  return change;
}

export function quaternionOf(rotation: Vec3, order: EulerOrder): Quat {
  return new Quaternion().setFromEuler(new Euler(...rotation, order)).toArray();
}

/** Whether two quaternions are one rotation, which a quaternion and its negative are. */
export const sameRotation = (a: readonly number[], b: readonly number[], tolerance: number): boolean =>
  [1, -1].some((sign) => a.every((value, i) => Math.abs(value - sign * b[i]!) <= tolerance));

/**
 * Of all the Euler angles that give a rotation, those nearest to `near`. By default these are what a person would type:
 * (0, 120°, 0), and not (180°, 60°, 180°).
 */
export function anglesOf(quaternion: Quat, order: EulerOrder, near: Vec3 = NO_TURN): Vec3 {
  const unit = new Quaternion(...quaternion).normalize();
  const fits = (angles: Vec3, tolerance: number) =>
    sameRotation(quaternionOf(angles, order), unit.toArray(), tolerance);
  if (near !== NO_TURN && fits(near, 1e-12)) return [...near];
  const { x, y, z } = new Euler().setFromQuaternion(unit, order);
  const found: Vec3 = [x, y, z];
  const [first, middle, last] = [...order].map((letter) => 'XYZ'.indexOf(letter)) as Vec3;
  const choices = [found, found.map((angle, axis) => (axis === middle ? Math.PI - angle : angle + Math.PI)) as Vec3];
  // In gimbal lock the first and the last axis are one, so either can keep its angle while the other makes up for it.
  if (Math.abs(Math.cos(found[middle]!)) < GIMBAL_LOCK) {
    for (const [kept, other] of [[first, last] as const, [last, first] as const]) {
      const shift = near[kept]! - found[kept]!;
      const splits = [shift, -shift].map((by) => found.with(kept, near[kept]!).with(other, found[other]! + by) as Vec3);
      choices.push(...splits.filter((angles) => fits(angles, 1e-6)));
    }
  }
  const unwound = choices.map(
    (angles) => angles.map((angle, axis) => angle + TURN * Math.round((near[axis]! - angle) / TURN + 1e-7) + 0) as Vec3,
  );
  return cheapest(unwound, (angles) => distanceBetween(angles, near));
}

/** Each angle that differs at all costs a full turn, so that as few inspector fields as possible change. */
function distanceBetween(a: Vec3, b: Vec3): number {
  const steps = a.map((angle, axis) => Math.abs(angle - b[axis]!));
  return TURN * steps.filter((step) => step > 1e-5).length + Math.hypot(...steps);
}

/** The earlier one wins a tie. */
function cheapest<T>(choices: readonly T[], costOf: (choice: T) => number): T {
  const costs = choices.map(costOf);
  const least = Math.min(...costs);
  return choices[costs.findIndex((cost) => cost <= least + 1e-6)] ?? choices[0]!;
}

/** Column-major, as three.js stores it. */
export function compose({ position, quaternion, scale }: Pose): number[] {
  return new Matrix4().compose(new Vector3(...position), new Quaternion(...quaternion), new Vector3(...scale)).elements;
}

/** Unlike three.js, it keeps the rotation of a flattened matrix and puts a mirror on the axis that gives the plainest angles. */
export function decompose(matrix: ArrayLike<number>): Pose {
  const basis = basisOf(matrix);
  if (!basis.isMirrored) return poseOf(basis, []);
  const mirroredOn = (axis: number): Pose => poseOf(basis, [axis]);
  const costOf = (axis: number): number =>
    distanceBetween(anglesOf(mirroredOn(axis).quaternion, 'XYZ'), NO_TURN) + (axis ? MIRROR_AXIS_PENALTY : 0);
  return mirroredOn(cheapest([0, 1, 2], costOf));
}

/**
 * Of all the rotations and scales that give a matrix, the nearest to `near`: no factor changes its sign unless one must.
 * Without `near`, the plainest.
 */
export function transformFrom(
  matrix: ArrayLike<number>,
  order: EulerOrder,
  near?: Omit<Transform, 'position'>,
): Transform {
  const withAngles = ({ position, quaternion, scale }: Pose): Transform => ({
    position,
    rotation: anglesOf(quaternion, order, near?.rotation),
    scale,
  });
  if (!near) return withAngles(decompose(matrix));
  const basis = basisOf(matrix);
  const negative = [0, 1, 2].filter((axis) => near.scale[axis]! < 0);
  if (Boolean(negative.length % 2) === basis.isMirrored) return withAngles(poseOf(basis, negative));
  const choices = [0, 1, 2].map((flipped) =>
    [0, 1, 2].filter((axis) => negative.includes(axis) !== (axis === flipped)),
  );
  return cheapest(
    choices.map((axes) => withAngles(poseOf(basis, axes))),
    ({ rotation }) => distanceBetween(rotation, near.rotation),
  );
}

/** A matrix's columns, as unit vectors and lengths. */
interface Basis {
  position: Vec3;
  axes: [Vector3, Vector3, Vector3];
  lengths: Vec3;
  isMirrored: boolean;
}

function basisOf(matrix: ArrayLike<number>): Basis {
  const axes = [0, 4, 8].map((at) => new Vector3().fromArray(matrix, at)) as Basis['axes'];
  const lengths = axes.map((axis) => axis.length()) as Vec3;
  for (const axis of axes) axis.normalize();
  completeBasis(axes);
  const isMirrored = new Vector3().crossVectors(axes[0], axes[1]).dot(axes[2]) < 0;
  return { position: [matrix[12]!, matrix[13]!, matrix[14]!], axes, lengths, isMirrored };
}

/** @param negative The axes that get a negative scale: an odd number of them for a mirrored basis, and else an even one. */
function poseOf({ position, axes, lengths }: Basis, negative: readonly number[]): Pose {
  const [turned, scale] = [[...axes] as Basis['axes'], [...lengths] as Vec3];
  for (const axis of negative) [turned[axis], scale[axis]] = [axes[axis]!.clone().negate(), 0 - lengths[axis]!];
  const quaternion = new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(...turned)).normalize();
  return { position, quaternion: quaternion.toArray(), scale };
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
