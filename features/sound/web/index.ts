import { defineFeature } from '../../../core/facet';
import { hasClips, hasEntry, LEVEL_HOOKS } from '../../../kit/web/extension-points';

export default defineFeature(
  LEVEL_HOOKS.of([
    // A behavior has sound effects.
    (level) =>
      hasEntry(level, 'sound') || hasClips(level)
        ? import('./level-speakers').then(({ speakersOf }) => speakersOf(level))
        : undefined,
  ]),
);
