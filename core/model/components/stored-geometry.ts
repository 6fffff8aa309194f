// Reads a mesh's geometry from the file, for diagnostics, which build no three.js objects.
import { getOrInsert } from '../../collections';
import { asObject, objectsIn, type Json, type JsonObject } from '../../document/json';
import type { NodeNames } from './node-names';
import type { ComponentContext } from './traits';

type Mesh = Omit<ComponentContext, 'entries'>;

/** Caches are keyed by the context's `names`, which lives for one pass over one state of the document. */
const tables = new WeakMap<NodeNames, Map<Json | undefined, JsonObject>>();

/** Empty for a node without one. */
export function geometryEntryOf({ format, node, names }: Mesh): JsonObject {
  if (!node.value.geometry) return {};
  const byUuid = () => new Map(objectsIn(format.root.parent?.value.geometries).map((entry) => [entry.uuid, entry]));
  return getOrInsert(tables, names, byUuid).get(node.value.geometry) ?? {};
}

/** Makes a test of a mesh's geometry that looks at each entry once in a pass. */
export function geometryTest(test: (entry: JsonObject) => boolean): (mesh: Mesh) => boolean {
  const passes = new WeakMap<NodeNames, Map<JsonObject, boolean>>();
  return (mesh) => {
    const [known, entry] = [getOrInsert(passes, mesh.names, () => new Map()), geometryEntryOf(mesh)];
    return getOrInsert(known, entry, () => test(entry));
  };
}

/** x, y and z of each vertex, where the entry lists them. */
export function pointsIn(entry: JsonObject): number[] | undefined {
  const { array, itemSize } = asObject(asObject(asObject(entry.data).attributes).position);
  return itemSize === 3 && Array.isArray(array) && array.length > 0 ? (array as number[]) : undefined;
}
