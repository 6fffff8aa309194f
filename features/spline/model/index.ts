import { defineFeature } from '../../../core/facet';
import { COMPONENTS } from '../../../core/model/components/registry';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { CONTENT, defaultsOf, newNode, SCENE_ADDABLES } from '../../../core/model/scene-format/addables';
import { spline } from './component';

// prettier-ignore
const ARC: Vec3[] = [[-3, 0.5, 1.5], [-1, 0.5, -1], [1, 0.5, -1], [3, 0.5, 1.5]];

function content(at: Vec3) {
  const children = ARC.map((position, i) => newNode('Object3D', i ? `Point ${i + 1}` : 'Point', position));
  return { object: { ...newNode('Group', 'Spline', at, defaultsOf(spline)), children } };
}

export default defineFeature(
  COMPONENTS.of([spline], 10),
  SCENE_ADDABLES.of([{ id: 'spline', label: 'Spline', section: CONTENT, content }], 10),
);
