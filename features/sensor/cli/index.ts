import { defineFeature } from '../../../core/facet';
import { EPISODE_SUMMARIES } from '../../../kit/cli/extension-points';

export default defineFeature(
  EPISODE_SUMMARIES.of([({ sensors = 0 }) => `${sensors} sensor(s)`], 10),
  EPISODE_SUMMARIES.of([({ rows }) => (rows === undefined ? undefined : `${rows} row(s) recorded`)]),
);
