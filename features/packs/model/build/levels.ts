// Makes a model's level files: the same nodes and clips, fewer triangles, and no images.
import { Logger, Primitive, WebIO, type Accessor, type Document } from '@gltf-transform/core';
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { simplifyIndices, vertexDataOf, type Channel } from '../../../lod/model/simplify';

export const LEVELS_FROM_TRIANGLES = 3000;
export const LEVEL_RATIOS = [0.5, 0.2];

const WEIGHTS = { NORMAL: 0.5, COLOR_0: 1, TEXCOORD_0: 1 };
const UNUSED = 0xffffffff;

/** It throws for a model that requires an extension. */
export async function simplified(glb: Uint8Array, ratio: number): Promise<Uint8Array> {
  const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
  const [gltf] = await Promise.all([io.readBinary(glb), MeshoptSimplifier.ready]);
  const root = gltf.getRoot();
  const skinned = new Set(root.listNodes().flatMap((node) => (node.getSkin() ? [node.getMesh()] : [])));
  for (const mesh of root.listMeshes()) {
    if (skinned.has(mesh)) continue;
    for (const primitive of mesh.listPrimitives())
      if (primitive.getMode() === Primitive.Mode.TRIANGLES && primitive.getAttribute('POSITION'))
        simplify(gltf, primitive, ratio);
  }
  for (const texture of root.listTextures()) texture.dispose();
  for (const accessor of root.listAccessors()) if (accessor.listParents().length === 1) accessor.dispose();
  return io.writeBinary(gltf);
}

/** Any kind of typed array serves here. The library's own type names one that our target lacks. */
const arrayOf = (accessor: Accessor) => accessor.getArray() as Float32Array<ArrayBuffer>;

function channelOf(accessor: Accessor, weight: number): Channel {
  const size = accessor.getElementSize();
  return { array: arrayOf(accessor), stride: size, offset: 0, size, normalized: accessor.getNormalized(), weight };
}

function simplify(gltf: Document, primitive: Primitive, ratio: number): void {
  const position = primitive.getAttribute('POSITION')!;
  const [count, corners] = [position.getCount(), primitive.getIndices()];
  const others = Object.entries(WEIGHTS).flatMap(([name, weight]) => {
    const accessor = primitive.getAttribute(name);
    return accessor ? channelOf(accessor, weight) : [];
  });
  const all = Uint32Array.from(corners ? arrayOf(corners) : Array(count).keys());
  const target = 3 * Math.max(1, Math.floor((ratio * all.length) / 3));
  if (target >= all.length) return;
  const indices = simplifyIndices(all, vertexDataOf(count, channelOf(position, 1), others), target);
  if (!indices.length) return;

  const [remap, used] = MeshoptSimplifier.compactMesh(indices);
  for (const holder of [primitive, ...primitive.listTargets()]) {
    for (const name of holder.listSemantics()) {
      const [old, size] = [holder.getAttribute(name)!, holder.getAttribute(name)!.getElementSize()];
      const [from, to] = [arrayOf(old), arrayOf(old).slice(0, used * size)];
      remap.forEach((next, i) => next !== UNUSED && to.set(from.subarray(i * size, (i + 1) * size), next * size));
      holder.setAttribute(name, old.clone().setArray(to));
    }
  }
  const array = used < 0xffff ? Uint16Array.from(indices) : Uint32Array.from(indices);
  primitive.setIndices(gltf.createAccessor('', position.getBuffer()).setArray(array));
}
