import { Matrix4 } from 'three';
import { withExactNumbers } from '../../document/exact-numbers';
import { asList, asObject, asString, isObject, type JsonObject } from '../../document/json';
import { childNodesOf, requireNodeDepth } from '../../document/limits';
import { parseFile } from '../../document/parse';
import { UserError } from '../../errors';
import { folderOf, joinPath } from '../../model/files/assets';
import { sameInBothDialects } from '../../model/scene-format/common-dialect';
import { instanceProblem, oversizedGeometries } from '../../model/scene-format/geometry-limits';
import { migrateLegacy } from '../../model/scene-format/migrate-legacy';
import { whyTooOld } from '../../model/scene-format/old-formats';
import { asGroup } from '../../model/scene-format/scene-root';
import { isThreeppFile } from '../../model/scene-format/threepp-numbers';
import { expandFile } from '../../prefabs/expand';
import { flatten } from '../../prefabs/flatten';
import { linksIn } from '../../prefabs/sources';
import { currentGeometry, currentMaterial, currentTexture } from '../../scene/objects/dialects';
import { withLinkedArrays } from './linked-arrays';
import { findLinked } from './linked-files';
import type { ModelFile } from './services';
import { nodesIn, type RawDocument } from './tables';

/** Works on the JSON itself, so that types and keys which three.js does not know come along. */
export async function readObjectJson(model: ModelFile): Promise<RawDocument> {
  const { assets, path, bytes, warn, embeds } = model;
  const stored = objectDocumentOf(asObject(parseFile(bytes).value));
  requireNodeDepth([asObject(stored.object)], childNodesOf);
  const beside = { ...assets, read: (link: string) => assets.read(joinPath(folderOf(path), link)) };
  const file = withExactNumbers(await expandFile(stored, beside));
  for (const [{ name, uuid }, problem] of oversizedGeometries(file))
    throw new UserError(`The geometry "${asString(name) || asString(uuid)}" ${problem}`);
  const isFromThreepp = isThreeppFile(file);
  const json = sameInBothDialects(migrateLegacy(file));
  if (linksIn(stored).length) flatten(json);
  const entries = (table: string): JsonObject[] => asList(json[table]).filter(isObject);
  const read = async (url: string) => {
    const found = await findLinked(assets, path, url);
    return found ? assets.read(found) : undefined;
  };
  const geometries = await Promise.all(entries('geometries').map((entry) => withLinkedArrays(entry, read)));
  json.geometries = geometries.map((entry) => currentGeometry(entry, isFromThreepp));
  json.materials = entries('materials').map((entry) => currentMaterial(entry, isFromThreepp));
  json.textures = entries('textures').map((entry) =>
    currentTexture(entry, entries('images').find(({ uuid }) => uuid === entry.image) ?? {}, false),
  );

  for (const node of nodesIn(asObject(json.object))) {
    const problem = instanceProblem(node);
    if (problem) throw new UserError(`"${asString(node.name ?? node.type)}" ${problem}`);
    const model = asString(asObject(node.threeppAsset).path);
    if (model && !embeds?.(model))
      warn(`It links to ${model}. The link is kept as written, and starts at the folder of the scene that it joins.`);
    if (node.type !== 'Scene') continue;
    if (node.background !== undefined || node.environment || node.fog)
      warn('Its background, environment and fog are left out.');
    asGroup(node);
  }
  return { json };
}

function objectDocumentOf(file: JsonObject): JsonObject {
  if (isObject(file.object)) return file;
  // A project of the three.js editor.
  if (isObject(asObject(file.scene).object)) return asObject(file.scene);
  if (file.type === 'BufferGeometry' && isObject(file.data)) {
    return {
      geometries: [{ ...file, metadata: undefined, uuid: 'geometry' }],
      materials: [{ uuid: 'material', type: 'MeshStandardMaterial', color: 0xcccccc, roughness: 0.6, metalness: 0 }],
      object: { type: 'Mesh', layers: 1, matrix: new Matrix4().elements, geometry: 'geometry', material: 'material' },
    };
  }
  if (isObject(file.asset)) throw new UserError('It is a glTF file. End its name in .gltf.');
  throw new UserError(whyTooOld(file) ?? 'It is not three.js Object JSON: it has no "object".');
}
