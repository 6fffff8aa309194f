// The page's side of a generated level: what to send to the simplifier, and the geometry that its answer makes.
import { BufferAttribute, BufferGeometry, type InterleavedBufferAttribute } from 'three';
import type { Channel, Simplified, SimplifyJob } from './simplify';
import { trianglesOf } from './triangles';

/** No level has under 120 triangles, and the simplifier may go a few past what it is asked for. */
export const MIN_TRIANGLES = 128;

const WEIGHTS = { normal: 0.5, color: 1, uv: 1 };

function channelOf(attribute: BufferAttribute | InterleavedBufferAttribute, weight: number): Channel {
  const { array, itemSize: size, normalized } = attribute;
  const [stride, offset] = 'data' in attribute ? [attribute.data.stride, attribute.offset] : [size, 0];
  return { array, stride, offset, size, normalized, weight };
}

/** The start and the end of each group, on whole triangles. */
function spansOf(geometry: BufferGeometry): [number, number][] {
  const most = trianglesOf(geometry);
  const onTriangle = (corner: number): number => 3 * Math.min(Math.max(Math.floor(corner / 3) || 0, 0), most);
  return geometry.groups.map(({ start, count }) => [onTriangle(start), onTriangle(start + count)]);
}

const cutsOf = (geometry: BufferGeometry): number[] =>
  [...new Set([0, 3 * trianglesOf(geometry), ...spansOf(geometry).flat()])].sort((a, b) => a - b);

export function jobFor(geometry: BufferGeometry, ratio: number): SimplifyJob {
  const { attributes, index } = geometry;
  return {
    vertices: Math.floor(attributes.position!.count),
    position: channelOf(attributes.position!, 1),
    others: Object.entries(WEIGHTS).flatMap(([name, weight]) =>
      attributes[name] ? channelOf(attributes[name], weight) : [],
    ),
    corners: index?.array,
    cuts: cutsOf(geometry),
    ratio: Math.max(ratio, MIN_TRIANGLES / trianglesOf(geometry)),
  };
}

/** It shares the original's buffers on the GPU, so the two must be disposed of together. */
export function levelFrom(original: BufferGeometry, { corners, cuts }: Simplified): BufferGeometry {
  const { attributes, morphAttributes, morphTargetsRelative, boundingSphere } = original;
  const level = new BufferGeometry().setIndex(new BufferAttribute(corners, 1));
  const moved = new Map(cutsOf(original).map((cut, i) => [cut, cuts[i]!]));
  spansOf(original).forEach(([start, end], i) =>
    level.addGroup(moved.get(start)!, moved.get(end)! - moved.get(start)!, original.groups[i]!.materialIndex),
  );
  return Object.assign(level, { attributes: { ...attributes }, morphAttributes, morphTargetsRelative, boundingSphere });
}
