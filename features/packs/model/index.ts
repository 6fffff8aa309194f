import { defineFeature } from '../../../core/facet';
import { handleIntents } from '../../../core/model/feature-intents';
import { labelOf, nodeFor } from '../../../core/model/nodes/format';
import { correctCredits, type CreditIntent } from './correct-credits';
import { wearMaterial, type MaterialIntent } from './material';

declare module '../../../core/model/feature-intents' {
  interface FeatureIntents {
    packs: CreditIntent | MaterialIntent;
  }
}

export default defineFeature(
  handleIntents<CreditIntent | MaterialIntent>({
    correctCredits: (work, intent) => (correctCredits(work, intent), { label: '' }),
    wear: (work, intent) => ({
      nodes: intent.nodes.map((handle) => labelOf(work.format, nodeFor(work.format, handle))),
      label: wearMaterial(work, intent),
    }),
  }),
);
