// Doors, lids, levers and fans.
import { Vector3 } from 'three';
import { faultOf } from '../model/devices';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import { physicsOf, startedPhysics } from '../../../core/runtime/physics/physics-world';
import { defineSystem, type Session } from '../../../core/runtime/context/system';
import type { Stage } from '../../../core/runtime/context/play-context';
import { fittingsOf, workingParts } from './fittings';
import { onKnock } from './knocks';
import { Mechanism } from './mechanism';
import { defineFeature } from '../../../core/facet';
import { INVITATIONS, WALKER } from '../../walker/runtime';
import { WORKING_PARTS } from '../../../core/runtime/physics/scenery-rules';
import type { Click } from '../model/click';

const RIGID =
  'Its Physics body keeps one shape, so no collider follows its moving parts. Make it static and not a trigger, or remove Physics.';

async function startBehaviors(stage: Stage): Promise<Session | undefined> {
  const mechanisms = fittingsOf(stage).map((fitting) => new Mechanism(stage, fitting));
  if (!mechanisms.length) return undefined;
  const walker = stage.resources.get(WALKER);
  const clicks: Click[] = [];
  for (const mechanism of mechanisms) {
    const { actor, device, colliders } = mechanism.fitting;
    const [fault, isSolid] = [faultOf(device), colliders === 'follow' || colliders === 'parts'];
    if (fault) stage.warn(`"${actor.label}": ${fault}`, actor);
    if (device.behavior.follows && colliders !== 'follow') stage.warn(`"${actor.label}": ${RIGID}`, actor);
    const physics = isSolid ? await physicsOf(stage) : startedPhysics(stage);
    if (!physics) continue;
    const own = physics.bodyOf(actor);
    const parts = isSolid ? mechanism.addColliders(physics) : own?.actor === actor ? [own] : [];
    if (device.behavior.trigger !== 'knock') continue;
    for (const { rigid } of parts) onKnock(physics, rigid, walker, () => mechanism.knock());
  }
  // Ahead of the walker's move, and after the scripts that may have moved a whole door.
  startedPhysics(stage)?.beforeSimulate.unshift(() => mechanisms.forEach((mechanism) => mechanism.moveColliders()));

  return {
    takeInput: (input) => void clicks.push(...(input.clicks ?? [])),
    beforeStep(): void {
      for (const click of clicks.splice(0)) clicked(stage, mechanisms, click)?.trigger();
      for (const mechanism of mechanisms) {
        if (walker && mechanism.fitting.device.behavior.trigger === 'proximity') mechanism.watch(walker);
        mechanism.pose(stage.clock.simTime + FIXED_STEP);
      }
    },
  };
}

/** The innermost that holds the node. A prefab is one node, so there the point tells which of its models was meant. */
function clicked(stage: Stage, mechanisms: readonly Mechanism[], click: Click): Mechanism | undefined {
  const point = new Vector3(...click.point);
  for (let object = stage.graph.objectOf(click.node) ?? null; object; object = object.parent) {
    const own = mechanisms.filter(({ fitting }) => fitting.actor.object === object);
    if (own.length) return own[0]!.fitting.actor.node?.value.prefabRef ? own.find((each) => each.holds(point)) : own[0];
  }
  return undefined;
}

export default defineFeature(
  defineSystem({ name: 'behaviors', provides: ['bodies'], after: ['physics', 'walker'], create: startBehaviors }),
  WORKING_PARTS.of([workingParts]),
  INVITATIONS.of([(stage) => fittingsOf(stage).some(({ device: { behavior } }) => behavior.follows || behavior.trigger === 'proximity')]),
);
