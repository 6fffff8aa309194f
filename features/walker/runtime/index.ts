import { defineFeature } from '../../../core/facet';
import { defineSystem } from '../../../core/runtime/context/system';
import { startSceneWalk } from './in-scene';
import { startWorld } from './in-world';

export { WALKER_TESTS } from './in-scene';
export { WALKER } from './walk-system';

export default defineFeature(
  defineSystem({
    name: 'walker',
    provides: ['bodies'],
    after: ['physics', 'vehicles'],
    create: (play) => (play.graph.format.kind === 'world' ? startWorld(play) : startSceneWalk(play)),
  }),
);
