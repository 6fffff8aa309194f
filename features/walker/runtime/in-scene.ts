import { Matrix4 } from 'three';
import { isExcused, makesBodies } from '../../../core/model/components/bodies';
import { physics } from '../../../core/model/components/physics';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import { type Session } from '../../../core/runtime/context/system';
import { worldMatrixOf, type Actor, type Stage } from '../../../core/runtime/context/play-context';
import { Scenery } from './scenery';
import { type Start } from '../model/visit';
import { SPAWN_KIND } from '../../../core/model/world-format/entities';
import { WalkSession } from './walk-system';
import { Facet } from '../../../core/facet';

/** The capsule starts this many meters up, in case a Player Start is sunk in the floor. */
const CLEARANCE = 0.3;

/** Puts a walker in a scene that has a Player Start, or something that is made to be walked up to. */
export async function startSceneWalk(stage: Stage): Promise<Session | undefined> {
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
}

function startAt({ object }: Actor): Start {
  const at = worldMatrixOf(object, new Matrix4()).elements;
  return { feet: [at[12], at[13] + CLEARANCE, at[14]], heading: Math.atan2(at[8], at[10]) };
}

/** Whether a scene has something that is made to be walked up to. */
export const INVITATIONS = new Facet<(stage: Stage) => boolean>('runtime');

/** Not where something else is steered with the same keys. */
const invitesWalker = (stage: Stage): boolean => !stage.readsKeys && INVITATIONS.all.some((invites) => invites(stage));
