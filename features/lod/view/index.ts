import { defineFeature } from '../../../core/facet';
import { RENDER_PLUGINS } from '../../../viewer/extension-points';
import { Levels } from './levels';
import type { LevelServices } from './lod-cache';

declare module '../../../viewer/render-scene' {
  interface RenderSceneServices {
    /** Without them, everything is drawn in full detail. */
    levels?: LevelServices;
  }
}

export default defineFeature(
  RENDER_PLUGINS.of([
    ({ graph, instancer }, services, requestFrame) =>
      services.levels && new Levels(graph, instancer, services, services.levels, requestFrame),
  ]),
);
