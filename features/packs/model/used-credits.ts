// The credits that a document owes. They are read from the document and its files, so no pack has to be installed.
import { asObject, type Json, type JsonObject } from '../../../core/document/json';
import { readCreditFile } from '../../../core/model/credits/credit-file';
import { distinct, gltfCreditsIn, readGltfCredit } from '../../../core/model/credits/gltf-credits';
import { CREDIT_SUFFIX, readProvenance, type Provenance } from '../../../core/model/credits/provenance';
import type { AssetSource } from '../../../core/model/files/assets';
import { readLinkedModels } from '../../../core/model/linked-models';
import { componentLinks } from '../../../core/model/links';
import { nodesUnder, type Format } from '../../../core/model/nodes/format';
import { nestedValueOf } from '../../../core/model/nodes/nested-entries';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { findProject, linkOf } from '../../../core/model/world-format/project';
import { looseTerrain, terrainNodeOf } from '../../../core/model/world-format/terrain';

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
  const models = await readLinkedModels(format, nodes, assets);
  const isScene = format instanceof SceneFormat;
  const otherLinks = [...componentLinks(format), ...(isScene ? format.links() : [])].map(({ file }) => file);
  const copies = new Map<string, JsonObject>();
  for (const link of new Set([...models.links, ...otherLinks, ...(await layerLinksOf(format, assets))])) {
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
  const inner = [...models.files.values()].flatMap(({ userData }) => userData);
  const stated = [
    ...[...nodes.map(({ value }) => value.userData), ...inner].flatMap(gltfCreditsIn),
    ...[...models.files.values()].flatMap(({ credits }) => credits),
  ];
  const items = [
    ...placed,
    ...[...entries.map(({ value }) => value.userData), ...inner].map(provenanceIn),
    ...[...copies.values()].map(readProvenance),
    ...distinct(stated).map(provenanceOfModel),
  ];
  return { items: distinct(items.flatMap((item) => (item ? { ...item, path: '' } : []))), unread: models.unread };
}
