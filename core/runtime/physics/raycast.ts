import type PhysX from 'physx-js-webidl';
import { Vector3, type Vector3Like } from 'three';
import { addressOf, type Engine } from './engine';

/** In meters. PhysX shortens a longer ray to about this anyway. */
const MAX_RAY_LENGTH = 1e8;

export interface RayHit {
  /** The address of the actor, for `Solids.at`. */
  actor: number;
  point: Vector3;
  normal: Vector3;
  distance: number;
}

/** The nearest hit. Triggers count. @param direction Of length 1. */
export function raycast(
  engine: Engine,
  origin: Vector3Like,
  direction: Vector3Like,
  distance: number,
  ignored: readonly PhysX.PxRigidActor[] = [],
): RayHit | undefined {
  const { eSCENE_QUERY_SHAPE } = engine.px.PxShapeFlagEnum;
  // The binding's raycast takes no filter callback.
  const hidden = ignored
    .flatMap((rigid) => engine.shapesOf(rigid))
    .filter((shape) => shape.getFlags().isSet(eSCENE_QUERY_SHAPE));
  for (const shape of hidden) shape.setFlag(eSCENE_QUERY_SHAPE, false);
  const [from, { nearestHit }] = [engine.pose(origin).p, engine];
  const isHit = engine.scene.raycast(from, engine.vector(direction), Math.min(distance, MAX_RAY_LENGTH), nearestHit);
  for (const shape of hidden) shape.setFlag(eSCENE_QUERY_SHAPE, true);
  if (!isHit) return undefined;
  const { block } = nearestHit;
  const [point, normal] = [new Vector3().copy(block.position), new Vector3().copy(block.normal)];
  return { actor: addressOf(block.actor), point, normal, distance: block.distance };
}
