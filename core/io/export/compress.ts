// EXT_meshopt_compression. Positions stay floats, so no node is rescaled for their sake.
import type { Accessor, Document, PlatformIO } from '@gltf-transform/core';
import { EXTMeshoptCompression, KHRMeshQuantization } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { orderVertices } from './vertex-order';

/** A position moves by at most half of a step: this share of its mesh's size, and never more than 2⁻¹³ units. */
const [POSITION_STEPS, MAX_POSITION_STEP] = [2 ** 16, 2 ** -13];
const UV_STEP = 2 ** -16;

/** Changes `gltf` so that `io` writes it compressed. */
export async function compress(gltf: Document, io: PlatformIO): Promise<void> {
  const root = gltf.getRoot();
  if (!root.listAccessors().length) return;
  await MeshoptEncoder.ready;
  io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
  // This method compresses the numbers as they are. The other one rounds clips coarsely.
  const method = EXTMeshoptCompression.EncoderMethod.QUANTIZE;
  gltf.createExtension(EXTMeshoptCompression).setRequired(true).setEncoderOptions({ method });

  const done = new Set<Accessor>();
  const once = (accessor: Accessor | null, change: (accessor: Accessor) => void): void => {
    if (accessor && !done.has(accessor)) change(accessor);
    if (accessor) done.add(accessor);
  };
  for (const primitive of root.listMeshes().flatMap((mesh) => mesh.listPrimitives())) {
    const step = positionStepOf(primitive.getAttribute('POSITION')!);
    for (const holder of [primitive, ...primitive.listTargets()])
      once(holder.getAttribute('POSITION'), (accessor) => snap(accessor, step));
    for (const semantic of primitive.listSemantics()) {
      if (semantic.startsWith('TEXCOORD_')) once(primitive.getAttribute(semantic), (uvs) => snap(uvs, UV_STEP));
      if (semantic === 'WEIGHTS_0') once(primitive.getAttribute(semantic), toShortWeights);
      if (semantic !== 'NORMAL' && semantic !== 'TANGENT') continue;
      once(primitive.getAttribute(semantic), toBytes);
      gltf.createExtension(KHRMeshQuantization).setRequired(true);
    }
  }
  for (const channel of root.listAnimations().flatMap((animation) => animation.listChannels()))
    if (channel.getTargetPath() === 'rotation') once(channel.getSampler()!.getOutput(), toShortRotations);
  orderVertices(gltf);
}

function positionStepOf(positions: Accessor): number {
  const min = positions.getMin([]);
  const size = Math.max(...positions.getMax([]).map((max, axis) => max - min[axis]!));
  return Math.min(2 ** Math.floor(Math.log2(size / POSITION_STEPS)), MAX_POSITION_STEP);
}

/** A multiple of a power of two ends in zero bits, which compress to nothing. */
function snap(accessor: Accessor, step: number): void {
  if (step) accessor.setArray((accessor.getArray() as Float32Array).map((value) => Math.round(value / step) * step));
}

function toBytes(directions: Accessor): void {
  const bytes = Int8Array.from(directions.getArray() as Float32Array, (value) => Math.round(127 * value));
  directions.setArray(bytes).setNormalized(true);
}

function toShortRotations(rotations: Accessor): void {
  const shorts = Int16Array.from(rotations.getArray() as Float32Array, (value) => Math.round(0x7fff * value));
  rotations.setArray(shorts).setNormalized(true);
}

/** Rounds the running sum, since a vertex's weights must add up to exactly one. */
function toShortWeights(weights: Accessor): void {
  let [sum, given] = [0, 0];
  const shorts = Uint16Array.from(weights.getArray() as Float32Array, (weight, i) => {
    if (i % 4 === 0) sum = given = 0;
    const share = Math.round(0xffff * (sum += weight)) - given;
    given += share;
    return share;
  });
  weights.setArray(shorts).setNormalized(true);
}
