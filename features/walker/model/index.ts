import { defineFeature } from '../../../core/facet';
import { plain, SCENE_ADDABLES } from '../../../core/model/scene-format/addables';
import { SPAWN_KIND } from '../../../core/model/world-format/entities';

const start = plain('Physics', 'Player Start', {
  type: 'Object3D',
  offset: [0, 0, 0],
  keys: () => ({ userData: { kind: SPAWN_KIND } }),
});

export default defineFeature(SCENE_ADDABLES.of([{ ...start, size: [0.6, 1.8, 0.6] }], 70));
