// The player's side of the physics that scripts reach. Python has checked the arguments.
import type { SessionFactory } from '../../../../core/runtime/context/system';
import { eventRequests } from './events';
import { jointRequests } from './joints';
import { WorldBridge } from './world';

export const startPhysicsHandles: SessionFactory = (stage) => {
  const world = new WorldBridge(stage);
  return Promise.resolve({
    requests: { ...eventRequests(stage), ...jointRequests(stage), ...world.requests },
    update: () => world.showInstances(),
  });
};
