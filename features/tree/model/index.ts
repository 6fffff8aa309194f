import { defineFeature } from '../../../core/facet';
import { COMPONENTS } from '../../../core/model/components/registry';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { CONTENT, newNode, SCENE_ADDABLES } from '../../../core/model/scene-format/addables';
import { randomSeed, tree } from './component';

function content(at: Vec3) {
  const seeded = tree.setField(() => undefined, 'seed', randomSeed());
  const userData = tree.setField((key) => seeded[key], 'species', 'oak');
  return { object: newNode('Group', 'Tree', at, userData) };
}

export default defineFeature(
  COMPONENTS.of([tree], 30),
  SCENE_ADDABLES.of([{ id: 'tree', label: 'Tree', section: CONTENT, size: [1, 2, 1], content }], 30),
);
