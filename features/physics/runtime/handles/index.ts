// The player's side of the physics that scripts reach. Python has checked the arguments.
import { type Session } from '../../../../core/runtime/context/system';
import { eventRequests } from './events';
import { jointRequests } from './joints';
import { WorldBridge } from './world';
import type { Stage } from '../../../../core/runtime/context/play-context';

export function startPhysicsHandles(stage: Stage): Session | undefined {
  const world = new WorldBridge(stage);
  return {
    requests: { ...eventRequests(stage), ...jointRequests(stage), ...world.requests },
    update: () => world.showInstances(),
  };
}
