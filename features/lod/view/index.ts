import { defineFeature } from '../../../core/facet';
import { RENDER_PLUGINS } from '../../../viewer/extension-points';
import { Levels } from './levels';

export default defineFeature(
  RENDER_PLUGINS.of([
    ({ graph, instancer }, services, requestFrame) => {
      const drawer = { substitute: instancer.substitute.bind(instancer), addDrawn: graph.scene.add.bind(graph.scene) };
      return services.levels && new Levels(graph, drawer, services, services.levels, requestFrame);
    },
  ]),
);
