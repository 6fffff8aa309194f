import type PhysX from 'physx-js-webidl';
import { Vector3 } from 'three';
import { addressOf, type Engine } from '../../../core/runtime/physics/engine';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import type { Touch } from '../../../core/runtime/physics/touches';
import type { Walker } from '../../walker/runtime/walker';

/** In meters a second. */
const SLOWEST_KNOCK = 0.6;

/** Calls back when a body hits the part, or the walker walks into it. */
export function onKnock(
  physics: PhysicsWorld,
  part: PhysX.PxRigidActor,
  walker: Walker | undefined,
  knock: () => void,
): void {
  const { engine, touches } = physics;
  touches.onContact(part, (touch) => speedOf(engine, part, touch) >= SLOWEST_KNOCK && knock(), true);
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
  const bodyAt = (address: number): PhysX.PxRigidBody | undefined => {
    const isStatic = engine.wrap(address, engine.px.PxRigidActor).getType() === engine.px.PxActorTypeEnum.eRIGID_STATIC;
    return isStatic ? undefined : engine.wrap(address, engine.px.PxRigidBody);
  };
  const striker = impulse.lengthSq() > 0 && bodyAt(other);
  if (!striker) return 0;
  const [struck, swing] = [bodyAt(addressOf(part)), new Vector3()];
  if (struck) {
    const arm = point.clone().sub(struck.getGlobalPose().p);
    swing.copy(struck.getAngularVelocity()).cross(arm).add(struck.getLinearVelocity());
  }
  return impulse.length() / striker.getMass() - 2 * swing.length();
}
