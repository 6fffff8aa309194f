// Thins out a geometry's triangles and keeps its vertices, so that a level needs only an index of its own.
import { MeshoptSimplifier, type Flags } from 'meshoptimizer/simplifier';
import type { TypedArray } from 'three';
import { denormalize } from 'three/src/math/MathUtils.js';

/** As a share of the mesh's size. */
const MAX_ERROR = 0.05;

/** An attribute as it lies in memory, so that sending it to a worker is one copy. */
export interface Channel {
  array: TypedArray;
  stride: number;
  offset: number;
  size: number;
  normalized: boolean;
  /** Its weight in the simplifier's error. */
  weight: number;
}

export interface SimplifyJob {
  vertices: number;
  position: Channel;
  others: Channel[];
  corners: TypedArray | undefined;
  /** Ascending offsets in `corners` at which material groups start or end. Each run between two is simplified alone. */
  cuts: number[];
  ratio: number;
}

export interface Simplified {
  corners: Uint32Array<ArrayBuffer>;
  /** Where the job's cuts are now. */
  cuts: number[];
}

export async function simplify({ vertices, position, others, corners, cuts, ratio }: SimplifyJob): Promise<Simplified> {
  await MeshoptSimplifier.ready;
  const data = vertexDataOf(vertices, position, others);
  const all = corners ? Uint32Array.from(corners) : welded(data);
  if (all.some((corner) => corner >= vertices)) throw new Error('It has faces that use vertices which are not there.');
  const [kept, keptCuts] = [new Uint32Array(all.length), [0]];
  for (let i = 1; i < cuts.length; i++) {
    const run = all.subarray(cuts[i - 1], cuts[i]);
    const target = Math.min(run.length, 3 * Math.ceil((ratio * run.length) / 3));
    const fewer = simplifyIndices(run, data, target, cuts.length > 2);
    kept.set(fewer, keptCuts[i - 1]);
    keptCuts.push(keptCuts[i - 1]! + fewer.length);
  }
  return { corners: kept.slice(0, keptCuts.at(-1)), cuts: keptCuts };
}

type VertexData = ReturnType<typeof vertexDataOf>;

/** The floats that the simplifier reads. */
export function vertexDataOf(vertices: number, position: Channel, others: readonly Channel[]) {
  const weights = others.flatMap(({ size, weight }) => Array<number>(size).fill(weight));
  return { positions: interleave([position], vertices), values: interleave(others, vertices), weights };
}

/** Await `MeshoptSimplifier.ready` first. @param target The number of indices to aim for. */
export function simplifyIndices(indices: Uint32Array, data: VertexData, target: number, locksBorder = false) {
  const { positions, values, weights } = data;
  const source = [indices, positions, 3, values, weights.length, weights] as const;
  const flags: Flags[] = locksBorder ? ['Permissive', 'LockBorder'] : ['Permissive'];
  return MeshoptSimplifier.simplifyWithAttributes(...source, null, target, MAX_ERROR, flags)[0];
}

function interleave(channels: readonly Channel[], vertices: number): Float32Array {
  const floats = new Float32Array(vertices * channels.reduce((sum, { size }) => sum + size, 0));
  for (let vertex = 0, at = 0; vertex < vertices; vertex++) {
    for (const { array, stride, offset, size, normalized } of channels) {
      for (let i = vertex * stride + offset, end = i + size; i < end; i++)
        floats[at++] = normalized ? denormalize(array[i]!, array as Uint8Array) : array[i]!;
    }
  }
  return floats;
}

/** An index for a non-indexed geometry. Equal vertices become one, or every edge would be a seam. */
function welded({ positions, values, weights: { length: size } }: VertexData): Uint32Array {
  const corners = MeshoptSimplifier.generatePositionRemap(positions, 3);
  // Links the distinct vertices at one place. No link leads to 0, which comes first wherever it is.
  const next = new Uint32Array(corners.length);
  const areEqual = (a: number, b: number): boolean => {
    for (let i = 0; i < size; i++) if (!Object.is(values[a * size + i], values[b * size + i])) return false;
    return true;
  };
  return corners.map((first, vertex) => {
    let twin = first;
    while (!areEqual(twin, vertex)) twin = next[twin] ||= vertex;
    return twin;
  });
}
