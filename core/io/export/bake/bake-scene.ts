// A scene with links, in any dialect, as one file for a stock ObjectLoader. It works on the JSON, so unknown keys come along.
import { ObjectLoader, TextureSource } from 'three';
import { asList, asObject, asString, objectsIn, type JsonObject } from '../../../document/json';
import { messageOf, UserError } from '../../../errors';
import { presentFile } from '../../../model/formats/open';
import { newFile } from '../../../model/formats/starters';
import { nodesUnder } from '../../../model/nodes/format';
import { writeViewpoint } from '../../../model/nodes/viewpoint';
import { entryFor } from '../../../model/properties/entries';
import { renderValues, withRenderSetting } from '../../../model/render';
import { sameInBothDialects } from '../../../model/scene-format/common-dialect';
import { migrateLegacy } from '../../../model/scene-format/migrate-legacy';
import { projectViewpoint } from '../../../model/scene-format/project';
import type { SceneFormat } from '../../../model/scene-format/scene-format';
import { TABLES } from '../../../model/scene-format/shared-tables';
import { chosenNodes } from '../../../model/structure';
import { flatten } from '../../../prefabs/flatten';
import type { ConvertServices } from '../../import/services';
import { nodesIn } from '../../import/tables';
import type { ExportSource } from '../export-glb';
import { Output } from '../output';
import type { Bake } from './bake';
import { bakeGeometries } from './geometries';
import { bakeMaterials } from './materials';
import { bakeModels } from './models';
import { bakeNodes } from './nodes';
import { keepOnly } from './selection';

export async function bakeScene(source: ExportSource, services: ConvertServices): Promise<Uint8Array> {
  const format = presentFile(source.file, source.handles) as SceneFormat;
  const file = sameInBothDialects(migrateLegacy(withoutShadowedEntries(format)));
  const root = asObject(file.object);
  // The marker of an export comes first, where `EXPORTED_SCENE` looks for it.
  const own = { version: 4.5, type: 'Object', generator: 'Scenewright', exportedFrom: asString(root.uuid) };
  file.metadata = { ...own, ...asObject(file.metadata), ...own };
  const bake: Bake = { ...services, file, isFromThreepp: format.isFromThreepp, output: new Output() };

  if (source.nodes) {
    const [originals, copies] = [nodesUnder(format), nodesIn(root)];
    const chosen = chosenNodes(format, source.nodes).map((node) => copies[originals.indexOf(node)]!);
    keepOnly(bake, chosen);
  }
  flatten(file);
  keepLook(bake, format);
  await bakeGeometries(bake);
  await bakeMaterials(bake);
  bakeNodes(bake);
  await bakeModels(bake);
  bake.output.warnings().forEach(services.warn);

  services.progress('Writing the scene');
  for (const table of TABLES) if (!asList(file[table]).length) delete file[table];
  requireLoadable(file);
  const { metadata, object, ...tables } = file;
  return newFile({ metadata, ...tables, object });
}

/** Of entries that share a uuid, only one is ever used. */
function withoutShadowedEntries(format: SceneFormat): JsonObject {
  const tables = TABLES.map((table) => {
    const isUsed = (entry: JsonObject): boolean =>
      // Old clips have no uuid, and get one later.
      entry.uuid === undefined ? table === 'animations' : entryFor(format, table, entry.uuid)?.value === entry;
    return [table, objectsIn(format.holder.value[table]).filter(isUsed)] as const;
  });
  return { ...format.holder.value, ...Object.fromEntries(tables) };
}

/** Spells out, on the root, the view and the render settings that came from a project or from threepp's defaults. */
function keepLook({ file, output }: Bake, format: SceneFormat): void {
  const root = asObject(file.object);
  const store = (key: string, value: string | undefined): void => {
    root.userData = { ...asObject(root.userData), [key]: value };
  };
  const bare = () => presentFile({ metadata: file.metadata, object: { ...root, children: undefined } });
  for (const [key, value] of Object.entries(renderValues(format)))
    if (Reflect.get(renderValues(bare()), key) !== value) store('render', withRenderSetting(bare(), key, value));
  const viewpoint = projectViewpoint(format);
  if (viewpoint) store('editorView', asString(asObject(root.userData).editorView) || writeViewpoint(viewpoint));

  if (format.holder === format.tree.root) return;
  for (const [key, value] of Object.entries(format.tree.root.value)) {
    if (/^(metadata|scene|project)$/.test(key) || !Object.keys(value ?? {}).length) continue;
    output.lose('Of a three.js editor project only the scene, its view and its look are kept. Left out', key);
  }
}

/** The last guard: damage that no step knows of must not reach the user's page as a file that fails there. */
function requireLoadable(file: JsonObject): void {
  const loader = new ObjectLoader();
  loader.parseImages = () =>
    Object.fromEntries(objectsIn(file.images).map(({ uuid }) => [asString(uuid), new TextureSource(null)]));
  // The loader changes the options of an extrusion.
  const geometries = objectsIn(file.geometries).map((entry) => ({ ...entry, options: { ...asObject(entry.options) } }));
  try {
    loader.parse({ ...file, geometries });
  } catch (error) {
    throw new UserError(
      `It is damaged, and three.js would refuse the export (${messageOf(error)}). Correct what Problems or "scenewright check" lists.`,
    );
  }
}
