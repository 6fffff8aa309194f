// Which of a device's parts get colliders from its behavior.
import type { Object3D } from 'three';
import { standsFirm } from '../../../core/model/components/bodies';
import { physics } from '../../../core/model/components/physics';
import type { Actor, PlayContext } from '../../../core/runtime/context/play-context';
import { Resource } from '../../../core/runtime/context/resources';
import { animationsOf } from '../../animation/runtime/animations';
import { devicesOf, movingPartsOf, type Device } from '../model/devices';

export interface Fitting {
  actor: Actor;
  device: Device;
  movingParts: Object3D[];
  /**
   * `follow`: the frame and the moving parts. `parts`: the moving parts only, so that a knock has something to hit.
   * `none`: a door that anything passes through. `usual`: those of its Physics or of the scenery.
   */
  colliders: 'follow' | 'parts' | 'none' | 'usual';
}

const FITTINGS = new Resource<Fitting[]>();

export function fittingsOf(play: PlayContext): Fitting[] {
  const animations = animationsOf(play);
  const fit = (actor: Actor, device: Device): Fitting => {
    const movingParts = movingPartsOf(device, (object) => animations.namesOf(object));
    return { actor, device, movingParts, colliders: collidersOf(actor, device) };
  };
  return play.resources.getOrCreate(FITTINGS, () =>
    play.actors.flatMap((actor) => devicesOf(play.graph, actor.node).map((device) => fit(actor, device))),
  );
}

function collidersOf({ entries }: Actor, { behavior }: Device): Fitting['colliders'] {
  if (behavior.follows && standsFirm(entries)) return 'follow';
  if (physics.isOn(entries)) return 'usual';
  return behavior.type === 'door' ? 'none' : behavior.trigger === 'knock' ? 'parts' : 'usual';
}

/** The objects that scenery and static bodies leave out, because behaviors give them colliders. */
export function workingParts(play: PlayContext): Object3D[] {
  const partsOf = ({ device, movingParts, colliders }: Fitting): Object3D[] =>
    colliders === 'usual' ? [] : colliders === 'parts' ? movingParts : [device.root];
  return fittingsOf(play).flatMap(partsOf);
}
