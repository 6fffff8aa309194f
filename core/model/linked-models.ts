import { asObject, asString, type JsonObject } from '../document/json';
import { assetCreditsOf, extrasIn } from './credits/gltf-credits';
import { isGltfName, stemOf } from './files/asset-kinds';
import type { AssetSource } from './files/assets';
import type { Format, Node } from './nodes/format';
import { gltfJsonOf } from './world-format/model-bounds';
import { partsIn } from './world-format/prefabs';
import { findProject, linkOf, readPrefabs } from './world-format/project';

/** What a glTF file says of its origin: as a whole, and in the userData of its parts. */
interface ModelFile {
  credits: JsonObject[];
  userData: JsonObject[];
}

/** The model files that nodes draw, with those inside their prefabs. `unread` lists the glTF files that cannot be read. */
export async function readLinkedModels(format: Format, nodes: Iterable<Node>, assets: AssetSource) {
  const find = format.kind === 'scene' ? linkedModelOf : await modelFinder(assets);
  const linksOf = new Map([...nodes].map((node) => [node, find(node)] as const).filter(([, links]) => links.length));
  const links = [...new Set([...linksOf.values()].flat())];
  const files = new Map<string, ModelFile>();
  const unread: string[] = [];
  for (const link of links.filter(isGltfName)) {
    try {
      const gltf = gltfJsonOf(await assets.read(link));
      files.set(link, { credits: assetCreditsOf(gltf, stemOf(link)), userData: extrasIn(gltf) });
    } catch {
      unread.push(link);
    }
  }
  return { linksOf, links, files, unread };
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
