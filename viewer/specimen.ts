import { Box3, Group } from 'three';
import type { JsonObject } from '../core/document/json';
import { presentFile } from '../core/model/formats/open';
import { expandFile } from '../core/prefabs/expand';
import type { BuildServices } from '../core/scene/objects/builder';
import { SceneGraph } from '../core/scene/scene-graph';

/** The objects of content that is not in the document yet, for a thumbnail or a ghost. */
export interface Specimen {
  object: Group;
  dispose(): void;
}

export const boundsOfSpecimen = ({ object }: Specimen): Box3 => new Box3().setFromObject(object, true);

/** @param content As for `loadSpecimen`. */
export async function measure(content: JsonObject, services: BuildServices): Promise<Box3> {
  const specimen = await loadSpecimen(content, services);
  const bounds = boundsOfSpecimen(specimen);
  specimen.dispose();
  return bounds;
}

/** @param content A small file of any format, such as an `insert` intent takes. */
export async function loadSpecimen(content: JsonObject, services: BuildServices): Promise<Specimen> {
  const format = presentFile(await expandFile(structuredClone(content), services.assets));
  const graph = new SceneGraph(format, { ...services, warn() {} });
  await graph.settled();
  const tops = format.typeOf(format.root).role === 'root' ? format.childrenOf(format.root) : [format.root];
  const object = new Group();
  for (const { handle } of tops) object.add(graph.objectOf(handle)!);
  object.updateMatrixWorld(true);
  return { object, dispose: () => graph.dispose() };
}
