import { defineFeature } from '../../../core/facet';
import { LEVEL_STEPS } from '../../../core/io/level-steps';

// First, since other steps ask what scripts name.
export default defineFeature(LEVEL_STEPS.of([async (level) => (await import('./level-scripts')).addScripts(level)], 0));
