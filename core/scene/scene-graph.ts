import type { Format } from '../model/nodes/format';
import { SceneFormat } from '../model/scene-format/scene-format';
import { NodeGraph, type GraphObserver } from './node-graph';
import type { BuildContext, BuildServices } from './objects/builder';
import { SceneBuilder } from './three/scene-builder';
import { WorldBuilder } from './world/world-builder';

/** The graph of a document in any format. */
export class SceneGraph extends NodeGraph {
  constructor(format: Format, services: BuildServices, observer?: GraphObserver) {
    const createBuilder = (context: BuildContext) =>
      format instanceof SceneFormat ? new SceneBuilder(format, context) : new WorldBuilder(format, context);
    super(format, services, createBuilder, observer);
  }
}
