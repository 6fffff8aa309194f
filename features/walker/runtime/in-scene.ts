import { Matrix4 } from 'three';
import { isExcused, makesBodies } from '../../../core/model/components/bodies';
import { physics } from '../../../core/model/components/physics';
import { vehicle } from '../../vehicle/model/component';
import { fittingsOf } from '../../behavior/runtime/fittings';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import type { SessionFactory } from '../../../core/runtime/context/system';
import { worldMatrixOf, type Actor, type Stage } from '../../../core/runtime/context/play-context';
import { Scenery } from './scenery';
import { SPAWN_KIND, type Start } from '../model/visit';
import { WalkSession } from './walk-system';

/** The capsule starts this many meters up, in case a Player Start is sunk in the floor. */
const CLEARANCE = 0.3;

/** Puts a walker in a scene that has a Player Start, or something that is made to be walked up to. */
export const startSceneWalk: SessionFactory = async (stage) => {
  if (stage.graph.format.kind !== 'scene') return undefined;
  const spawn = stage.actors.find(({ entries, index }) => index > 0 && entries('kind') === SPAWN_KIND);
  const start = spawn ? startAt(spawn) : invitesWalker(stage) && stage.setup.start;
  if (!start) return undefined;
  const session = await physicsOf(stage);
  const passable = new Set<Actor | undefined>();
  for (const actor of stage.actors) {
    const { object, entries } = actor;
    const hasBody = physics.isOn(entries) || makesBodies(entries);
    const isUnsolid = actor === spawn || !object.visible || 'isSkinnedMesh' in object || isExcused(entries);
    if (hasBody || isUnsolid || passable.has(stage.parentOf(actor))) passable.add(actor);
  }
  new Scenery(stage, session).addAll(stage.actors.filter((actor) => !passable.has(actor)));
  return new WalkSession(stage, session, start, spawn && !physics.isOn(spawn.entries) ? spawn : undefined);
};

function startAt({ object }: Actor): Start {
  const at = worldMatrixOf(object, new Matrix4()).elements;
  return { feet: [at[12], at[13] + CLEARANCE, at[14]], heading: Math.atan2(at[8], at[10]) };
}

/** A vehicle has the same keys. */
function invitesWalker(stage: Stage): boolean {
  const invites = fittingsOf(stage).some(
    ({ device: { behavior } }) => behavior.follows || behavior.trigger === 'proximity',
  );
  return invites && !stage.actors.some(({ entries }) => vehicle.isOn(entries));
}
