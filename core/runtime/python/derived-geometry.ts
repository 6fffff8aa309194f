import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { Vector3, type BufferGeometry } from 'three';
import { ConvexGeometry } from 'three/addons/geometries/ConvexGeometry.js';
import { mergeGeometries, mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import { floatsOf } from '../../scene/objects/geometry-entry';

/** Await it before the first `deriveGeometry`. */
export const canDeriveGeometry = MeshoptSimplifier.ready;

/** A new geometry, from others or from points. The message of an error goes to the script. */
export function deriveGeometry(how: string, sources: BufferGeometry[], numbers: number[]): BufferGeometry {
  if (how === 'hull') return hullOf(numbers);
  if (!sources.length || sources.some(({ attributes }) => !attributes.position))
    throw new Error('expected geometry that has vertices');
  const [first = 0, second = 0] = numbers;
  if (how === 'merge') return merged(sources, Boolean(first));
  return how === 'weld' ? mergeVertices(sources[0]!, first) : simplified(sources[0]!, first, second);
}

function hullOf(coordinates: number[]): BufferGeometry {
  const points = Array.from({ length: coordinates.length / 3 }, (_, i) => new Vector3().fromArray(coordinates, 3 * i));
  if (points.length < 4) throw new Error('a convex geometry needs at least four points');
  return new ConvexGeometry(points);
}

function merged(sources: BufferGeometry[], usesGroups: boolean): BufferGeometry {
  const isMixed = sources.some(({ index }) => !index);
  const alike = sources.map((source) => (isMixed && source.index ? source.toNonIndexed() : source));
  const geometry = mergeGeometries(alike, usesGroups) as BufferGeometry | null;
  if (!geometry) throw new Error('geometries can be merged only if they have the same attributes');
  return geometry;
}

function simplified(source: BufferGeometry, ratio: number, error: number): BufferGeometry {
  const geometry = source.index ? source.clone() : mergeVertices(source);
  const corners = Uint32Array.from(geometry.index!.array);
  const wanted = 3 * Math.floor((corners.length / 3) * Math.min(Math.max(ratio, 0), 1));
  const positions = floatsOf(geometry.attributes.position!, 3);
  const [kept] = MeshoptSimplifier.simplify(corners, positions, 3, wanted, Math.max(error, 0));
  geometry.clearGroups();
  return geometry.setIndex(Array.from(kept));
}
