// Vertex values, brought within what glTF allows. three.js's shaders forgive more.
import type { BufferGeometry } from 'three';
import { floatsOf, type Attribute } from '../../scene/objects/geometry-entry';

export type Floats = Float32Array<ArrayBuffer>;

const INFLUENCES = 4;

/** `count` items, with zeros for what is missing or not finite. */
export function finiteValues(attribute: Attribute | undefined, count: number, itemSize: number): Floats {
  const values = new Float32Array(count * itemSize);
  if (attribute) values.set(floatsOf(attribute, itemSize).subarray(0, values.length));
  return values.map((value) => (Number.isFinite(value) ? value : 0));
}

/** Normals, or with an item size of 4, tangents and their handedness. */
export function unitVectors(values: Floats, itemSize: 3 | 4): Floats {
  for (let at = 0; at < values.length; at += itemSize) {
    const length = Math.hypot(values[at]!, values[at + 1]!, values[at + 2]!);
    if (!length) values[at + 1] = 1;
    else if (Math.abs(length - 1) > 1e-6) for (let i = at; i < at + 3; i++) values[i]! /= length;
    if (itemSize === 4) values[at + 3] = values[at + 3]! < 0 ? -1 : 1;
  }
  return values;
}

/** Each vertex gets different joints, with weights that are positive and add up to one. */
export function skinning({ attributes }: BufferGeometry, count: number, bones: number) {
  const indices = finiteValues(attributes.skinIndex, count, INFLUENCES);
  const given = finiteValues(attributes.skinWeight, count, INFLUENCES);
  const [joints, weights] = [new Uint16Array(given.length), new Float32Array(given.length)];
  for (let at = 0; at < given.length; at += INFLUENCES) {
    const shares = new Map<number, number>();
    let total = 0;
    for (let i = at; i < at + INFLUENCES; i++) {
      const [joint, weight] = [Math.round(indices[i]!), given[i]!];
      if (weight <= 0 || joint < 0 || joint >= bones) continue;
      shares.set(joint, (shares.get(joint) ?? 0) + weight);
      total += weight;
    }
    if (!total) weights[at] = 1;
    [...shares].forEach(([joint, weight], i) => {
      weights[at + i] = weight / total;
      joints[at + i] = weights[at + i] ? joint : 0;
    });
  }
  return { joints, weights };
}
