import { defineFeature, Facet } from '../../../core/facet';
import { isExcused, makesBodies } from '../../../core/model/components/bodies';
import { physics } from '../../../core/model/components/physics';
import type { Format } from '../../../core/model/nodes/format';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { kindOf, SPAWN_KIND } from '../../../core/model/world-format/entities';
import {
  cellOf,
  heightAt,
  looseTerrain,
  terrainNodeOf,
  terrainProblem,
} from '../../../core/model/world-format/terrain';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import { isSolidInWorld } from '../../../core/runtime/physics/scenery-rules';
import type { Start } from '../model/messages';
import { Scenery } from './scenery';
import { WalkSystem } from './walk-system';

export { WALKER } from './walk-system';

/** The capsule starts this many meters up, clear of a slope, and settles from there. */
const WORLD_CLEARANCE = 0.5;

/** Makes a world solid, and puts a walker at its first spawn point, or else where the front end suggests. */
async function startWorld(play: PlayContext): Promise<System | undefined> {
  const { format } = play.graph;
  const system = await physicsOf(play);
  new Scenery(play, system).addAll(play.actors.filter(isSolidInWorld));
  const spawn = play.actors.find(({ node }) => node.kind === 'entity' && kindOf(node.value) === SPAWN_KIND);
  const facing = spawn && worldMatrixOf(spawn.object).elements;
  const start = facing
    ? { feet: facing.slice(12, 15) as Vec3, heading: Math.atan2(facing[8], facing[10]) }
    : play.setup.start;
  if (!start) return undefined;
  const standIn = spawn && !physics.isOn(spawn.entries) ? spawn : undefined;
  return new WalkSystem(play, system, { ...start, feet: aboveGround(format, start.feet) }, standIn);
}

/** Sculpting may have buried a spawn point. */
function aboveGround(format: Format, [x, y, z]: Vec3): Vec3 {
  const terrain = looseTerrain(terrainNodeOf(format)?.value ?? {});
  const [column, row] = cellOf(terrain, x, z);
  const isOver = !terrainProblem(terrain) && column >= 0 && row >= 0 && column < terrain.width && row < terrain.depth;
  return [x, Math.max(y, isOver ? heightAt(terrain, x, z) + WORLD_CLEARANCE : y), z];
}

/** The capsule starts this many meters up, in case a Player Start is sunk in the floor. */
const SCENE_CLEARANCE = 0.3;

/** Puts a walker in a scene that has a Player Start, or something that is made to be walked up to. */
async function startSceneWalk(play: PlayContext): Promise<System | undefined> {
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
  return { feet: [at[12], at[13] + SCENE_CLEARANCE, at[14]], heading: Math.atan2(at[8], at[10]) };
}

/** Tests of whether a scene needs a walker even without a Player Start, such as for a door. */
export const WALKER_TESTS = new Facet<(play: PlayContext) => boolean>('runtime');

/** A scene gets no such walker if something else, such as a vehicle, reads the same keys. */
const needsWalker = (play: PlayContext): boolean =>
  !play.readsKeys && WALKER_TESTS.all.some((isNeeded) => isNeeded(play));

export default defineFeature(
  defineSystem({
    name: 'walker',
    provides: ['bodies'],
    after: ['physics', 'vehicles'],
    create: (play) => (play.graph.format.kind === 'world' ? startWorld(play) : startSceneWalk(play)),
  }),
);
