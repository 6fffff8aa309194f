// Whom a document has to credit. It needs no pack.
import { asObject, asString, type Json, type JsonObject } from '../document/json';
import { readCreditFile } from './credits/credit-file';
import { assetCreditsOf, distinct, extrasIn, gltfCreditsIn, readGltfCredit } from './credits/gltf-credits';
import { CREDIT_SUFFIX, readProvenance, type Provenance } from './credits/provenance';
import { stemOf } from './files/asset-kinds';
import type { AssetSource } from './files/assets';
import { componentLinks } from './links';
import { nodesUnder, type Format, type Node } from './nodes/format';
import { nestedValueOf } from './nodes/nested-entries';
import { SceneFormat } from './scene-format/scene-format';
import { gltfJsonOf } from './world-format/model-bounds';
import { childrenOf, reachedFrom } from './world-format/prefabs';
import { findProject, linkOf, readPrefabs } from './world-format/project';
import { looseTerrain, terrainNodeOf } from './world-format/terrain';

const GLTF_FILE = /\.(glb|gltf|vrm)$/i;

/** The model files that nodes draw, with those inside their prefabs. */
export class LinkedModels {
  private constructor(
    readonly linksOf: ReadonlyMap<Node, string[]>,
    /** The JSON of each glTF file among them. Nothing for one that cannot be read. */
    private readonly files: ReadonlyMap<string, JsonObject | undefined>,
  ) {}

  static async read(format: Format, nodes: Iterable<Node>, assets: AssetSource): Promise<LinkedModels> {
    const find = format.kind === 'scene' ? linkedModelOf : await modelFinder(assets);
    const linksOf = new Map([...nodes].map((node) => [node, find(node)] as const).filter(([, links]) => links.length));
    const files = new Map<string, JsonObject | undefined>();
    for (const link of new Set([...linksOf.values()].flat())) {
      if (!GLTF_FILE.test(link)) continue;
      const gltf = await assets
        .read(link)
        .then(gltfJsonOf)
        .catch(() => undefined);
      files.set(
        link,
        gltf && {
          asset: gltf.asset,
          extras: gltf.extras,
          extensions: gltf.extensions,
          scenes: gltf.scenes,
          nodes: gltf.nodes,
        },
      );
    }
    return new LinkedModels(linksOf, files);
  }

  get unread(): string[] {
    return [...this.files].flatMap(([link, gltf]) => (gltf ? [] : link));
  }

  /** What the file says as a whole. */
  creditsOf(link: string): JsonObject[] {
    return assetCreditsOf(this.files.get(link) ?? {}, stemOf(link));
  }

  userDataIn(link: string): JsonObject[] {
    return extrasIn(this.files.get(link) ?? {});
  }
}

const linkedModelOf = ({ value }: Node): string[] => [asString(asObject(value.threeppAsset).path)].filter(Boolean);

async function modelFinder(assets: AssetSource): Promise<(node: Node) => string[]> {
  const project = await findProject(assets);
  const prefabs = await readPrefabs(assets, project);
  return ({ value }) => {
    const ids = [...reachedFrom(asString(value.prefabRef), prefabs).keys()];
    const entities = [value, ...ids.flatMap((id) => childrenOf(prefabs.get(id)))];
    return entities.flatMap(({ modelRef }) => (asString(modelRef) ? linkOf(project, asString(modelRef)) : []));
  };
}

async function layerLinksOf(format: Format, assets: AssetSource): Promise<string[]> {
  const terrain = format.kind === 'world' && terrainNodeOf(format);
  if (!terrain) return [];
  const project = await findProject(assets);
  return looseTerrain(terrain.value).layers.flatMap(({ textureRef }) =>
    textureRef ? linkOf(project, textureRef) : [],
  );
}

/** A row of the credits, among those of no pack. */
export function provenanceOfModel(credit: JsonObject): Provenance {
  return { ...readGltfCredit(credit), pack: '', item: '', path: '', packTitle: 'Stated in the model files' };
}

/** Each credit once, and the model files that could not be asked for theirs. */
export async function creditsUsedBy(
  format: Format,
  assets: AssetSource,
): Promise<{ items: Provenance[]; unread: string[] }> {
  const nodes = nodesUnder(format);
  const models = await LinkedModels.read(format, nodes, assets);
  const modelLinks = [...new Set([...models.linksOf.values()].flat())];
  const isScene = format instanceof SceneFormat;
  const otherLinks = [...componentLinks(format), ...(isScene ? format.links() : [])].map(({ file }) => file);
  const copies = new Map<string, JsonObject>();
  for (const link of new Set([...modelLinks, ...otherLinks, ...(await layerLinksOf(format, assets))])) {
    const name = link + CREDIT_SUFFIX;
    if (await assets.exists(name)) copies.set(link, readCreditFile(await assets.read(name), name));
  }

  const provenanceIn = (userData: Json | undefined) => readProvenance(nestedValueOf(asObject(userData).packRef));
  const placed = nodes.map((node) => {
    const [own, [link = ''] = []] = [provenanceIn(node.value.userData), models.linksOf.get(node)];
    const copy = copies.get(link);
    // A credit file that follows its pack has the last word, in every document that uses the model.
    return copy?.fromPack && copy.pack === own?.pack && copy.item === own?.item ? undefined : own;
  });
  const entries = isScene ? [...format.entries('materials'), ...format.entries('textures')] : [];
  const inner = modelLinks.flatMap((link) => models.userDataIn(link));
  const stated = [
    ...[...nodes.map(({ value }) => value.userData), ...inner].flatMap(gltfCreditsIn),
    ...modelLinks.flatMap((link) => models.creditsOf(link)),
  ];
  const items = [
    ...placed,
    ...[...entries.map(({ value }) => value.userData), ...inner].map(provenanceIn),
    ...[...copies.values()].map(readProvenance),
    ...distinct(stated).map(provenanceOfModel),
  ];
  return { items: distinct(items.flatMap((item) => (item ? { ...item, path: '' } : []))), unread: models.unread };
}
