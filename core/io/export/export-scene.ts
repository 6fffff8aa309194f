import { Color, type DirectionalLight, type Object3D } from 'three';
import { toUtf8 } from '../../document/bytes';
import { asList, asObject, asString, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { Facet } from '../../facet';
import { newFile } from '../../model/formats/starters';
import type { Node } from '../../model/nodes/format';
import { withLevelsRelinked } from '../../model/nodes/lod-references';
import { uuidFrom } from '../../model/scene-format/uuid-from';
import type { SceneGraph } from '../../scene/scene-graph';
import { serialize } from '../import/serialize';
import type { ConvertServices } from '../import/services';
import { nodesIn, Tables, withoutNulls } from '../import/tables';
import { loadForExport, type ExportSource } from './export-glb';
import type { Output } from './output';

/** Changes a node's objects so that, in a scene, they behave as they did in the world. */
export const WORLD_TO_SCENE = new Facet<(graph: SceneGraph, node: Node, output: Output) => void>('io');

/** What the editor draws for a world or a prefab, as one scene file for a stock ObjectLoader. */
export async function worldToScene(source: ExportSource, services: ConvertServices): Promise<Uint8Array> {
  const { format, graph, chosen, exported, output } = await loadForExport(source, services);
  if (format.kind === 'scene') throw new UserError('This is a scene already. Export it as a GLB, or copy the file.');
  for (const node of exported) for (const step of WORLD_TO_SCENE.all) step(graph, node, output);
  output.warnings().forEach(services.warn);
  const root = graph.objectOf(format.root.handle)!.removeFromParent();
  if (!chosen.includes(format.root)) root.children = chosen.map(({ handle }) => graph.objectOf(handle)!);

  services.progress('Converting to a scene');
  const shadows = new Map<Object3D, JsonObject>();
  root.traverse((object) => shadows.set(object, shadowSettingsOf(object)));
  const seed = (await uuidFrom(toUtf8(format.idOf(format.root)))).slice(0, -8);
  const file = { ...services, path: '', stem: format.nameOf(format.root), bytes: new Uint8Array() };
  const raw = serialize(root, file, (index) => seed + index.toString(16).padStart(8, '0'));

  const tables = new Tables(raw, file);
  const shadowsByUuid = new Map([...shadows].map(([{ uuid }, settings]) => [uuid, settings]));
  const uuids = new Map([...exported].map((node) => [format.idOf(node), graph.objectOf(node.handle)!.uuid]));
  const clips = new Map<unknown, string>();
  for (const clip of asList(raw.json.animations).map(asObject))
    clips.set(clip.uuid, await tables.add('animations', clip));
  for (const node of nodesIn(asObject(raw.json.object))) {
    await tables.adopt(node);
    node.userData &&= withLevelsRelinked(node.userData, (id) => uuids.get(id));
    node.animations &&= asList(node.animations).map((uuid) => clips.get(uuid)!);
    // The editor moves its objects by their matrices, and a game will want their positions.
    Object.assign(node, { matrixAutoUpdate: undefined }, shadowsByUuid.get(asString(node.uuid)));
  }
  const { background, fog } = graph.scene;
  const { children, ...own } = asObject(raw.json.object);
  const sky = { background: background instanceof Color ? background.getHex() : undefined, fog: fog?.toJSON() };
  const object = withoutNulls({ ...own, type: 'Scene', ...(sky as JsonObject), children });
  const metadata = { version: 4.5, type: 'Object', generator: 'Scenewright', exportedFrom: format.idOf(format.root) };
  return newFile({ metadata, ...tables.toJson(), object });
}

/** `serialize` drops shadow settings, since no imported model has any. */
function shadowSettingsOf(object: Object3D): JsonObject {
  const { castShadow, receiveShadow, shadow } = object as Partial<DirectionalLight>;
  const settings = castShadow && shadow ? (shadow.toJSON() as unknown as JsonObject) : undefined;
  if (settings) delete asObject(settings.camera).uuid;
  return { castShadow: castShadow || undefined, receiveShadow: receiveShadow || undefined, shadow: settings };
}
