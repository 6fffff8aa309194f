import type { JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { defineFeature } from '../../../core/facet';
import { COMPONENTS } from '../../../core/model/components/registry';
import { handleIntents } from '../../../core/model/feature-intents';
import { keepingNodeRefs } from '../../../core/model/node-refs';
import { labelOf, nodeFor } from '../../../core/model/nodes/format';
import type { Step, Work } from '../../../core/model/nodes/work';
import { generator } from './component';
import { endGenerator, replaceOutput } from './output';

export type GeneratorIntent =
  /** `program` is what the node's generator ran to make `content`. */
  | { kind: 'generated'; node: Handle; program: string; content: JsonObject }
  /** With `output`, that is stored first. */
  | { kind: 'bake'; node: Handle; output?: { program: string; content: JsonObject } }
  | { kind: 'clear'; node: Handle };

declare module '../../../core/model/feature-intents' {
  interface FeatureIntents {
    generator: GeneratorIntent;
  }
}

const VERBS = { generated: 'Regenerate', bake: 'Bake', clear: 'Clear the Generator of' };

function change(work: Work, intent: GeneratorIntent): Step {
  const { format, draft } = work;
  const node = nodeFor(format, intent.node);
  const output = intent.kind === 'generated' ? intent : intent.kind === 'bake' && intent.output;
  keepingNodeRefs(work, () => {
    if (output) replaceOutput(format, draft, node, output.program, output.content);
    if (intent.kind !== 'generated') endGenerator(format, draft, node, intent.kind === 'bake');
  });
  return { label: `${VERBS[intent.kind]} ${labelOf(format, node)}` };
}

export default defineFeature(
  COMPONENTS.of([generator], 130),
  handleIntents<GeneratorIntent>({ generated: change, bake: change, clear: change }),
);
