import { defineFeature } from '../../../core/facet';
import { hasClips, LEVEL_HOOKS } from '../../../kit/web/extension-points';

export default defineFeature(
  LEVEL_HOOKS.of([
    (level) => (hasClips(level) ? import('./clicks').then(({ sendClicks }) => sendClicks(level)) : undefined),
  ]),
);
