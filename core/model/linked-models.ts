import { asObject, asString, type JsonObject } from '../document/json';
import { assetCreditsOf, extrasIn } from './credits/gltf-credits';
import { stemOf } from './files/asset-kinds';
import type { AssetSource } from './files/assets';
import type { Format, Node } from './nodes/format';
import { gltfJsonOf } from './world-format/model-bounds';
import { partsIn } from './world-format/prefabs';
import { findProject, linkOf, readPrefabs } from './world-format/project';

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
      // The rest of the JSON can be large, and credits do not need it.
      const { asset, extras, extensions, scenes, nodes: parts } = gltf ?? {};
      files.set(link, gltf && { asset, extras, extensions, scenes, nodes: parts });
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
    const entities = [value, ...partsIn([asString(value.prefabRef)], prefabs)];
    return entities.flatMap(({ modelRef }) => (asString(modelRef) ? linkOf(project, asString(modelRef)) : []));
  };
}
