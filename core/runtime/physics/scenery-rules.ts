// Which nodes collide without a Physics component, and which of their parts a feature excludes.
import type { Object3D } from 'three';
import { Facet } from '../../facet';
import { isScenery } from '../../model/world-format/scenery';
import type { NodeActor, PlayContext } from '../context/play-context';

export const isSolidInWorld = ({ node }: NodeActor): boolean => isScenery(node);

/** Objects whose colliders a feature looks after, such as a door's leaf. Scenery and static bodies leave them out. */
export const WORKING_PARTS = new Facet<(play: PlayContext) => Object3D[]>('runtime');

export const workingPartsOf = (play: PlayContext): Set<Object3D> =>
  new Set(WORKING_PARTS.all.flatMap((partsOf) => partsOf(play)));
