import { defineFeature } from '../../../core/facet';
import { physics } from '../../../core/model/components/physics';
import { COMPONENTS } from '../../../core/model/components/registry';
import { defaultsOf, plain, SCENE_ADDABLES } from '../../../core/model/scene-format/addables';
import { joint } from './joint';

const addable = plain('Physics', 'Joint', {
  type: 'Object3D',
  offset: [0, 0, 0],
  keys: () => ({ userData: defaultsOf(joint) }),
});

export default defineFeature(
  COMPONENTS.of([physics], 60),
  COMPONENTS.of([joint], 80),
  SCENE_ADDABLES.of([{ ...addable, attaches: true }], 60),
);
