import { defineFeature } from '../../core/facet';
import { EPISODE_SUMMARIES } from '../../kit/cli/extension-points';

export default defineFeature(
  EPISODE_SUMMARIES.of([({ conveyors }) => (conveyors ? `${conveyors} conveyor(s)` : undefined)], 20),
);
