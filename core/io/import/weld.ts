// The loaders of OBJ, STL, FBX and Collada give each corner of each face a vertex of its own.
import { BufferAttribute, Mesh, type BufferGeometry, type Object3D, type TypedArray } from 'three';
import type { Attribute } from '../../scene/objects/geometry-entry';
import { drawnUnder } from './surfaces';

const EMPTY = 0xffffffff;

/** Joins the vertices that are exactly alike. three.js's mergeVertices rounds, which would collapse a small model. */
export function weldVertices(root: Object3D): void {
  const meshes = drawnUnder(root).filter((part) => part instanceof Mesh);
  for (const geometry of new Set(meshes.map((mesh) => mesh.geometry))) if (!geometry.index) weld(geometry);
}

function weld(geometry: BufferGeometry): void {
  const { attributes, morphAttributes } = geometry;
  const count = attributes.position?.count ?? 0;
  const all = [...Object.values(attributes), ...Object.values(morphAttributes).flat()];
  if (all.some((attribute) => attribute.count !== count)) return;
  const { index, firsts } = findEqualVertices(all, count);
  if (firsts.length === count) return;
  const thinned = ({ array, itemSize, normalized, name }: Attribute): BufferAttribute => {
    const kept: TypedArray = array.slice(0, firsts.length * itemSize);
    firsts.forEach((from, to) => kept.set(array.subarray(from * itemSize, (from + 1) * itemSize), to * itemSize));
    return Object.assign(new BufferAttribute(kept, itemSize, normalized), { name });
  };
  for (const [key, attribute] of Object.entries(attributes)) geometry.setAttribute(key, thinned(attribute));
  for (const [key, targets] of Object.entries(morphAttributes))
    Object.assign(morphAttributes, { [key]: targets.map(thinned) });
  geometry.setIndex(new BufferAttribute(index, 1));
}

/** @returns The new index of each vertex, and for each new index the first vertex that has it. */
export function findEqualVertices(attributes: readonly Pick<Attribute, 'array' | 'itemSize'>[], count: number) {
  const float = new Float32Array(1);
  const bits = new Uint32Array(float.buffer);
  const hashOf = (vertex: number): number => {
    let hash = 0;
    for (const { array, itemSize } of attributes) {
      for (let at = vertex * itemSize; at < (vertex + 1) * itemSize; at++) {
        // Adding zero makes -0 like 0.
        float[0] = array[at]! + 0;
        hash = Math.imul(hash ^ bits[0]!, 0x9e3779b1);
        hash ^= hash >>> 15;
      }
    }
    return hash >>> 0;
  };
  const areEqual = (a: number, b: number): boolean =>
    attributes.every(({ array, itemSize }) => {
      for (let i = 0; i < itemSize; i++) {
        const [x, y] = [array[a * itemSize + i], array[b * itemSize + i]];
        if (x !== y && !Object.is(x, y)) return false;
      }
      return true;
    });

  // An open hash table, because a Map of millions of keys takes several times the model's memory.
  const table = new Uint32Array(2 * count + 1).fill(EMPTY);
  const firsts: number[] = [];
  const index = new Uint32Array(count).map((_, vertex) => {
    let slot = hashOf(vertex) % table.length;
    while (table[slot] !== EMPTY && !areEqual(firsts[table[slot]!]!, vertex)) slot = (slot + 1) % table.length;
    if (table[slot] === EMPTY) table[slot] = firsts.push(vertex) - 1;
    return table[slot]!;
  });
  return { index, firsts };
}
