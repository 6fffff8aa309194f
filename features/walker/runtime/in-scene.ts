import { Facet } from '../../../core/facet';
import { isExcused, makesBodies } from '../../../core/model/components/bodies';
import { physics } from '../../../core/model/components/physics';
import { SPAWN_KIND } from '../../../core/model/world-format/entities';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { type System } from '../../../core/runtime/context/system';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import { type Start } from '../model/messages';
import { Scenery } from './scenery';
import { WalkSystem } from './walk-system';

/** The capsule starts this many meters up, in case a Player Start is sunk in the floor. */
const CLEARANCE = 0.3;

/** Puts a walker in a scene that has a Player Start, or something that is made to be walked up to. */
export async function startSceneWalk(play: PlayContext): Promise<System | undefined> {
  if (play.graph.format.kind !== 'scene') return undefined;
  const spawn = play.actors.find(({ entries, index }) => index > 0 && entries('kind') === SPAWN_KIND);
  const start = spawn ? startAt(spawn) : needsWalker(play) && play.setup.start;
  if (!start) return undefined;
  const system = await physicsOf(play);
  const passable = new Set<Actor | undefined>();
  for (const actor of play.actors) {
    const { object, entries } = actor;
    const hasBody = physics.isOn(entries) || makesBodies(entries);
    const isUnsolid = actor === spawn || !object.visible || 'isSkinnedMesh' in object || isExcused(entries);
    if (hasBody || isUnsolid || passable.has(play.parentOf(actor))) passable.add(actor);
  }
  new Scenery(play, system).addAll(play.actors.filter((actor) => !passable.has(actor)));
  return new WalkSystem(play, system, start, spawn && !physics.isOn(spawn.entries) ? spawn : undefined);
}

function startAt({ object }: Actor): Start {
  const at = worldMatrixOf(object).elements;
  return { feet: [at[12], at[13] + CLEARANCE, at[14]], heading: Math.atan2(at[8], at[10]) };
}

/** Tests of whether a scene needs a walker even without a Player Start, such as for a door. */
export const WALKER_TESTS = new Facet<(play: PlayContext) => boolean>('runtime');

/** A scene gets no such walker if something else, such as a vehicle, reads the same keys. */
const needsWalker = (play: PlayContext): boolean =>
  !play.readsKeys && WALKER_TESTS.all.some((isNeeded) => isNeeded(play));
