import type { Handle } from '../../../core/document/record-tree';
import { defineFeature } from '../../../core/facet';
import { BODY_MAKERS } from '../../../core/model/components/bodies';
import { COMPONENTS } from '../../../core/model/components/registry';
import { handleIntents } from '../../../core/model/feature-intents';
import { keepingNodeRefs } from '../../../core/model/node-refs';
import { labelOf, nodeFor } from '../../../core/model/nodes/format';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { CONTENT, defaultsOf, newNode, SCENE_ADDABLES } from '../../../core/model/scene-format/addables';
import { addWall } from './add-wall';
import { conveyor, conveyorWall, conveyorWaypoint } from './components';

/** The node is a conveyor, or inside one. */
type AddWall = { kind: 'addWall'; node: Handle };

declare module '../../../core/model/feature-intents' {
  interface FeatureIntents {
    conveyor: AddWall;
  }
}

function content(at: Vec3) {
  const children = [-1.5, 0, 1.5].map((x, i) =>
    newNode('Object3D', i ? `Waypoint ${i + 1}` : 'Waypoint', [x, 0.75, 0]),
  );
  return { object: { ...newNode('Group', 'Conveyor', at, defaultsOf(conveyor)), children } };
}

export default defineFeature(
  COMPONENTS.of([conveyor, conveyorWaypoint, conveyorWall], 20),
  BODY_MAKERS.of([{ isOn: conveyor.isOn, isFixed: true }]),
  SCENE_ADDABLES.of([{ id: 'conveyor', label: 'Conveyor', section: CONTENT, size: [3.2, 1, 1], content }], 20),
  handleIntents<AddWall>({
    addWall(work, { node }) {
      const { format, draft } = work;
      const wall = keepingNodeRefs(work, () => addWall(format, draft, nodeFor(format, node)));
      return { label: `Add ${labelOf(format, wall)}`, made: [wall] };
    },
  }),
);
