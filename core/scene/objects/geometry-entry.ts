import type { Box3, BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three';
import type { JsonObject } from '../../document/json';
import { shortFloats } from '../../document/numbers';
import { UserError } from '../../errors';
import { SKIN_ATTRIBUTES } from '../../model/scene-format/common-dialect';

export type Attribute = BufferAttribute | InterleavedBufferAttribute;

/** The values as a shader sees them, side by side, however they are stored. */
export function floatsOf(attribute: Attribute, itemSize = attribute.itemSize): Float32Array<ArrayBuffer> {
  const floats = new Float32Array(Math.floor(attribute.count) * itemSize);
  for (let i = 0; i < floats.length; i++) {
    const component = i % itemSize;
    if (component < attribute.itemSize) floats[i] = attribute.getComponent((i - component) / itemSize, component);
  }
  return floats;
}

/** @param owner The name of a node that uses it, for messages. */
export function geometryEntry(geometry: BufferGeometry, owner: string, warn: (message: string) => void): JsonObject {
  const { uuid, name, index, groups, morphTargetsRelative } = geometry;
  const { position } = geometry.attributes;
  const count = position?.count ?? 0;
  const damaged = (problem: string): UserError => new UserError(`"${owner}" has ${problem}. The file may be damaged.`);
  if (position && !floatsOf(position).every(Number.isFinite)) throw damaged('vertices that are not finite numbers');
  if (index?.array.some((corner) => corner >= count)) throw damaged('faces that use vertices which are not there');

  const attributes: JsonObject = {};
  for (const [key, attribute] of Object.entries(geometry.attributes).sort(([a], [b]) => (a < b ? -1 : 1))) {
    if ('isInstancedBufferAttribute' in attribute) warn(`"${owner}" loses the "${key}" values of its instances.`);
    else if (attribute.count < count)
      warn(`"${owner}" has "${key}" values for only some vertices, so they are left out.`);
    else attributes[key] = attributeEntry(attribute, key);
  }
  const data: JsonObject = { attributes };
  if (index) data.index = { type: count > 0xffff ? 'Uint32Array' : 'Uint16Array', array: Array.from(index.array) };
  const morphs = Object.entries(geometry.morphAttributes).filter(([, targets]) => targets.length);
  if (morphs.length) {
    const entries = morphs.map(
      ([key, targets]) => [key, targets.map((target) => attributeEntry(target, key))] as const,
    );
    Object.assign(data, { morphAttributes: Object.fromEntries(entries), morphTargetsRelative });
  }
  if (groups.length) data.groups = groups.map((group) => ({ ...group }));
  const userData = Object.keys(geometry.userData).length ? (geometry.userData as JsonObject) : undefined;
  return { uuid, type: 'BufferGeometry', name: name || undefined, userData, data };
}

/** Integer arrays stay integers, which is shorter. Positions and skins become floats, since physics, picking and threepp read their arrays. */
function attributeEntry(attribute: Attribute, key: string): JsonObject {
  const { itemSize, normalized, array } = attribute;
  const name = attribute.name || undefined;
  const isFloat = array instanceof Float32Array || array instanceof Float64Array;
  if (isFloat || key === 'position' || SKIN_ATTRIBUTES.includes(key)) {
    return { itemSize, type: 'Float32Array', array: shortFloats(floatsOf(attribute)), normalized: false, name };
  }
  attribute.normalized = false;
  const stored = Array.from(floatsOf(attribute));
  attribute.normalized = normalized;
  return { itemSize, type: array.constructor.name, array: stored, normalized, name };
}

export function boundsOf(geometry: BufferGeometry): Box3 {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  return geometry.boundingBox!;
}
