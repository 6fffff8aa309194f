import { defineFeature } from '../../../core/facet';
import { LEVEL_STEPS } from '../../../core/io/level-steps';

export default defineFeature(LEVEL_STEPS.of([async (level) => (await import('./level-packs')).addFromPacks(level)]));
