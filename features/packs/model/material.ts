// A pack's material is three.js's JSON of one material, with its textures and images.
import { toUtf8 } from '../../../core/document/bytes';
import { asList, asObject, asString, type JsonObject } from '../../../core/document/json';
import { parseFile } from '../../../core/document/parse';
import type { Handle } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import type { AssetSource } from '../../../core/model/files/assets';
import { labelOf, nodeFor } from '../../../core/model/nodes/format';
import { IDENTITY } from '../../../core/model/nodes/transform';
import type { Work } from '../../../core/model/nodes/work';
import { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { releaseEntries } from '../../../core/model/scene-format/shared-tables';

/** `content` is a scene file whose first material the meshes take. */
export type MaterialIntent = { kind: 'wear'; nodes: Handle[]; content: JsonObject };

/** A scene file of one ball that wears the material. */
export function ballWearing(bytes: Uint8Array): JsonObject {
  const { textures, images, ...material } = asObject(parseFile(bytes).value);
  if (!/Material$/.test(asString(material.type)))
    throw new UserError('It is not a three.js material: it has no "type" such as "MeshStandardMaterial".');
  delete material.metadata;
  return {
    metadata: { version: 4.5, type: 'Object' },
    geometries: [{ uuid: 'ball', type: 'SphereGeometry', radius: 0.5, widthSegments: 32, heightSegments: 16 }],
    materials: [{ ...material, uuid: 'worn' }],
    textures: asList(textures),
    images: asList(images),
    object: { uuid: 'sample', type: 'Mesh', matrix: [...IDENTITY], geometry: 'ball', material: 'worn' },
  };
}

/** Lets the importer read the material at `path` as a model, and so embed its images. */
export function withMaterialAsModel(assets: AssetSource, path: string): AssetSource {
  return {
    exists: (file) => assets.exists(file),
    list: (folder) => assets.list(folder),
    folder: () => assets.folder(),
    read: async (file) =>
      file === path ? toUtf8(JSON.stringify(ballWearing(await assets.read(file)))) : assets.read(file),
  };
}

/** @returns The start of the undo label. */
export function wearMaterial({ format, draft }: Work, { nodes, content }: MaterialIntent): string {
  if (!(format instanceof SceneFormat)) throw new UserError(`A ${format.kind} has no materials of its own.`);
  const meshes = nodes.map((handle) => nodeFor(format, handle));
  const bare = meshes.find(({ value }) => value.material === undefined);
  if (bare) throw new UserError(`"${labelOf(format, bare)}" has no material to replace.`);
  // Inserting brings the entries in under the scene's own rules. They stay when the ball goes, since they are in use.
  const [added] = format.insert(draft, content, () => ({ parent: format.root }));
  const worn = (format.childrenOf(added!)[0] ?? added!).value.material!;
  const replaced = meshes.map(({ value }) => value.material!);
  for (const mesh of meshes) draft.set(mesh, ['material'], worn);
  format.delete(draft, [added!]);
  releaseEntries(draft, format.holder, replaced);
  return 'Change the Material of';
}
