import { DESCRIBERS } from '../../../core/compare/describe/pair';
import { REPEATED_VALUES } from '../../../core/compare/records/repeated-values';
import { defineFeature } from '../../../core/facet';
import { BODY_MAKERS } from '../../../core/model/components/bodies';
import { COMPONENTS } from '../../../core/model/components/registry';
import { handleIntents } from '../../../core/model/feature-intents';
import { keepingNodeRefs } from '../../../core/model/node-refs';
import { labelOf, nodeFor, type Node } from '../../../core/model/nodes/format';
import type { Step, Work } from '../../../core/model/nodes/work';
import { articulation, isSimulatedLink, missingMesh, robot } from './components';
import { describeJointValue, jointAt } from './joint-diffs';
import { pose, showColliders, type RobotIntent } from './posing';
import { reimport } from './reimport';
import { linkAbove, storedValues } from './table';

declare module '../../../core/model/feature-intents' {
  interface FeatureIntents {
    robot: RobotIntent;
  }
}

function change(work: Work, intent: RobotIntent): Step {
  const node = nodeFor(work.format, intent.node);
  return { nodes: [labelOf(work.format, node)], label: apply(work, node, intent) };
}

function apply(work: Work, node: Node, intent: RobotIntent): string {
  switch (intent.kind) {
    case 'pose':
      pose(work, node, intent.values, intent.table);
      return intent.values === 'home' ? 'Home' : 'Pose';
    case 'showColliders':
      showColliders(work, node, intent.isShown);
      return `${intent.isShown ? 'Show' : 'Hide'} the Colliders of`;
    case 'reimport':
      keepingNodeRefs(work, () => reimport(work, node, intent));
      return 'Re-import';
  }
}

export default defineFeature(
  COMPONENTS.of([robot, missingMesh, articulation], 50),
  BODY_MAKERS.of([{ isOn: articulation.isOn, isPart: isSimulatedLink, partAbove: linkAbove }]),
  DESCRIBERS.of([describeJointValue]),
  REPEATED_VALUES.of([{ entry: 'jointValues', valuesOf: storedValues, placeOf: jointAt }]),
  handleIntents<RobotIntent>({ pose: change, showColliders: change, reimport: change }),
);
