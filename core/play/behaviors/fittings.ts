// Which of a device's parts get colliders from its behavior.
import type { Object3D } from 'three';
import { devicesOf, movingPartsOf, type Device } from '../../behaviors/devices';
import { makesBodies } from '../../components/bodies';
import { physics } from '../../components/physics';
import { animationsOf } from '../animation/animations';
import type { Actor, Stage } from '../stage';

export interface Fitting {
  actor: Actor;
  device: Device;
  movingParts: Object3D[];
  /** `parts` is for a knock, which needs something to hit. `none` is a door that anything goes through. */
  colliders: 'follow' | 'parts' | 'none' | 'usual';
}

export function fittingsOf(stage: Stage): Fitting[] {
  const animations = animationsOf(stage);
  return stage.actors.flatMap((actor) =>
    devicesOf(stage.graph, actor.node).map((device) => {
      const movingParts = movingPartsOf(device, (object) => animations.namesOf(object));
      return { actor, device, movingParts, colliders: collidersOf(actor, device) };
    }),
  );
}

function collidersOf({ entries }: Actor, { behavior }: Device): Fitting['colliders'] {
  if (physics.isOn(entries) && !makesBodies(entries)) return 'usual';
  if (behavior.follows) return 'follow';
  return behavior.type === 'door' ? 'none' : behavior.trigger === 'knock' ? 'parts' : 'usual';
}

/** What scenery leaves to the behaviors. */
export function workingPartsOf(stage: Stage): Set<Object3D> {
  const partsOf = ({ device, movingParts, colliders }: Fitting): Object3D[] =>
    colliders === 'usual' ? [] : colliders === 'parts' ? movingParts : [device.root];
  return new Set(fittingsOf(stage).flatMap(partsOf));
}
