import { defineFeature } from '../../../core/facet';
import { physics } from '../../../core/model/components/physics';
import { handleJob } from '../../../core/runtime/context/jobs';
import { defineSystem } from '../../../core/runtime/context/system';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import { joint } from '../model/joint';
import { WorldBridge } from './handles/world';
import { addJoints } from './joints';
import { outline } from './outline';
import { settle } from './settle';

export default defineFeature(
  defineSystem({ name: 'physics', provides: ['bodies'], component: physics, create: physicsOf }),
  defineSystem({
    name: 'joints',
    after: ['bodies'],
    component: joint,
    needs: { physics: physicsOf },
    create: addJoints,
  }),
  defineSystem({ name: 'physics handles', after: ['joints', 'soft bodies'], create: (play) => new WorldBridge(play) }),
  handleJob('outline', outline),
  handleJob('settle', ({ setup, nodes }, services, pieces) => settle({ ...setup, pieces }, services, nodes)),
);
