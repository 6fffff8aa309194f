import { physics } from '../../../core/model/components/physics';
import type { Format } from '../../../core/model/nodes/format';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { kindOf, SPAWN_KIND } from '../../../core/model/world-format/entities';
import {
  cellOf,
  heightAt,
  looseTerrain,
  terrainProblem,
  terrainNodeOf,
} from '../../../core/model/world-format/terrain';
import type { PlayContext } from '../../../core/runtime/context/play-context';
import { type System } from '../../../core/runtime/context/system';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import { isSolidInWorld } from '../../../core/runtime/physics/scenery-rules';
import { Scenery } from './scenery';
import { WalkSystem } from './walk-system';

/** The capsule starts this many meters up, clear of a slope, and settles from there. */
const CLEARANCE = 0.5;

/** Makes a world solid, and puts a walker at its first spawn point, or else where the front end suggests. */
export async function startWorld(play: PlayContext): Promise<System | undefined> {
  const { format } = play.graph;
  const system = await physicsOf(play);
  new Scenery(play, system).addAll(play.actors.filter(isSolidInWorld));
  const spawn = play.actors.find(({ node }) => node.kind === 'entity' && kindOf(node.value) === SPAWN_KIND);
  const facing = spawn?.object.matrix.elements;
  const start = facing
    ? { feet: spawn.object.position.toArray(), heading: Math.atan2(facing[8], facing[10]) }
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
  return [x, Math.max(y, isOver ? heightAt(terrain, x, z) + CLEARANCE : y), z];
}
