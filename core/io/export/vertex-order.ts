// meshopt stores each vertex as its difference from the one before, so the order decides how well it compresses.
import type { Accessor, Document, Primitive } from '@gltf-transform/core';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { getOrInsert, groupBy } from '../../collections';
import { findEqualVertices } from '../import/weld';

const TRIANGLES = 4;
/** The largest 16-bit index means primitive restart. */
const MAX_SHORT_VERTICES = 0xffff;

/** Joins equal vertices, and puts neighbors next to each other. `MeshoptEncoder` must be ready. */
export function orderVertices(gltf: Document): void {
  const primitives = gltf
    .getRoot()
    .listMeshes()
    .flatMap((mesh) => mesh.listPrimitives());
  // The primitives of one geometry share its accessors.
  for (const sharers of groupBy(primitives, (primitive) => primitive.getAttribute('POSITION')!).values())
    if (sharers.every((primitive) => primitive.getMode() === TRIANGLES)) order(gltf, sharers);
}

function order(gltf: Document, primitives: readonly Primitive[]): void {
  const holders = primitives.flatMap((primitive) => [primitive, ...primitive.listTargets()]);
  const attributes = [...new Set(holders.flatMap((holder) => holder.listAttributes()))];
  const columns = attributes.map((one) => ({ array: one.getArray() as Uint32Array, itemSize: one.getElementSize() }));
  const { index, firsts } = findEqualVertices(columns, attributes[0]!.getCount());
  const welded = index.map((vertex) => firsts[vertex]!);
  const places = new Map<number, number>();
  const corners = new Map<Accessor | null, Uint32Array>();
  for (const [indices, users] of groupBy(primitives, (primitive) => primitive.getIndices())) {
    const given = Uint32Array.from((indices?.getArray() ?? welded.keys()) as Iterable<number>, (i) => welded[i]!);
    // Blended faces are drawn in the order that they have.
    const isBlended = users.some((user) => user.getMaterial()?.getAlphaMode() === 'BLEND');
    const ordered = isBlended ? given : inCacheOrder(given);
    corners.set(
      indices,
      ordered.map((vertex) => getOrInsert(places, vertex, () => places.size)),
    );
  }

  for (const attribute of attributes) {
    const [old, size] = [attribute.getArray() as Uint32Array, attribute.getElementSize()];
    const values = old.slice(0, places.size * size);
    for (const [from, to] of places) values.set(old.subarray(from * size, (from + 1) * size), to * size);
    attribute.setArray(values);
  }
  const written = new Map<Accessor | null, Accessor>();
  for (const [indices, list] of corners) {
    const accessor = indices ?? gltf.createAccessor().setBuffer(attributes[0]!.getBuffer());
    written.set(indices, accessor.setArray(places.size > MAX_SHORT_VERTICES ? list.slice() : Uint16Array.from(list)));
  }
  for (const primitive of primitives) primitive.setIndices(written.get(primitive.getIndices())!);
}

/** The same triangles of the same vertices. The encoder renumbers those too, which is undone here. */
function inCacheOrder(corners: Uint32Array): Uint32Array {
  const ordered = corners.slice();
  const [places, count] = MeshoptEncoder.reorderMesh(ordered, true, true);
  const vertices = new Uint32Array(count);
  places.forEach((place, vertex) => place < count && (vertices[place] = vertex));
  return ordered.map((place) => vertices[place]!);
}
