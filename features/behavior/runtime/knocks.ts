import type PhysX from 'physx-js-webidl';
import { addressOf, velocitiesOf, type Engine } from '../../../core/runtime/physics/engine';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import type { Touch } from '../../../core/runtime/physics/touches';
import type { Walker } from '../../walker/runtime/walker';

/** A slower impact is not a knock. In m/s. */
const MIN_KNOCK_SPEED = 0.6;

/** Calls back when a body hits the part, or the walker walks into it. */
export function onKnock(
  physics: PhysicsWorld,
  part: PhysX.PxRigidActor,
  walker: Walker | undefined,
  knock: () => void,
): void {
  const { engine, touches } = physics;
  touches.onContact(part, (touch) => speedOf(engine, part, touch) >= MIN_KNOCK_SPEED && knock(), true);
  if (!walker) return;
  let wasBumped = false;
  physics.afterSimulate.push(() => {
    const isBumped = walker.bumped.has(addressOf(part));
    if (isBumped && !wasBumped) knock();
    wasBumped = isBumped;
  });
}

/** The speed that the other body lost, less what the part could have dealt it by swinging into it. */
function speedOf(engine: Engine, part: PhysX.PxRigidActor, { other, impulse, point }: Touch): number {
  const striker = impulse.lengthSq() > 0 && engine.asBody(engine.wrap(other, engine.px.PxRigidActor));
  if (!striker) return 0;
  const { linear, angular } = velocitiesOf(engine.asBody(part));
  const swing = angular.cross(point.clone().sub(part.getGlobalPose().p)).add(linear);
  return impulse.length() / striker.getMass() - 2 * swing.length();
}
