import { getOrInsert } from '../../collections';
import { fromUtf8, toUtf8 } from '../../document/bytes';
import { asList, asObject, type JsonObject } from '../../document/json';
import { messageOf, UserError } from '../../errors';
import { NOT_FOUND } from '../../io/import/linked-files';
import type { ConvertServices } from '../../io/import/services';
import type { LevelDraft, LevelSettings, Part, ScriptFile } from '../../io/level-steps';
import type { Provenance } from '../../model/credits/provenance';
import { isGltfName } from '../../model/files/asset-kinds';
import { normalPath, type AssetSource, type ConvertingAssets } from '../../model/files/assets';
import type { Need } from '../../model/needs';
import type { Format, Node } from '../../model/nodes/format';
import { gltfJsonOf } from '../../model/world-format/model-bounds';
import { glbOf } from '../../model/world-format/whole-model';
import { modelConverter } from '../../scene/models/converted';
import { loadModel } from '../../scene/models/load-model';
import { SceneGraph } from '../../scene/scene-graph';
import { repackGltf } from './gltf';
import { Images, type ImageUse } from './images';
import { hashOf } from '../hash';
import { LevelFiles } from './level-files';
import { packDocument } from './pack-document';
import type { PrivatePaths } from './private-paths';
import { prunedScene } from './prune';
import { addSceneLinks } from './scene-links';

const DRACO = 'KHR_draco_mesh_compression';
const LFS_POINTER = 'version https://git-lfs';

export class Draft implements LevelDraft {
  readonly graph: SceneGraph;
  readonly assets: ConvertingAssets;
  readonly needs = new Set<Need>();
  readonly credits: Provenance[] = [];
  readonly scripts = { texts: [] as string[], files: [] as ScriptFile[] };
  readonly files = new LevelFiles();
  /** Of the files that the scene graph found broken. */
  readonly failures: string[] = [];
  readonly changes: (() => void)[] = [];
  readonly checks: ((built: AssetSource) => Promise<unknown>)[] = [];
  readonly warn: (message: string) => void;
  readonly images: Images;
  /** By converted model, a texture or a material library that it names in vain. */
  private readonly missingParts = new Map<string, string>();
  private readonly added = new Set<string>();

  constructor(
    readonly format: Format,
    readonly settings: LevelSettings,
    readonly paths: PrivatePaths,
    private readonly services: ConvertServices,
  ) {
    this.warn = services.warn;
    this.images = new Images(settings, this.needs, this.warn);
    const converted = new Map<string, Promise<Uint8Array>>();
    const convert = async (source: string): Promise<Uint8Array> => {
      const { modelToDocument } = await import('../../io/import/import-model');
      const warn = (message: string): void => {
        const [, missing] = new RegExp(`(.*) ${NOT_FOUND}`).exec(message) ?? [];
        if (missing) this.missingParts.set(normalPath(source), missing);
        this.warn(`${source}: ${message}`);
      };
      return toUtf8(JSON.stringify(await modelToDocument(source, { ...services, warn, purpose: 'link' })));
    };
    const assets = (this.assets = {
      ...services.assets,
      readModel: (source) => getOrInsert(converted, normalPath(source), () => convert(source)),
    });
    const building = { assets, convertModel: modelConverter(assets), hasBlankImages: true, warn: this.warn };
    const failed = (link: string, error?: unknown): void => {
      if (error) this.failures.push(`${link} could not be loaded. ${messageOf(error)}`);
    };
    this.graph = new SceneGraph(format, { ...building, failed });
  }

  async read(source: string): Promise<Uint8Array> {
    const bytes = await this.assets.read(source);
    if (!bytes.length) throw new UserError(`${source} is empty. Restore the file.`);
    if (fromUtf8(bytes.subarray(0, LFS_POINTER.length)) === LFS_POINTER)
      throw new UserError(`${source} is a Git LFS pointer. Run "git lfs pull" to get the real file.`);
    return bytes;
  }

  linkFor(source: string): string {
    return this.paths.linkFor(source);
  }

  add(link: string, bytes: Uint8Array, part: Part): void {
    this.files.add(link, bytes, part);
  }

  /** @returns Its link. */
  async addImage(original: Uint8Array, name: string, use: ImageUse, at?: string): Promise<string> {
    const { bytes, extension } = await this.images.prepare(original, name, use);
    const link = at ?? `level:${hashOf(bytes)}.${extension}`;
    this.files.add(link, bytes, 'textures', extension);
    return link;
  }

  async addModel(link: string, source: string, { hasImages } = { hasImages: true }): Promise<void> {
    if (!this.isNew('model', link, source)) return;
    this.services.progress(`Packing ${source}`);
    if (!isGltfName(source)) return this.addConverted(link, source, hasImages);
    this.needs.add('gltf');
    const bytes = await this.read(source);
    // The scene graph has loaded only the models that are drawn from the start.
    if (!hasImages)
      await loadModel(source, { ...this, convertModel: modelConverter(this.assets) }).catch((error: unknown) => {
        throw new UserError(`${source} could not be loaded. ${messageOf(error)}`);
      });
    const gltf = gltfJsonOf(bytes);
    const isDraco = asList(gltf.extensionsUsed).includes(DRACO);
    const isKtx2 = hasImages && asList(gltf.extensionsRequired).includes('KHR_texture_basisu');
    // `loadModel` turns to the converted model once it sees the extension. A player reads the meshes of a KTX2 model itself.
    const glb = isDraco
      ? glbOf(JSON.stringify({ asset: { version: '2.0' }, extensionsUsed: [DRACO] }))
      : await repackGltf(this, { source, bytes, gltf }, hasImages && !isKtx2);
    this.add(link, glb, 'models');
    if (isDraco || isKtx2) await this.addConverted(link, source, hasImages);
  }

  async addConverted(link: string, source: string, hasImages = true): Promise<void> {
    if (!this.isNew('converted', link, source)) return;
    const model = JSON.parse(fromUtf8(await this.assets.readModel(source))) as JsonObject;
    const missing = hasImages && this.missingParts.get(normalPath(source));
    if (missing)
      throw new UserError(
        `${source} names ${missing}, which was not found. Put that file beside the model, or import the model to go without it.`,
      );
    const file = prunedScene(hasImages ? model : { ...model, images: [] });
    await addSceneLinks(this, file, source);
    this.paths.scrub(file, source);
    this.files.addModel(link, packDocument(file));
  }

  setEntry({ value }: Node, key: string, entry: string | undefined): void {
    this.changes.push(() => (value.userData = { ...asObject(value.userData), [key]: entry }));
  }

  check(test: (built: AssetSource) => Promise<unknown>): void {
    this.checks.push(test);
  }

  private isNew(...key: string[]): boolean {
    const { size } = this.added;
    return this.added.add(key.map(normalPath).join('\0')).size > size;
  }
}
