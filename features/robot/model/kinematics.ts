import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { compose, decompose, withoutNoise, type Quat, type Vec3 } from '../../../core/model/nodes/transform';
import type { JointRule } from './table';

/** Larger than the rounding of a 32-bit float, and smaller than any deliberate move of a node. */
const TOLERANCE = 1e-4;

const withinLimits = ({ limit }: JointRule, value: number): number =>
  limit ? Math.min(Math.max(value, limit[0]), limit[1]) : value;

/** `wanted`, with each joint that mimics another following it, and all within their limits. */
export function settledValues(joints: readonly JointRule[], wanted: readonly number[], isLimited = true): number[] {
  const valueOf = (i: number, depth: number): number => {
    const { mimic } = joints[i]!;
    const leader = mimic && depth < joints.length ? joints.findIndex(({ name }) => name === mimic.joint) : -1;
    const value = leader < 0 ? wanted[i]! : valueOf(leader, depth + 1) * mimic!.multiplier + mimic!.offset;
    return (isLimited ? withinLimits(joints[i]!, value) : value) + 0;
  };
  return joints.map((_, i) => valueOf(i, 0));
}

export function matrixOfPose(pose: readonly number[]): Matrix4 {
  const length = Math.hypot(...pose.slice(3, 7));
  const quaternion = (length ? pose.slice(3, 7).map((part) => part / length) : [0, 0, 0, 1]) as Quat;
  return new Matrix4().fromArray(compose({ position: pose.slice(0, 3) as Vec3, quaternion, scale: [1, 1, 1] }));
}

function motionOf({ type, axis }: JointRule, value: number): Matrix4 {
  const along = new Vector3(...axis);
  if (type === 'revolute') return new Matrix4().makeRotationAxis(along, value);
  return new Matrix4().makeTranslation(along.multiplyScalar(type === 'fixed' ? 0 : value));
}

/** The matrix of a joint's node. */
export const posedMatrix = (joint: JointRule, value: number): Matrix4 =>
  matrixOfPose(joint.rest).multiply(motionOf(joint, value));

/** The inverse of `posedMatrix`. A matrix does not count turns, so an angle is the one nearest the middle of the limits. */
export function valueUnder(joint: JointRule, matrix: Matrix4): number {
  const { position, quaternion } = decompose(matrixOfPose(joint.rest).invert().multiply(matrix).elements);
  const along = (vector: readonly number[]): number => new Vector3(...joint.axis).dot(new Vector3().fromArray(vector));
  if (joint.type !== 'revolute') return along(position);
  const angle = 2 * Math.atan2(along(quaternion), quaternion[3]);
  const middle = joint.limit ? (joint.limit[0] + joint.limit[1]) / 2 : 0;
  return angle - 2 * Math.PI * Math.round((angle - middle) / (2 * Math.PI));
}

/**
 * The joint's `rest`, or a new one if its node has been moved to where no joint value could take it.
 * @param value The joint value that `matrix` was posed at.
 */
export function restUnder(joint: JointRule, matrix: readonly number[], value: number): number[] {
  const { position, quaternion } = decompose(matrix);
  const placed = matrixOfPose([...position, ...quaternion]);
  const offset = decompose(matrixOfPose(joint.rest).invert().multiply(placed).elements);
  const [free, held] =
    joint.type === 'revolute' ? [offset.quaternion, offset.position] : [offset.position, offset.quaternion];
  const strays =
    new Vector3(...free.slice(0, 3)).cross(new Vector3(...joint.axis)).length() + Math.hypot(...held.slice(0, 3));
  if (strays < TOLERANCE) return joint.rest;
  const rest = decompose(placed.multiply(motionOf(joint, -value)).elements);
  return [...rest.position, ...rest.quaternion].map(withoutNoise);
}

/** As threepp writes `jointValues`. */
export const valuesText = (values: readonly number[]): string => values.map((value) => Number(value.toFixed(6))).join();
