import type { Draft } from '../../document/draft';
import { asList, asNumber, asObject, valueAt, type Json, type JsonObject } from '../../document/json';
import type { Node } from '../nodes/format';
import {
  asVec3,
  changed,
  compose,
  quaternionOf,
  TRANSFORM_PARTS,
  withoutNoise,
  type Transform,
  type TransformChange,
  type Vec3,
} from '../nodes/transform';

/** Bloom calls its order XYZ, but multiplies Rz · Ry · Rx. */
export const WORLD_EULER_ORDER = 'ZYX';

export function entityTransform(entity: JsonObject): Transform {
  const { position, rotation, scale } = asObject(entity.transform);
  return { position: asVec3(position, 0), rotation: asVec3(rotation, 0), scale: asVec3(scale, 1) };
}

export function matrixOfTransform({ position, rotation, scale }: Transform): number[] {
  return compose({ position, scale, quaternion: quaternionOf(rotation, WORLD_EULER_ORDER) });
}

export function readTransform(node: Node): Transform {
  if (node.kind === 'entity') return entityTransform(node.value);
  return {
    position: anchorOf(node),
    rotation: [0, 0, 0],
    scale: node.kind === 'water' ? asVec3(node.value.size, 1) : [1, 1, 1],
  };
}

export function writeTransform(draft: Draft, node: Node, change: TransformChange): void {
  const current = readTransform(node);
  if (node.kind === 'entity') {
    // Bloom needs all three parts, so one that is missing is written too.
    for (const part of TRANSFORM_PARTS) {
      const path = ['transform', part];
      if (change[part] || valueAt(node.value, path) === undefined)
        draft.setNumbers(node, path, changed(current[part], change[part]), [[], TRANSFORM_PARTS]);
    }
    return;
  }
  const target = changed(current.position, change.position);
  const shifted = (point: Json | undefined): Vec3 =>
    asVec3(point, 0).map((old, axis) => {
      const distance = target[axis]! - current.position[axis]!;
      return distance ? withoutNoise(old + distance) : old;
    }) as Vec3;
  if (node.kind === 'river') {
    asList(node.value.controlPoints).forEach((point, i) =>
      draft.setNumbers(node, ['controlPoints', i], shifted(point)),
    );
  } else if (node.kind === 'water') {
    draft.setNumbers(node, ['center'], shifted(node.value.center));
    if (target[1] !== current.position[1]) draft.set(node, ['surfaceHeight'], target[1]);
    const size = changed(
      current.scale,
      change.scale?.map((side) => side && Math.abs(side)),
    );
    if (change.scale) draft.setNumbers(node, ['size'], size);
  } else draft.setNumbers(node, [node.kind === 'terrain' ? 'origin' : 'position'], target);
}

/** The point that a light, terrain, water volume or river is moved by. */
function anchorOf({ kind, value }: Node): Vec3 {
  if (kind === 'river') return asVec3(asList(value.controlPoints)[0], 0);
  if (kind !== 'water') return asVec3(kind === 'terrain' ? value.origin : value.position, 0);
  const [x, , z] = asVec3(value.center, 0);
  return [x, asNumber(value.surfaceHeight, 0), z];
}
