// The meshes that a body is made of.
import { Matrix4, type Box3, type BufferGeometry, type InstancedMesh, type Mesh, type Object3D } from 'three';
import { makesBodies } from '../../model/components/bodies';
import { entriesOf } from '../../model/components/component';
import { physics } from '../../model/components/physics';
import { boundsOf } from '../../scene/objects/geometry-entry';
import type { SceneGraph } from '../../scene/scene-graph';

/** The largest simulated coordinate, in meters. Far beyond it, inertia overflows a float and poses turn to NaN. */
export const REACH = 1e7;

/** A mesh, placed relative to its body. */
export interface Part {
  geometry: BufferGeometry;
  matrix: Matrix4;
}

/**
 * A mesh collides as itself. Any other node collides as the meshes below it that have no body of their own.
 * @param matrix Where the node is to be.
 * @param skips Leaves out an object with all that is below it.
 */
export function partsOf(
  graph: SceneGraph,
  object: Object3D,
  matrix: Matrix4,
  skips?: (below: Object3D) => boolean,
): Part[] {
  const parts: Part[] = [];
  const gather = (each: Object3D, placed: Matrix4): void => {
    for (const part of instancesOf(each, placed)) parts.push(part);
    for (const child of each.children) {
      if (skips?.(child)) continue;
      const node = graph.nodeOf(child)!;
      if (node !== graph.nodeOf(each)) {
        const entries = entriesOf(graph.format, node);
        if ('isMesh' in object || physics.isOn(entries) || makesBodies(entries)) continue;
      }
      if (child.matrixAutoUpdate) child.updateMatrix();
      gather(child, placed.clone().multiply(child.matrix));
    }
  };
  gather(object, matrix);
  return parts;
}

/** One part for a mesh, one for each instance of an instanced mesh, and none for anything else. */
export function instancesOf(object: Object3D, matrix: Matrix4): Part[] {
  const mesh = object as Mesh & Partial<InstancedMesh>;
  if (!mesh.isMesh || !mesh.geometry.getAttribute('position')?.count) return [];
  return Array.from({ length: mesh.isInstancedMesh ? mesh.count : 1 }, (_, i) => {
    const instance = new Matrix4();
    mesh.getMatrixAt?.(i, instance);
    return { geometry: mesh.geometry, matrix: instance.premultiply(matrix) };
  });
}

/** @param parts Placed in the world. */
export function isWithinReach(parts: Part[], world: Matrix4): boolean {
  const numbers = [...world.elements, ...parts.map(boxOf).flatMap(({ min, max }) => [...min, ...max])];
  return numbers.every((number) => Math.abs(number) < REACH);
}

/** The bounds of a part, in the frame that it is placed in. */
export const boxOf = ({ geometry, matrix }: Part): Box3 => boundsOf(geometry).clone().applyMatrix4(matrix);

/** A triangle soup: x, y and z for each vertex, and three indexes for each triangle. */
export interface Soup {
  points: Float32Array;
  indices: Uint32Array;
}

export function soupOf(geometry: BufferGeometry): Soup {
  const positions = geometry.getAttribute('position');
  const points = new Float32Array(3 * positions.count).map((_, i) => positions.getComponent(Math.floor(i / 3), i % 3));
  const { index } = geometry;
  const all = index ? Uint32Array.from(index.array) : new Uint32Array(positions.count).map((_, i) => i);
  return { points, indices: all.slice(0, all.length - (all.length % 3)) };
}

export function isValidSoup({ points, indices }: Soup): boolean {
  return indices.length > 0 && points.every(Number.isFinite) && indices.every((index) => 3 * index < points.length);
}
