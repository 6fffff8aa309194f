import { physics } from '../../../core/model/components/physics';
import type { Format } from '../../../core/model/nodes/format';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { kindOf } from '../../../core/model/world-format/entities';
import { cellOf, heightAt, looseTerrain, terrainFault, terrainNodeOf } from '../../../core/model/world-format/terrain';
import { physicsOf } from '../../../core/runtime/physics/physics-world';
import { type Session } from '../../../core/runtime/context/system';
import { WalkSession } from './walk-system';
import { Scenery } from './scenery';
import { SPAWN_KIND } from '../../../core/model/world-format/entities';
import type { Stage } from '../../../core/runtime/context/play-context';
import { isSolidInWorld } from '../../../core/runtime/physics/scenery-rules';

/** The capsule starts this many meters up, clear of a slope, and settles from there. */
const CLEARANCE = 0.5;

/** Makes a world solid, and puts a walker at its first spawn point, or else where the front end suggests. */
export async function startWorld(stage: Stage): Promise<Session | undefined> {
  const { format } = stage.graph;
  const session = await physicsOf(stage);
  new Scenery(stage, session).addAll(stage.actors.filter(isSolidInWorld));
  const spawn = stage.actors.find(({ node }) => node.kind === 'entity' && kindOf(node.value) === SPAWN_KIND);
  const facing = spawn?.object.matrix.elements;
  const start = facing
    ? { feet: spawn.object.position.toArray(), heading: Math.atan2(facing[8], facing[10]) }
    : stage.setup.start;
  if (!start) return undefined;
  const standIn = spawn && !physics.isOn(spawn.entries) ? spawn : undefined;
  return new WalkSession(stage, session, { ...start, feet: aboveGround(format, start.feet) }, standIn);
}

/** Sculpting may have buried a spawn point. */
function aboveGround(format: Format, [x, y, z]: Vec3): Vec3 {
  const terrain = looseTerrain(terrainNodeOf(format)?.value ?? {});
  const [column, row] = cellOf(terrain, x, z);
  const isOver = !terrainFault(terrain) && column >= 0 && row >= 0 && column < terrain.width && row < terrain.depth;
  return [x, Math.max(y, isOver ? heightAt(terrain, x, z) + CLEARANCE : y), z];
}
