// What a glTF model's JSON says of it. Nothing is decoded.
import { fromUtf8 } from '../../../core/document/bytes';
import { asList, asNumber, asObject, asString, type Json } from '../../../core/document/json';
import { boundsOfModel, gltfJsonOf } from '../../../core/model/world-format/model-bounds';
import { readBehavior, type Behavior } from '../../behavior/model/behavior';

const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

export interface ModelFacts {
  /** To the millimeter. Absent for a model without meshes. */
  box?: number[];
  triangles: number;
  clips: string[];
  isAnimated: boolean;
  /** From the scene's extras. */
  behavior?: Behavior;
}

export const isGlb = (bytes: Uint8Array): boolean => fromUtf8(bytes.subarray(0, 4)) === 'glTF';

/** Whether a GLB has all the bytes that its header promises. */
export const isUncut = (glb: Uint8Array): boolean =>
  glb.length >= 20 && new DataView(glb.buffer, glb.byteOffset).getUint32(8, true) <= glb.length;

/** Whether it is a readable GLB that needs no other file. */
export function isWholeGlb(bytes: Uint8Array): boolean {
  if (!isGlb(bytes) || !isUncut(bytes)) return false;
  try {
    const { buffers, images } = gltfJsonOf(bytes);
    return [...asList(buffers), ...asList(images)].every((each) => /^(data:|$)/.test(asString(asObject(each).uri)));
  } catch {
    return false;
  }
}

/** It throws for a file that is not glTF. */
export function factsOf(bytes: Uint8Array): ModelFacts {
  const gltf = gltfJsonOf(bytes);
  const entry = (table: string, index: Json | undefined) => asObject(asList(gltf[table])[asNumber(index, -1)]);
  const scene = entry('scenes', gltf.scene ?? 0);
  const shown = new Set(asList(scene.nodes));
  for (const index of shown) for (const child of asList(entry('nodes', index).children)) shown.add(child);
  let triangles = 0;
  for (const index of shown) {
    for (const primitive of asList(entry('meshes', entry('nodes', index).mesh).primitives).map(asObject)) {
      const { mode = TRIANGLES, indices, attributes } = primitive;
      const corners = asNumber(entry('accessors', indices ?? asObject(attributes).POSITION).count, 0);
      if (mode === TRIANGLES) triangles += Math.floor(corners / 3);
      else if (mode === STRIP || mode === FAN) triangles += Math.max(0, corners - 2);
    }
  }
  const bounds = boundsOfModel(bytes);
  const corners = [...bounds.min.toArray(), ...bounds.max.toArray()];
  const clips = asList(gltf.animations).map((clip, i) => asString(asObject(clip).name) || `animation_${i}`);
  return {
    box: bounds.isEmpty() ? undefined : corners.map((value) => Number(value.toFixed(3)) + 0),
    triangles,
    clips,
    isAnimated: clips.length > 0 || asList(gltf.skins).length > 0,
    behavior: readBehavior(asObject(scene.extras).behavior),
  };
}
