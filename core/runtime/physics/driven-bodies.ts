// The solver settings that a joint's drive needs on its bodies.
import type PhysX from 'physx-js-webidl';
import { MathUtils, Vector3 } from 'three';
import type { Frame } from '../../model/components/joint';
import type { Engine } from './engine';

/**
 * PhysX's default of 4 leaves a drive and the contacts that it presses on unresolved. What is pressed then sinks in and
 * is twisted, in a direction that depends on the order of its contact points, and may wedge. 255 is PhysX's limit.
 */
const [MIN_ITERATIONS, MAX_ITERATIONS] = [16, 255];
/** An iteration removes 1 / (1 + ratio) of the error, where `ratio` is the drive's implicit mass over the body's. */
const ITERATIONS_PER_RATIO = 14;
/** Kinetic energy per kg. At PhysX's default, a drive that moves at under 0.1 m/s falls asleep on its way. */
const SLEEP_THRESHOLD = 1e-10;

/** So that a weaker drive on the same body does not lower the count. The binding cannot read it back. */
const iterationsOf = new WeakMap<PhysX.PxRigidActor, number>();

export function tuneDrivenBodies(
  engine: Engine,
  sides: readonly (PhysX.PxRigidActor | undefined)[],
  frame: Frame,
  { stiffness, damping, slides }: { stiffness: number; damping: number; slides: boolean },
): void {
  const step = engine.substeps.length;
  for (const side of sides) {
    const body = side && engine.asDynamic(side);
    if (!body) continue;
    const ratio = ((stiffness * step + damping) * step) / (slides ? body.getMass() : leastInertia(engine, body, frame));
    const least = iterationsOf.get(side) ?? MIN_ITERATIONS;
    const iterations = MathUtils.clamp(Math.ceil(ITERATIONS_PER_RATIO * ratio) || 0, least, MAX_ITERATIONS);
    iterationsOf.set(side, iterations);
    body.setSolverIterationCounts(iterations, 1);
    body.setSleepThreshold(SLEEP_THRESHOLD);
  }
}

/** A lower bound, in kg·m², about the frame's X axis. */
function leastInertia(engine: Engine, body: PhysX.PxRigidDynamic, { position, quaternion }: Frame): number {
  const center = engine.centerOfMass(body).sub(position);
  const lever = center.projectOnPlane(new Vector3(1, 0, 0).applyQuaternion(quaternion));
  return Math.min(...new Vector3().copy(body.getMassSpaceInertiaTensor())) + body.getMass() * lever.lengthSq();
}
