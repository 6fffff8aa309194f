import { Texture, type Object3D, type TextureSource } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { portableBytes } from '../../document/bytes';
import type { JsonObject } from '../../document/json';
import { messageOf, UserError } from '../../errors';
import { folderOf, isRemotePath, joinPath, locateUrl } from '../../model/files/assets';
import { readDataUri } from '../../model/files/data-uri';
import type { BuildServices } from '../objects/builder';
import { COLOR_SLOTS } from '../objects/checker';
import { MAX_LINKED_NUMBERS } from '../objects/limits';
import { materialsUnder, textureSlotsOf } from './contents';
import { textureSourceOf } from '../objects/texture-source';
import { finishMaterialsOnce } from './gltf-instances';
import { requireGltfWithinLimits } from './gltf-limits';

/** The parts of a glTF file that say where its data is, and how it is packed. */
interface GltfLinks {
  buffers?: { uri?: string }[];
  images?: { uri?: string; bufferView?: number; mimeType?: string }[];
  textures?: { extensions?: unknown }[];
  extensionsUsed?: string[];
  extensionsRequired?: string[];
}

/** The model needs a decoder that only the importer has. */
export class CompressedError extends UserError {}

/** Marks the textures whose image is missing or damaged, until the loader has put them in their slots. */
const LOST = textureSourceOf(null);

export async function readGltf(path: string, services: BuildServices): Promise<Object3D> {
  const bytes = portableBytes(await services.assets.read(path));
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .register(finishMaterialsOnce)
    .register((parser) => localFiles(parser, path, services));
  const { scene, animations } = await loader.parseAsync(bytes.buffer, '');
  if (!scene) throw new UserError('It holds no scene.');
  for (const material of materialsUnder(scene)) {
    for (const [slot, texture] of textureSlotsOf(material)) {
      const standIn = COLOR_SLOTS.includes(slot) ? services.decodeImage?.standIn : undefined;
      if (texture.source === LOST) Object.assign(material, { [slot]: standIn ?? null });
    }
  }
  return Object.assign(scene, { animations });
}

/** Takes the model's links through the asset source, and its images through the front end. The loader never fetches. */
function localFiles(parser: GLTFParser, path: string, services: BuildServices): GLTFLoaderPlugin {
  const json = parser.json as GltfLinks;
  const { assets, decodeImage } = services;
  requireGltfWithinLimits(json as JsonObject, MAX_LINKED_NUMBERS);
  if (json.extensionsUsed?.includes('KHR_draco_mesh_compression'))
    throw new CompressedError('It is compressed with Draco.');
  if (decodeImage && json.extensionsRequired?.includes('KHR_texture_basisu'))
    throw new CompressedError('Its textures are compressed as KTX2.');

  const read = async (uri: string): Promise<Uint8Array<ArrayBuffer>> => {
    if (uri.startsWith('data:')) return readDataUri(uri).bytes;
    const folder = isRemotePath(uri) ? '' : folderOf(path);
    return portableBytes(await assets.read((await locateUrl(assets, uri, folder)) ?? joinPath(folder, uri)));
  };
  const loadEmbedded = parser.loadBuffer.bind(parser);
  parser.loadBuffer = async (index) => {
    const uri = json.buffers?.[index]?.uri;
    return uri === undefined ? loadEmbedded(index) : (await read(uri)).buffer;
  };
  if (!decodeImage) {
    for (const texture of json.textures ?? []) delete texture.extensions;
    return { name: 'no-images', loadTexture: () => Promise.resolve(null as never) };
  }

  const decode = async (index: number): Promise<TextureSource<unknown>> => {
    const { uri, bufferView = -1, mimeType = '' } = json.images?.[index] ?? {};
    try {
      const bytes = uri === undefined ? new Uint8Array(await parser.loadBufferView(bufferView)) : await read(uri);
      return textureSourceOf(await decodeImage(bytes, mimeType));
    } catch (error) {
      services.failed?.(path, error);
      services.warn(`An image of ${path} is not drawn. ${messageOf(error)}`);
      return LOST;
    }
  };
  const sources: Promise<TextureSource<unknown>>[] = [];
  parser.loadImageSource = async (index) => {
    const source = await (sources[index] ??= decode(index));
    return Object.assign(new Texture(), { source, needsUpdate: true });
  };
  return { name: 'local-files' };
}
