// `userData.jointStart`: how far from its zero a joint is in the file's poses. Without it, those poses are the zero.
import { Quaternion } from 'three/src/math/Quaternion.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { asString } from '../../../core/document/json';
import type { Entries } from '../../../core/model/components/component';
import { encodeFlatValue, splitFlat } from '../../../core/model/components/flat-string';
import type { Frame } from '../../../core/model/components/joint';
import { decompose } from '../../../core/model/nodes/transform';

export const JOINT_START = 'jointStart';

const AXES = ['x', 'y', 'z'] as const;
const DECIMALS = 5;
/** In meters or radians. */
const LARGEST = 1e7;

/** Rotations are an axis times an angle. */
export interface JointStart {
  /** Side B's frame, as side A's sees it. */
  offset: Vector3;
  turn: Vector3;
  /** From the node's axes to side A's. Those of a mirrored node flip as it turns. */
  axes: Vector3;
}

const PREFIXES = { offset: '', turn: 'r', axes: 'a' };

/** Only what a joint of this type leaves free. */
export function freePartOf(type: string, { offset, turn, axes }: JointStart): JointStart {
  const along = (vector: Vector3, onX: string, onAll: string): Vector3 =>
    type === onAll ? vector : new Vector3(type === onX ? vector.x : 0, 0, 0);
  return { offset: along(offset, 'prismatic', 'distance'), turn: along(turn, 'revolute', 'spherical'), axes };
}

export function readStart(entries: Entries, type: string): JointStart {
  const stored = new Map(splitFlat(asString(entries(JOINT_START))));
  const vector = (prefix: string): Vector3 =>
    new Vector3(...AXES.map((axis) => Number.parseFloat(stored.get(prefix + axis) ?? '') || 0)).clampScalar(
      -LARGEST,
      LARGEST,
    );
  return freePartOf(type, {
    offset: vector(PREFIXES.offset),
    turn: vector(PREFIXES.turn),
    axes: vector(PREFIXES.axes),
  });
}

/** Nothing for a joint at its zero. */
export function startText(start: JointStart): string | undefined {
  const pieces = Object.entries(PREFIXES).flatMap(([part, prefix]) =>
    AXES.flatMap((axis) => {
      const value = Number(start[part as keyof JointStart][axis].toFixed(DECIMALS));
      return value ? `${prefix}${axis}=${encodeFlatValue(value)}` : [];
    }),
  );
  return pieces.join(';') || undefined;
}

export const quaternionOf = (turn: Vector3): Quaternion =>
  new Quaternion().setFromAxisAngle(turn.clone().normalize(), turn.length());

/** The frames of sides A and B in the world. @param world The matrix of the joint's node. */
export function framesOf(world: ArrayLike<number>, { offset, turn, axes }: JointStart): [Frame, Frame] {
  const pose = decompose(world);
  const [position, quaternion] = [
    new Vector3(...pose.position),
    new Quaternion(...pose.quaternion).multiply(quaternionOf(axes)),
  ];
  return [
    { position, quaternion },
    {
      position: offset.clone().applyQuaternion(quaternion).add(position),
      quaternion: quaternion.clone().multiply(quaternionOf(turn)),
    },
  ];
}
