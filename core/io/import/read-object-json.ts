import { Matrix4 } from 'three';
import { withExactNumbers } from '../../document/exact-numbers';
import { asList, asObject, asString, isObject, type JsonObject } from '../../document/json';
import { childNodesOf, requireNodeDepth } from '../../document/limits';
import { shortFloats } from '../../document/numbers';
import { parseFile } from '../../document/parse';
import { UserError } from '../../errors';
import { sameInBothDialects } from '../../model/scene-format/common-dialect';
import { instanceProblem, oversizedGeometries } from '../../model/scene-format/geometry-limits';
import { migrateLegacy } from '../../model/scene-format/migrate-legacy';
import { whyTooOld } from '../../model/scene-format/old-formats';
import { linkedAttributes } from '../../model/scene-format/scene-diagnostics';
import { isThreeppFile } from '../../model/scene-format/threepp-numbers';
import { withArrays } from '../../scene/objects/buffers';
import { currentGeometry, currentMaterial, currentTexture } from '../../scene/objects/dialects';
import { findLinked, whyMissing } from './linked-files';
import type { ModelFile } from './services';
import { nodesIn, type RawDocument } from './tables';

/** What only the root of a scene can use. */
const OF_A_SCENE = /^(background|environment|fog)/;
const LINK_KEYS = ['url', 'byteOffset', 'byteLength'];
const SCENE_ENTRIES = ['editorView', 'editorFollow', 'render'];

/** Works on the JSON itself, so that types and keys which three.js does not know come along. */
export async function readObjectJson(model: ModelFile): Promise<RawDocument> {
  const { bytes, warn } = model;
  const file = objectDocumentOf(asObject(withExactNumbers(parseFile(bytes).value)));
  requireNodeDepth([asObject(file.object)], childNodesOf);
  for (const [{ name, uuid }, problem] of oversizedGeometries(file))
    throw new UserError(`The geometry "${asString(name) || asString(uuid)}" ${problem}`);
  const isFromThreepp = isThreeppFile(file);
  const json = sameInBothDialects(migrateLegacy(file));
  const entries = (table: string): JsonObject[] => asList(json[table]).filter(isObject);
  const geometries = await Promise.all(entries('geometries').map((entry) => withLinkedArrays(entry, model)));
  json.geometries = geometries.map((entry) => currentGeometry(entry, isFromThreepp));
  json.materials = entries('materials').map((entry) => currentMaterial(entry, isFromThreepp));
  json.textures = entries('textures').map((entry) =>
    currentTexture(entry, entries('images').find(({ uuid }) => uuid === entry.image) ?? {}, false),
  );

  for (const node of nodesIn(asObject(json.object))) {
    const problem = instanceProblem(node);
    if (problem) throw new UserError(`"${asString(node.name ?? node.type)}" ${problem}`);
    const model = asString(asObject(node.threeppAsset).path);
    if (model)
      warn(`It links to ${model}. The link is kept as written, and starts at the folder of the scene that it joins.`);
    if (node.type !== 'Scene') continue;
    if (node.background !== undefined || node.environment || node.fog)
      warn('Its background, environment and fog are left out.');
    for (const key in node) if (OF_A_SCENE.test(key)) delete node[key];
    for (const key of SCENE_ENTRIES) delete asObject(node.userData)[key];
    if (!Object.keys(asObject(node.userData)).length) delete node.userData;
    node.type = 'Group';
  }
  return { json };
}

/** A scene from an unpacked threepp archive keeps its vertices in files. */
async function withLinkedArrays(entry: JsonObject, { assets, path }: ModelFile): Promise<JsonObject> {
  const files = new Map<string, Uint8Array>();
  for (const url of new Set(linkedAttributes(entry).map(({ attribute }) => asString(attribute.url)))) {
    const found = await findLinked(assets, path, url);
    if (!found) throw new UserError(`Its data file ${whyMissing(url)}.`);
    files.set(url, await assets.read(found));
  }
  if (!files.size) return entry;
  const inline = (key: string, value: unknown): unknown => {
    if (value instanceof Float32Array) return shortFloats(value);
    return ArrayBuffer.isView(value) ? [...(value as Uint32Array)] : LINK_KEYS.includes(key) ? undefined : value;
  };
  const loaded = withArrays(entry, (url) => files.get(url)!);
  return JSON.parse(JSON.stringify(loaded, inline)) as JsonObject;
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
