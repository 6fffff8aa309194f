import type { Draft } from '../../document/draft';
import { asNumbers, type JsonObject } from '../../document/json';
import type { Node } from '../format';
import {
  anglesOf,
  asVec3,
  changeBetween,
  changed,
  compose,
  decompose,
  quaternionOf,
  withoutDrift,
  withoutNoise,
  type EulerOrder,
  type Pose,
  type Quat,
  type Transform,
  type TransformChange,
  type Vec3,
} from '../transform';
import { OBJECT_KEYS } from './key-order';

// A node stores a `matrix`. Older and hand-written files have `position`, `rotation`, `quaternion` and `scale` instead.

export const TRANSFORM_KEYS: readonly string[] = ['matrix', 'position', 'rotation', 'quaternion', 'scale'];

/** Stands for a scale of 0 in a matrix, which ObjectLoader would read as no scale and no rotation. */
const FLAT_SCALE = 1e-7;

export function readMatrix(object: JsonObject): number[] {
  return asNumbers(object.matrix, 16) ?? compose(poseFromKeys(object));
}

export function readTransform(object: JsonObject): Transform {
  const matrix = asNumbers(object.matrix, 16);
  const { position, quaternion, scale } = matrix ? decompose(matrix) : poseFromKeys(object);
  const typed = scale.map((factor) => (Math.abs(Math.abs(factor) / FLAT_SCALE - 1) < 1e-3 ? 0 : factor)) as Vec3;
  return { position, scale: typed, rotation: anglesOf(quaternion, 'XYZ') };
}

export function writeTransform(draft: Draft, node: Node, change: TransformChange): void {
  const { value } = node;
  if (usesKeys(value)) return writeKeys(draft, node, change);
  const before = readMatrix(value);
  const after = changeMatrix(before, change);
  if (after.some((number, i) => number !== before[i])) draft.setNumbers(node, ['matrix'], after, [OBJECT_KEYS]);
}

export function writeMatrix(draft: Draft, node: Node, matrix: readonly number[]): void {
  const before = readMatrix(node.value);
  const after = withoutDrift(before, matrix);
  if (after.every((number, i) => number === before[i])) return;
  if (usesKeys(node.value)) writeKeys(draft, node, changeBetween(before, after, 'XYZ'));
  else draft.setNumbers(node, ['matrix'], after, [OBJECT_KEYS]);
}

function usesKeys(object: JsonObject): boolean {
  return (object.matrix ?? null) === null && TRANSFORM_KEYS.some((key) => key !== 'matrix' && key in object);
}

/** Leaves every number alone that the change does not need. Recomposing would drop a shear and add rounding noise. */
export function changeMatrix(before: readonly number[], change: TransformChange): number[] {
  const pose = decompose(before);
  const angles = anglesOf(pose.quaternion, 'XYZ');
  const rotation = changed(angles, change.rotation);
  const scale = changed(pose.scale, change.scale).map((factor, axis) =>
    change.scale?.[axis] === 0 ? FLAT_SCALE : factor,
  ) as Vec3;
  const turns = rotation.some((angle, i) => Math.abs(angle - angles[i]!) > 1e-7);
  const rebuilt = compose({ ...pose, scale, quaternion: turns ? quaternionOf(rotation, 'XYZ') : pose.quaternion });

  const after = [...before];
  for (const axis of [0, 1, 2]) {
    const [old, wanted] = [pose.scale[axis]!, scale[axis]!];
    if (!turns && Math.abs(wanted - old) <= Math.abs(old) * 1e-7) continue;
    for (let at = 4 * axis; at < 4 * axis + 3; at++) {
      const next = withoutNoise(turns || old === 0 ? rebuilt[at]! : (before[at]! * wanted) / old);
      if (Math.abs(next - before[at]!) > Math.abs(wanted) * 1e-9) after[at] = next;
    }
  }
  after.splice(12, 3, ...changed(pose.position, change.position));
  return after;
}

function writeKeys(draft: Draft, node: Node, change: TransformChange): void {
  const current = readTransform(node.value);
  for (const part of ['position', 'scale'] as const) {
    if (change[part]) draft.setNumbers(node, [part], changed(current[part], change[part]), [OBJECT_KEYS]);
  }
  if (!change.rotation) return;
  const rotation = changed(current.rotation, change.rotation);
  const quaternion = quaternionOf(rotation, 'XYZ');
  if (node.value.quaternion) draft.setNumbers(node, ['quaternion'], quaternion.map(withoutNoise));
  else {
    const order = orderOf(node.value);
    const angles = (order === 'XYZ' ? rotation : anglesOf(quaternion, order)).map(withoutNoise);
    draft.setNumbers(node, ['rotation'], angles, [OBJECT_KEYS]);
  }
}

function poseFromKeys(object: JsonObject): Pose {
  const angles = asVec3(Array.isArray(object.rotation) ? object.rotation.slice(0, 3) : undefined, 0);
  const quaternion = asNumbers(object.quaternion, 4)?.slice(0, 4) as Quat | undefined;
  return {
    position: asVec3(object.position, 0),
    quaternion: quaternion ?? quaternionOf(angles, orderOf(object)),
    scale: asVec3(object.scale, 1),
  };
}

function orderOf({ rotation }: JsonObject): EulerOrder {
  const order = Array.isArray(rotation) ? rotation[3] : undefined;
  return typeof order === 'string' && [...order].sort().join('') === 'XYZ' ? (order as EulerOrder) : 'XYZ';
}
