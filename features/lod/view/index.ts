import { defineFeature } from '../../../core/facet';
import { RENDER_PLUGINS } from '../../../viewer/extension-points';
import { Levels } from './levels';

export default defineFeature(
  RENDER_PLUGINS.of([
    ({ graph, instancer }, services, requestFrame) =>
      services.levels && new Levels(graph, instancer, services, services.levels, requestFrame),
  ]),
);
