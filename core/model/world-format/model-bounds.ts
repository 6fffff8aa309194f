// Measures a glTF model from its JSON alone, which states the box of each mesh. Nothing is decoded.
import { Box3 } from 'three/src/math/Box3.js';
import { Matrix4 } from 'three/src/math/Matrix4.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { fromUtf8 } from '../../document/bytes';
import { asList, asNumber, asNumbers, asObject, type Json, type JsonObject } from '../../document/json';
import { parseFile } from '../../document/parse';
import { asVec3, compose, type Quat } from '../nodes/transform';

const GLB_JSON_START = 20;
const CHUNK_HEADER_LENGTH = 8;
/** By component type: what a normalized integer is divided by. */
const FULL_SCALE: Record<number, number> = { 5120: 127, 5121: 255, 5122: 32767, 5123: 65535 };

/** Empty for a model without meshes. It throws for a file that is not glTF. */
export function boundsOfModel(bytes: Uint8Array): Box3 {
  const gltf = gltfJsonOf(bytes);
  const entry = (table: string, index: Json | undefined): JsonObject =>
    asObject(asList(gltf[table])[asNumber(index, -1)]);
  const [bounds, seen] = [new Box3(), new Set<Json>()];
  const visit = (index: Json, parent: Matrix4): void => {
    if (seen.has(index)) return;
    seen.add(index);
    const node = entry('nodes', index);
    const world = matrixOf(node).premultiply(parent);
    for (const primitive of asList(entry('meshes', node.mesh).primitives)) {
      const { min, max, normalized, componentType } = entry(
        'accessors',
        asObject(asObject(primitive).attributes).POSITION,
      );
      if (!asNumbers(min, 3) || !asNumbers(max, 3)) continue;
      const scale = (normalized && FULL_SCALE[Number(componentType)]) || 1;
      const [low, high] = [min, max].map((end) => new Vector3(...asVec3(end, 0)).divideScalar(scale));
      // A skinned mesh is placed by its joints, which at rest leave it where its vertices are.
      bounds.union(new Box3(low, high).applyMatrix4(node.skin === undefined ? world : new Matrix4()));
    }
    for (const child of asList(node.children)) visit(child, world);
  };
  for (const top of asList(entry('scenes', gltf.scene ?? 0).nodes)) visit(top, new Matrix4());
  return bounds;
}

export const gltfJsonOf = (bytes: Uint8Array): JsonObject => asObject(parseFile(jsonOf(bytes)).value);

/** What follows a GLB's JSON, if anything does. */
export function binaryChunkOf(bytes: Uint8Array): Uint8Array | undefined {
  const json = jsonOf(bytes);
  const start = GLB_JSON_START + json.length + CHUNK_HEADER_LENGTH;
  return json === bytes || start > bytes.length ? undefined : bytes.subarray(start);
}

function jsonOf(bytes: Uint8Array): Uint8Array {
  if (fromUtf8(bytes.subarray(0, 4)) !== 'glTF') return bytes;
  const length = new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(12, true);
  return bytes.subarray(GLB_JSON_START, GLB_JSON_START + length);
}

function matrixOf({ matrix, translation, rotation, scale }: JsonObject): Matrix4 {
  const quaternion = (asNumbers(rotation, 4) ?? [0, 0, 0, 1]) as Quat;
  const pose = { position: asVec3(translation, 0), quaternion, scale: asVec3(scale, 1) };
  return new Matrix4().fromArray(asNumbers(matrix, 16) ?? compose(pose));
}
