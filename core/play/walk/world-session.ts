import { physics } from '../../components/physics';
import type { Format } from '../../formats/format';
import type { Vec3 } from '../../formats/transform';
import { kindOf } from '../../formats/world/entities';
import { cellOf, heightAt, looseTerrain, terrainFault, terrainNodeOf } from '../../landscape/terrain';
import { physicsOf } from '../physics/physics-session';
import type { SessionFactory } from '../session';
import { WalkSession } from './walk-session';
import { SPAWN_KIND, WorldSolids } from './world-solids';

/** The capsule starts this many metres up, clear of a slope, and settles from there. */
const CLEARANCE = 0.5;

/** Makes a world solid, and puts a walker at its first spawn point, or else where the front end suggests. */
export const startWorld: SessionFactory = async (stage) => {
  const { format } = stage.graph;
  if (format.kind !== 'world') return undefined;
  const session = await physicsOf(stage);
  new WorldSolids(stage, session).addAll();
  const spawn = stage.actors.find(({ node }) => node.kind === 'entity' && kindOf(node.value) === SPAWN_KIND);
  const facing = spawn?.object.matrix.elements;
  const start = facing
    ? { feet: spawn.object.position.toArray(), heading: Math.atan2(facing[8], facing[10]) }
    : stage.setup.start;
  if (!start) return undefined;
  const standIn = spawn && !physics.isOn(spawn.entries) ? spawn : undefined;
  return new WalkSession(stage, session, { ...start, feet: aboveGround(format, start.feet) }, standIn);
};

/** Sculpting may have buried a spawn point. */
function aboveGround(format: Format, [x, y, z]: Vec3): Vec3 {
  const terrain = looseTerrain(terrainNodeOf(format)?.value ?? {});
  const [column, row] = cellOf(terrain, x, z);
  const isOver = !terrainFault(terrain) && column >= 0 && row >= 0 && column < terrain.width && row < terrain.depth;
  return [x, Math.max(y, isOver ? heightAt(terrain, x, z) + CLEARANCE : y), z];
}
