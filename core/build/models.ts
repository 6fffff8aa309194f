import type { Material, Mesh, Object3D } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { GLTFLoader, type GLTFLoaderPlugin, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { folderOf, isRemotePath, joinPath } from '../assets';
import { portableBytes } from '../document/bytes';
import { messageOf } from '../errors';
import type { Node } from '../formats/format';
import type { BuildContext } from './builder';
import { readDataUri } from './data-uri';

interface Model {
  loaded?: Object3D;
  /** The nodes that asked too early. Gone once the load has ended. */
  waiting?: Set<Node>;
}

/** The parts of a glTF file that say where its data is. */
interface GltfLinks {
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
  textures?: { extensions?: unknown }[];
}

/** Loads each glTF model once. Copies share its geometry and materials. */
export class ModelLibrary {
  private readonly models = new Map<string, Model>();
  private readonly objectUrls: string[] = [];

  constructor(private readonly context: BuildContext) {}

  /** Nothing while the model is loading or missing. `node` is built again when it arrives. */
  copyOf(path: string, node: Node): Object3D | undefined {
    let model = this.models.get(path);
    if (!model) {
      this.models.set(path, (model = { waiting: new Set() }));
      this.context.whenLoaded(this.load(path, model));
    }
    model.waiting?.add(node);
    return model.loaded && clone(model.loaded);
  }

  dispose(): void {
    for (const url of this.objectUrls) URL.revokeObjectURL(url);
    for (const { loaded } of this.models.values()) {
      loaded?.traverse((part) => {
        const { geometry, material } = part as Partial<Mesh>;
        geometry?.dispose();
        for (const each of ([] as Material[]).concat(material ?? [])) each.dispose();
      });
    }
  }

  private async load(path: string, model: Model): Promise<Node[]> {
    // Problems already lists a missing file.
    if (await this.context.assets.exists(path)) {
      try {
        model.loaded = await this.parse(path);
      } catch (error) {
        const reason = messageOf(error).replace(/^THREE\.\w+: /, '');
        this.context.warn(`${path} could not be loaded as glTF, so it is shown as a box. ${reason}`);
      }
    }
    const waiting = [...(model.waiting ?? [])];
    model.waiting = undefined;
    return model.loaded ? waiting : [];
  }

  private async parse(path: string): Promise<Object3D> {
    const bytes = portableBytes(await this.context.assets.read(path));
    const loader = new GLTFLoader()
      .setMeshoptDecoder(MeshoptDecoder)
      .register((parser) => this.localFiles(parser, folderOf(path)));
    const { scene } = await loader.parseAsync(bytes.buffer, '');
    scene.traverse((part) => (part.castShadow = part.receiveShadow = 'isMesh' in part));
    return scene;
  }

  /** Takes the model's own links through the asset source, so that the loader never fetches. */
  private localFiles(parser: GLTFParser, folder: string): GLTFLoaderPlugin {
    const json = parser.json as GltfLinks;
    const { assets, decodeImage } = this.context;
    const read = async (uri: string): Promise<Uint8Array<ArrayBuffer>> => {
      if (uri.startsWith('data:')) return readDataUri(uri).bytes;
      return portableBytes(await assets.read(isRemotePath(uri) ? uri : joinPath(folder, decodeURIComponent(uri))));
    };
    const loadEmbedded = parser.loadBuffer.bind(parser);
    parser.loadBuffer = async (index) => {
      const uri = json.buffers?.[index]?.uri;
      return uri === undefined ? loadEmbedded(index) : (await read(uri)).buffer;
    };
    const relink = async (image: { uri?: string }): Promise<void> => {
      if (image.uri === undefined) return;
      const bytes = await read(image.uri).catch((error: unknown) => void this.context.warn(messageOf(error)));
      this.objectUrls.push((image.uri = URL.createObjectURL(new Blob(bytes ? [bytes] : []))));
    };
    if (decodeImage)
      return { name: 'local-files', beforeRoot: async () => void (await Promise.all(json.images?.map(relink) ?? [])) };
    for (const texture of json.textures ?? []) delete texture.extensions;
    return { name: 'no-images', loadTexture: () => Promise.resolve(null as never) };
  }
}
