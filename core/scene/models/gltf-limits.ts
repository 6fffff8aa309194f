import { asList, asObject, asString, memberOf, numberIn, type Json, type JsonObject } from '../../document/json';
import { requireNodeDepth } from '../../document/limits';
import { UserError } from '../../errors';
import { requireNodeCount, requireNumberCount } from '../objects/limits';

const ITEM_SIZES = new Map(Object.entries({ SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 }));
const MESHOPT = ['EXT_meshopt_compression', 'KHR_meshopt_compression'];

const countIn = (value: Json | undefined): number => Math.max(0, numberIn(value) || 0);

/**
 * Refuses a glTF file by its JSON alone, before GLTFLoader allocates what that declares. An accessor's count is all that
 * it takes: with sparse values, Draco or no buffer view, the file need not hold that much.
 */
export function requireGltfWithinLimits(gltf: JsonObject, maxNumbers?: number): void {
  const table = (name: string): JsonObject[] => asList(gltf[name]).map(asObject);
  const [accessors, meshes, nodes] = [table('accessors'), table('meshes'), table('nodes')];
  let [numbers, objects, unpackedBytes] = [0, nodes.length, 0];
  for (const { count, type } of accessors) numbers += countIn(count) * (ITEM_SIZES.get(asString(type)) ?? 1);
  for (const { mesh, extensions } of nodes) {
    const primitives = asList(meshes[numberIn(mesh)]?.primitives).length;
    const instancing = Object.values(asObject(memberOf(memberOf(extensions, 'EXT_mesh_gpu_instancing'), 'attributes')));
    const instances = Math.max(0, ...instancing.map((index) => countIn(accessors[numberIn(index)]?.count)));
    numbers += 16 * instances * primitives;
    if (primitives > 1) objects += primitives;
  }
  for (const { extensions } of table('bufferViews'))
    for (const { count, byteStride } of MESHOPT.map((name) => asObject(memberOf(extensions, name))))
      unpackedBytes += countIn(count) * countIn(byteStride);
  requireNumberCount(Math.max(numbers, unpackedBytes / Float32Array.BYTES_PER_ELEMENT), maxNumbers);
  requireNodeCount(objects);

  const childrenOf = (node: number): number[] => asList(nodes[node]?.children).map(numberIn);
  const parents = new Map([...nodes.keys()].flatMap((node) => childrenOf(node).map((child) => [child, node])));
  requireNoLoop(parents);
  requireNodeDepth(
    [...nodes.keys()].filter((node) => !parents.has(node)),
    childrenOf,
  );
}

function requireNoLoop(parents: ReadonlyMap<number, number>): void {
  const reachedFrom = new Map<number, number>();
  for (const start of parents.keys()) {
    let node: number | undefined = start;
    for (; node !== undefined && !reachedFrom.has(node); node = parents.get(node)) reachedFrom.set(node, start);
    if (node !== undefined && reachedFrom.get(node) === start)
      throw new UserError(`Node ${node} is inside itself. The file is damaged.`);
  }
}
