import type { Json } from '../../core/document/json';
import { presentFile } from '../../core/model/formats/open';
import { BOX_MODEL } from '../../core/model/world-format/entities';
import type { GraphObserver } from '../../core/scene/node-graph';
import type { BuildServices } from '../../core/scene/objects/builder';
import { SceneGraph } from '../../core/scene/scene-graph';

/** For a world or a prefab. It throws for any other file that is no scene. */
export function anyGraph(file: Json, services: BuildServices, observer: GraphObserver): SceneGraph {
  const failed: BuildServices['failed'] = (link, error) => {
    // A world's boxes name a model that need not exist.
    if (error || !link.endsWith(BOX_MODEL)) services.failed?.(link, error);
  };
  return new SceneGraph(presentFile(file), { ...services, failed }, observer);
}
