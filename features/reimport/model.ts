import { DESCRIBERS } from '../../core/compare/describe/pair';
import { defineFeature } from '../../core/facet';
import { handleIntents } from '../../core/model/feature-intents';
import type { Step, Work } from '../../core/model/nodes/work';
import { IMPORT_PART, IMPORT_RECORD } from '../../core/model/scene-format/import-marks';

/** It carries its own code, since no page sends it, and so no page should have to load that. */
export interface ReimportIntent {
  kind: 'reimportModel';
  perform(work: Work): Step;
}

declare module '../../core/model/feature-intents' {
  interface FeatureIntents {
    reimport: ReimportIntent;
  }
}

export default defineFeature(
  handleIntents<ReimportIntent>({ reimportModel: (work, intent) => intent.perform(work) }),
  DESCRIBERS.of([
    (_, { path: [key] }) =>
      key === IMPORT_RECORD || key === IMPORT_PART ? { text: 'import record updated' } : undefined,
  ]),
);
