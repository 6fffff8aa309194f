import type { Draft } from '../../document/draft';
import { asNumbers, type JsonObject } from '../../document/json';
import type { Hint, RecordTree } from '../../document/record-tree';
import type { Node } from '../nodes/format';
import {
  anglesOf,
  asVec3,
  changeBetween,
  changed,
  compose,
  quaternionOf,
  sameRotation,
  transformFrom,
  withoutDrift,
  withoutNoise,
  type EulerOrder,
  type Pose,
  type Quat,
  type Transform,
  type TransformChange,
  type Vec3,
} from '../nodes/transform';
import { OBJECT_KEYS } from './key-order';

// A node stores a `matrix`. Older and hand-written files have `position`, `rotation`, `quaternion` and `scale` instead.

export const TRANSFORM_KEYS: readonly string[] = ['matrix', 'position', 'rotation', 'quaternion', 'scale'];

const MATRIX = ['matrix'];

/** Stands for a scale of 0 in a matrix, which ObjectLoader would read as no scale and no rotation. */
const FLAT_SCALE = 1e-7;

export function readMatrix(object: JsonObject): number[] {
  return asNumbers(object.matrix, 16) ?? compose(poseFromKeys(object));
}

/** A matrix does not say which angles were typed, nor which axis is mirrored. A hint does, if the default is wrong. */
export function readMatrixAs(matrix: readonly number[], hint: Hint = []): Transform {
  const near = hint.length ? { rotation: hint.slice(0, 3) as Vec3, scale: hint.slice(3) as Vec3 } : undefined;
  const { scale, ...rest } = transformFrom(matrix, 'XYZ', near);
  const typed = scale.map((factor) => (Math.abs(Math.abs(factor) / FLAT_SCALE - 1) < 1e-3 ? 0 : factor)) as Vec3;
  return { ...rest, scale: typed };
}

/** The hint that asks for these angles and mirrors, or the nearest ones that fit. */
export const hintOf = ({ rotation, scale }: Omit<Transform, 'position'>): Hint => [
  ...rotation,
  ...scale.map((factor) => (factor < 0 ? -1 : 1)),
];

/** Empty if the default decomposition is the wanted one. */
function hintIfNeeded(plainest: Transform, wanted: Omit<Transform, 'position'>): Hint {
  const [plain, hint] = [hintOf(plainest), hintOf(wanted)];
  return hint.every((value, i) => Math.abs(value - plain[i]!) < 1e-7) ? [] : hint;
}

export function readTransform(tree: RecordTree, node: Node): Transform {
  return transformIn(node.value, tree.hintAt(node, MATRIX));
}

function transformIn(object: JsonObject, hint: Hint): Transform {
  const matrix = asNumbers(object.matrix, 16);
  if (matrix) return readMatrixAs(matrix, hint);
  const { position, quaternion, scale } = poseFromKeys(object);
  if (!object.quaternion && orderOf(object) === 'XYZ') return { position, scale, rotation: anglesIn(object) };
  const near = hint.length ? (hint.slice(0, 3) as Vec3) : undefined;
  return { position, scale, rotation: anglesOf(quaternion, 'XYZ', near) };
}

export function writeTransform(draft: Draft, node: Node, change: TransformChange): void {
  const { value } = node;
  const shown = readTransform(draft.tree, node);
  if (usesKeys(value)) writeKeys(draft, node, shown, change);
  else {
    const before = readMatrix(value);
    const after = changeMatrix(before, shown, change);
    if (after.some((number, i) => number !== before[i])) draft.setNumbers(node, MATRIX, after, [OBJECT_KEYS]);
  }
  if (change.rotation ?? change.scale) draft.setHint(node, MATRIX, hintAfter(transformIn(value, []), shown, change));
}

/** The hint that makes the inspector show `shown` plus `change`. `plainest` is the new matrix, read with no hint. */
export function hintAfter(plainest: Transform, shown: Transform, change: TransformChange): Hint {
  const [rotation, scale] = [changed(shown.rotation, change.rotation), changed(shown.scale, change.scale)];
  return hintIfNeeded(plainest, { rotation, scale });
}

export function writeMatrix(draft: Draft, node: Node, matrix: readonly number[]): void {
  const before = readMatrix(node.value);
  const after = withoutDrift(before, matrix);
  if (after.every((number, i) => number === before[i])) return;
  const shown = readTransform(draft.tree, node);
  if (usesKeys(node.value)) return writeTransform(draft, node, changeBetween(before, after, 'XYZ', shown));
  draft.setNumbers(node, MATRIX, after, [OBJECT_KEYS]);
  draft.setHint(node, MATRIX, hintIfNeeded(readMatrixAs(after), readMatrixAs(after, hintOf(shown))));
}

/** A copy shows the angles and mirrors that its original does. */
export function copyTransformHint(draft: Draft, original: Node, copy: Node): void {
  draft.setHint(copy, MATRIX, draft.tree.hintAt(original, MATRIX));
}

function usesKeys(object: JsonObject): boolean {
  return (object.matrix ?? null) === null && TRANSFORM_KEYS.some((key) => key !== 'matrix' && key in object);
}

/**
 * Leaves every number alone that the change does not need. Recomposing would drop a shear and add rounding noise.
 * @param shown The reading of `before` that the change starts from.
 */
export function changeMatrix(before: readonly number[], shown: Transform, change: TransformChange): number[] {
  const pose = transformFrom(before, 'XYZ', shown);
  const rotation = changed(shown.rotation, change.rotation);
  const scale = changed(pose.scale, change.scale).map((factor, axis) =>
    change.scale?.[axis] === 0 ? FLAT_SCALE : factor,
  ) as Vec3;
  const quaternion = quaternionOf(rotation, 'XYZ');
  const turns = !sameRotation(quaternion, quaternionOf(shown.rotation, 'XYZ'), 5e-8);
  const rebuilt = compose({ position: pose.position, scale, quaternion });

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

function writeKeys(draft: Draft, node: Node, current: Transform, change: TransformChange): void {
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

const anglesIn = ({ rotation }: JsonObject): Vec3 =>
  asVec3(Array.isArray(rotation) ? rotation.slice(0, 3) : undefined, 0);

function poseFromKeys(object: JsonObject): Pose {
  const quaternion = asNumbers(object.quaternion, 4)?.slice(0, 4) as Quat | undefined;
  return {
    position: asVec3(object.position, 0),
    quaternion: quaternion ?? quaternionOf(anglesIn(object), orderOf(object)),
    scale: asVec3(object.scale, 1),
  };
}

function orderOf({ rotation }: JsonObject): EulerOrder {
  const order = Array.isArray(rotation) ? rotation[3] : undefined;
  return typeof order === 'string' && [...order].sort().join('') === 'XYZ' ? (order as EulerOrder) : 'XYZ';
}
