// The player's side of the physics that scripts reach. Python has checked the arguments.
import type { PlayContext } from '../../../../core/runtime/context/play-context';
import { type System } from '../../../../core/runtime/context/system';
import { eventRequests } from './events';
import { jointRequests } from './joints';
import { WorldBridge } from './world';

export function startPhysicsHandles(play: PlayContext): System | undefined {
  const world = new WorldBridge(play);
  return {
    requests: { ...eventRequests(play), ...jointRequests(play), ...world.requests },
    prepare: () => world.prepare(),
    update: () => world.showInstances(),
  };
}
