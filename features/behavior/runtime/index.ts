// Doors, lids, levers and fans.
import type PhysX from 'physx-js-webidl';
import { Vector3 } from 'three';
import { defineFeature } from '../../../core/facet';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import type { PlayContext } from '../../../core/runtime/context/play-context';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import { addressOf, velocitiesOf, type Engine } from '../../../core/runtime/physics/engine';
import { physicsOf, startedPhysics, type PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { WORKING_PARTS } from '../../../core/runtime/physics/scenery-rules';
import type { Touch } from '../../../core/runtime/physics/touches';
import { WALKER, WALKER_TESTS } from '../../walker/runtime';
import type { Walker } from '../../walker/runtime/walker';
import type { Click } from '../model/click';
import { problemOf } from '../model/devices';
import { fittingsOf, workingParts } from './fittings';
import { Mechanism } from './mechanism';

const NO_FOLLOWING =
  'Its Physics body keeps one shape, so no collider follows its moving parts. Make it static and not a trigger, or remove Physics.';

async function startBehaviors(play: PlayContext): Promise<System | undefined> {
  const mechanisms = fittingsOf(play).map((fitting) => new Mechanism(play, fitting));
  if (!mechanisms.length) return undefined;
  const walker = play.resources.get(WALKER);
  const clicks: Click[] = [];
  for (const mechanism of mechanisms) {
    const { actor, device, colliders } = mechanism.fitting;
    const [problem, isSolid] = [problemOf(device), colliders === 'follow' || colliders === 'parts'];
    if (problem) play.warnAbout(actor, problem);
    if (device.behavior.follows && colliders !== 'follow') play.warnAbout(actor, NO_FOLLOWING);
    const physics = isSolid ? await physicsOf(play) : startedPhysics(play);
    if (!physics) continue;
    const own = physics.bodyOf(actor);
    const parts = isSolid ? mechanism.addColliders(physics) : own?.actor === actor ? [own] : [];
    if (device.behavior.trigger !== 'knock') continue;
    for (const { rigid } of parts) onKnock(physics, rigid, walker, () => mechanism.knock());
  }
  // Ahead of the walker's move, and after the scripts that may have moved a whole door.
  startedPhysics(play)?.beforeSimulate.unshift(() => mechanisms.forEach((mechanism) => mechanism.moveColliders()));

  return {
    takeInput: (input) => void clicks.push(...(input.clicks ?? [])),
    beforeStep(): void {
      for (const click of clicks.splice(0)) clicked(play, mechanisms, click)?.trigger();
      for (const mechanism of mechanisms) {
        if (walker && mechanism.fitting.device.behavior.trigger === 'proximity') mechanism.watch(walker);
        mechanism.pose(play.clock.simTime + FIXED_STEP);
      }
    },
  };
}

/** The innermost mechanism around the clicked node. A prefab is one node, so there the point picks the model. */
function clicked(play: PlayContext, mechanisms: readonly Mechanism[], click: Click): Mechanism | undefined {
  const point = new Vector3(...click.point);
  for (let object = play.graph.objectOf(click.node) ?? null; object; object = object.parent) {
    const own = mechanisms.filter(({ fitting }) => fitting.actor.object === object);
    if (own.length) return own[0]!.fitting.actor.node?.value.prefabRef ? own.find((each) => each.holds(point)) : own[0];
  }
  return undefined;
}

/** A slower impact is not a knock. In m/s. */
const MIN_KNOCK_SPEED = 0.6;

/** Calls back when a body hits the part, or the walker walks into it. */
function onKnock(physics: PhysicsWorld, part: PhysX.PxRigidActor, walker: Walker | undefined, knock: () => void): void {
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

export default defineFeature(
  defineSystem({ name: 'behaviors', provides: ['bodies'], after: ['physics', 'walker'], create: startBehaviors }),
  WORKING_PARTS.of([workingParts]),
  WALKER_TESTS.of([
    (play) => fittingsOf(play).some(({ device: { behavior } }) => behavior.follows || behavior.trigger === 'proximity'),
  ]),
);
