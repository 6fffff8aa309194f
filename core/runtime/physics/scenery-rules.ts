// Which nodes collide without a Physics component, and which of their parts a feature excludes.
import type { Object3D } from 'three';
import { Facet } from '../../facet';
import { isExcused } from '../../model/components/bodies';
import { physics } from '../../model/components/physics';
import { isMarker } from '../../model/world-format/entities';
import type { NodeActor, PlayContext } from '../context/play-context';

export function isSolidInWorld({ node, entries }: NodeActor): boolean {
  if (node.kind !== 'entity') return node.kind === 'terrain';
  return !isMarker(node.value) && !isExcused(entries) && !physics.isOn(entries);
}

/** Objects whose colliders a feature looks after, such as a door's leaf. Scenery and static bodies leave them out. */
export const WORKING_PARTS = new Facet<(play: PlayContext) => Object3D[]>('runtime');

export const workingPartsOf = (play: PlayContext): Set<Object3D> =>
  new Set(WORKING_PARTS.all.flatMap((partsOf) => partsOf(play)));
