import type { DecoderModule } from 'draco3dgltf';
import { BufferAttribute, BufferGeometry } from 'three';
import type { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { UserError } from '../../errors';
import { requireNumberCount } from '../../scene/objects/limits';
import type { Codecs } from './services';

const ARRAYS = {
  Float32Array: [Float32Array, 'DT_FLOAT32'],
  Int8Array: [Int8Array, 'DT_INT8'],
  Int16Array: [Int16Array, 'DT_INT16'],
  Uint8Array: [Uint8Array, 'DT_UINT8'],
  Uint16Array: [Uint16Array, 'DT_UINT16'],
  Uint32Array: [Uint32Array, 'DT_UINT32'],
} as const;

/** Draco's id and the array type of each attribute, by three.js's name for it. */
type Layout = [ids: Record<string, number>, types: Record<string, keyof typeof ARRAYS | undefined>];

/** What GLTFLoader asks of a DRACOLoader, on this thread. three.js's own needs web workers and fetches its decoder. */
export function dracoLoader(codecs: Codecs): DRACOLoader {
  // The accessors' counts were checked, but it is Draco's own that say what a mesh unpacks to.
  let numbers = 0;
  const count = (more: number): void => requireNumberCount((numbers += more));
  const loader = {
    preload() {},
    decodeDracoFile(
      data: ArrayBuffer,
      onLoad: (geometry: BufferGeometry) => void,
      ...[ids, types, , onError]: [...Layout, colorSpace: string, onError: (error: unknown) => void]
    ) {
      codecs
        .draco()
        .then((draco) => onLoad(decodeMesh(draco, new Int8Array(data), [ids, types], count)))
        .catch(onError);
    },
  };
  return loader as unknown as DRACOLoader;
}

function decodeMesh(draco: DecoderModule, data: Int8Array, [ids, types]: Layout, count: (numbers: number) => void) {
  const [decoder, source, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
  const copyOut = (size: number, fill: (address: number) => void): ArrayBuffer => {
    const address = draco._malloc(size);
    fill(address);
    const { buffer } = draco.HEAPU8.slice(address, address + size);
    draco._free(address);
    return buffer;
  };
  try {
    source.Init(data, data.length);
    if (!decoder.DecodeBufferToMesh(source, mesh).ok()) throw new UserError('A Draco-compressed mesh is damaged.');
    const geometry = new BufferGeometry();
    for (const [name, id] of Object.entries(ids)) {
      const [Values, dataType] = ARRAYS[types[name] ?? 'Float32Array'];
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      count(mesh.num_points() * attribute.num_components());
      const size = mesh.num_points() * attribute.num_components() * Values.BYTES_PER_ELEMENT;
      const values = copyOut(size, (address) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[dataType], size, address),
      );
      geometry.setAttribute(name, new BufferAttribute(new Values(values), attribute.num_components()));
    }
    count(mesh.num_faces() * 3);
    const size = mesh.num_faces() * 3 * Uint32Array.BYTES_PER_ELEMENT;
    const corners = copyOut(size, (address) => decoder.GetTrianglesUInt32Array(mesh, size, address));
    return geometry.setIndex(new BufferAttribute(new Uint32Array(corners), 1));
  } finally {
    for (const part of [mesh, source, decoder]) draco.destroy(part);
  }
}
