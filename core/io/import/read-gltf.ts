import { TextureLoader, type Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import type { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { fromUtf8, portableBytes, toUtf8 } from '../../document/bytes';
import { asNumber, asObject, asString, isObject, type Json, type JsonObject } from '../../document/json';
import { parseFile } from '../../document/parse';
import { UserError } from '../../errors';
import { assetCreditsOf, withGltfCredits } from '../../model/credits/gltf-credits';
import { readDataUri } from '../../model/files/data-uri';
import { finishMaterialsOnce } from '../../scene/models/gltf-instances';
import { requireGltfWithinLimits } from '../../scene/models/gltf-limits';
import type { ImportOptions } from './document-readers';
import { dracoLoader } from './draco';
import { applyChoices } from './gltf-choices';
import { findLinked, whyMissing } from './linked-files';
import type { ModelFile } from './services';
import { cutOff, textOf } from './text';

/** The parts of a glTF file that are checked before three.js reads it. */
interface Gltf {
  scene?: number;
  scenes?: { nodes?: number[] }[];
  nodes?: { name?: string; children?: number[]; extras?: Json }[];
  buffers?: { uri?: string; byteLength: number }[];
  accessors?: JsonObject[];
  materials?: JsonObject[];
  extensionsUsed?: string[];
}

const GLB_HEADER_BYTES = 12;
const SPECULAR_GLOSSINESS = 'KHR_materials_pbrSpecularGlossiness';

const LEFT_OUT: Record<string, string> = {
  [SPECULAR_GLOSSINESS]:
    'Its specular-glossiness materials keep their diffuse colors and textures, but no specular ones.',
  KHR_animation_pointer: 'Its animations of materials, lights and cameras are left out.',
};

export async function readGltf(file: ModelFile, options: ImportOptions): Promise<Object3D> {
  const loader = new GLTFLoader()
    .setMeshoptDecoder(MeshoptDecoder)
    .setDRACOLoader(dracoLoader(file.codecs))
    // KTX2 images are decoded later, with all the others.
    .setKTX2Loader(new TextureLoader() as unknown as KTX2Loader)
    .register(finishMaterialsOnce)
    .register((parser) => localBuffers(parser, file))
    .register((parser) => adjustments(parser.json as Gltf, file, options));
  const { scene, animations, parser } = await loader.parseAsync(contentOf(file.bytes), '');
  scene.animations = animations;
  scene.userData = withGltfCredits(scene.userData, assetCreditsOf(parser.json as JsonObject, file.stem));
  return scene;
}

function contentOf(bytes: Uint8Array<ArrayBuffer>): ArrayBuffer | string {
  if (fromUtf8(bytes.subarray(0, 4)) === 'glTF') {
    if (bytes.length < GLB_HEADER_BYTES) throw cutOff('it ends inside its header');
    const header = new DataView(bytes.buffer);
    requireVersion(String(header.getUint32(4, true)));
    const length = header.getUint32(8, true);
    if (length > bytes.length) throw cutOff(`it has ${bytes.length} of its ${length} bytes`);
    return bytes.buffer;
  }
  if (!/^[^"]*[{`]/.test(fromUtf8(bytes.subarray(0, 1024)))) throw new UserError('It is not a glTF file.');
  const text = textOf(bytes);
  // The loader's own JSON.parse would not say where the text is damaged.
  requireVersion(asString(asObject(asObject(parseFile(toUtf8(text)).value).asset).version));
  return text;
}

function requireVersion(version: string): void {
  if (!version) throw new UserError('It is not a glTF 2 file: it has no "asset" with a "version".');
  if (!/^2\b/.test(version)) throw new UserError(`It is glTF ${version}. Export it as glTF 2.`);
}

function localBuffers(parser: GLTFParser, { assets, path }: ModelFile): GLTFLoaderPlugin {
  const loadEmbedded = parser.loadBuffer.bind(parser);
  const read = async (uri: string): Promise<ArrayBuffer> => {
    if (uri.startsWith('data:')) return readDataUri(uri).bytes.buffer;
    const found = await findLinked(assets, path, uri);
    if (!found) throw new UserError(`Its data file ${whyMissing(uri)}. Put that file beside the model.`);
    return portableBytes(await assets.read(found)).buffer;
  };
  parser.loadBuffer = async (index) => {
    const { uri, byteLength } = (parser.json as Gltf).buffers![index]!;
    const buffer = await (uri === undefined ? loadEmbedded(index) : read(uri));
    const name = uri === undefined || uri.startsWith('data:') ? 'its data' : uri;
    if (buffer.byteLength < byteLength) throw cutOff(`${name} has ${buffer.byteLength} of ${byteLength} bytes`);
    return buffer;
  };
  return { name: 'local-buffers' };
}

/** Changes the file's JSON before three.js reads it. */
function adjustments(gltf: Gltf, { warn }: ModelFile, options: ImportOptions): GLTFLoaderPlugin {
  applyChoices(gltf as JsonObject, options, warn);
  const { nodes = [], scenes = [] } = gltf;
  const children = new Set(nodes.flatMap((node) => node.children ?? []));
  const shown = scenes[gltf.scene ?? 0] ?? { nodes: [...nodes.keys()].filter((index) => !children.has(index)) };
  gltf.accessors?.forEach(requireAccessor);
  requireGltfWithinLimits(gltf as JsonObject);
  for (const name of gltf.extensionsUsed ?? []) if (Object.hasOwn(LEFT_OUT, name)) warn(LEFT_OUT[name]!);
  Object.assign(gltf, { scene: 0, scenes: [shown] });
  // The loader notes a node's name in userData.name, where such an extra replaces it.
  for (const { name, extras } of nodes) if (name && isObject(extras) && 'name' in extras) extras.originalName ??= name;
  for (const material of gltf.materials ?? []) {
    const glossy = asObject(material.extensions)[SPECULAR_GLOSSINESS];
    if (!isObject(glossy)) continue;
    material.pbrMetallicRoughness ??= {
      baseColorFactor: glossy.diffuseFactor,
      baseColorTexture: glossy.diffuseTexture,
      metallicFactor: 0,
      roughnessFactor: glossy.specularGlossinessTexture ? 0.5 : 1 - asNumber(glossy.glossinessFactor, 1),
    };
  }
  // Under this name the loader takes the extension as handled.
  return { name: SPECULAR_GLOSSINESS };
}

/** GLTFLoader reads an accessor that it does not understand as an empty one. */
function requireAccessor({ type, count }: JsonObject, index: number): void {
  if (/^(SCALAR|(VEC|MAT)[234])$/.test(asString(type)) && Number.isInteger(count)) return;
  const found = JSON.stringify({ type, count }).slice(0, 80);
  throw new UserError(`Accessor ${index} has ${found}, which glTF does not allow. Export the model again.`);
}
