import { defineFeature } from '../../../core/facet';
import { EPISODE_SUMMARIES, PLAYED_MEMBERS, RECORDING_HEADERS } from '../../../kit/cli/extension-points';
import { isRecordingHeader } from '../model/csv';

export default defineFeature(
  EPISODE_SUMMARIES.of([({ sensors = 0 }) => `${sensors} sensor(s)`], 10),
  EPISODE_SUMMARIES.of([({ rows }) => (rows === undefined ? undefined : `${rows} row(s) recorded`)]),
  RECORDING_HEADERS.of([isRecordingHeader]),
  PLAYED_MEMBERS.of([async () => (await import('./readings')).readingsOf]),
);
