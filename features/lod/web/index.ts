import type { Mesh } from 'three';
import { defineFeature } from '../../../core/facet';
import { DRAW_PLUGINS, hasEntry } from '../../../kit/web/extension-points';
import { isLarge } from '../model/triangles';

export default defineFeature(
  DRAW_PLUGINS.of([
    (level) =>
      hasEntry(level, 'lod') || (level.parts as Mesh[]).some((part) => part.isMesh && isLarge(part))
        ? import('./level-detail').then(({ LevelDetail }) => new LevelDetail(level))
        : undefined,
  ]),
);
