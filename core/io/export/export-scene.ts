import { Color } from 'three';
import { asObject, type JsonObject } from '../../document/json';
import { Facet } from '../../facet';
import { newFile } from '../../model/formats/starters';
import type { Node } from '../../model/nodes/format';
import { withLevelsRelinked } from '../../model/nodes/lod-references';
import type { SceneGraph } from '../../scene/scene-graph';
import type { ConvertServices } from '../import/services';
import { nodesIn, withoutNulls } from '../import/tables';
import { loadForExport, type ExportSource } from './export-glb';
import { objectsToJson } from './objects-to-json';
import type { Output } from './output';

/** Changes a node's objects so that, in a scene, they behave as they did in the world. */
export const WORLD_TO_SCENE = new Facet<(graph: SceneGraph, node: Node, output: Output) => void>('io');

/** What the editor draws for a world or a prefab, as one scene file for a stock ObjectLoader. */
export async function worldToScene(source: ExportSource, services: ConvertServices): Promise<Uint8Array> {
  const { format, graph, chosen, exported, output } = await loadForExport(source, services);
  for (const node of exported) for (const step of WORLD_TO_SCENE.all) step(graph, node, output);
  output.warnings().forEach(services.warn);
  const root = graph.objectOf(format.root.handle)!.removeFromParent();
  if (!chosen.includes(format.root)) root.children = chosen.map(({ handle }) => graph.objectOf(handle)!);

  services.progress('Converting to a scene');
  const content = await objectsToJson(root, format.idOf(format.root), format.nameOf(format.root), services);
  const uuids = new Map([...exported].map((node) => [format.idOf(node), graph.objectOf(node.handle)!.uuid]));
  for (const node of nodesIn(asObject(content.object)))
    node.userData &&= withLevelsRelinked(node.userData, (id) => uuids.get(id));
  const { background, fog } = graph.scene;
  const { children, ...own } = asObject(content.object);
  const sky = { background: background instanceof Color ? background.getHex() : undefined, fog: fog?.toJSON() };
  const object = withoutNulls({ ...own, type: 'Scene', ...(sky as JsonObject), children });
  const metadata = { version: 4.5, type: 'Object', generator: 'Scenewright', exportedFrom: format.idOf(format.root) };
  return newFile({ metadata, ...content, object });
}
