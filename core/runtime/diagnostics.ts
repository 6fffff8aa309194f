// What a run does not play as the document has it. Joints, vehicles, conveyors and scripts report their own settings.
import { missingShapeOf } from '../scene/objects/builder';
import { animation } from '../../features/animation/model/component';
import { bodyMakerOf, bodyNodeOf } from '../model/components/bodies';
import { conveyor } from '../../features/conveyor/model/components';
import { physics } from '../model/components/physics';
import { articulation } from '../../features/robot/model/components';
import { sensor } from '../../features/sensor/model/component';
import { sound } from '../../features/sound/model/component';
import { spline } from '../../features/spline/model/component';
import { asString } from '../document/json';
import { startedPhysics } from './physics/physics-world';
import { isColliderActor } from '../../features/robot/runtime/link-shapes';
import { articulationOf } from '../../features/robot/runtime/robot-system';
import type { SessionFactory } from './context/system';
import type { Actor, Stage } from './context/play-context';

const CHECKED_COMPONENTS = [physics, articulation, sensor, animation, sound, spline];

export const reportBadSettings: SessionFactory = (stage) => {
  for (const actor of stage.actors) {
    if (actor.node.value.userData === undefined) continue;
    const faults = CHECKED_COMPONENTS.flatMap((component) => component.faults(actor.entries));
    if (faults.length) stage.warn(`"${actor.label}": ${faults.join(' ')}`, actor);
  }
  return Promise.resolve(undefined);
};

/** One line for each missing shape, however many nodes have it. It comes after every session that makes bodies. */
export const reportMissingShapes: SessionFactory = (stage) => {
  const users = new Map<string, Set<Actor>>();
  const note = (actor: Actor, reason: string | undefined): void => {
    if (reason) users.set(reason, (users.get(reason) ?? new Set()).add(actor));
  };
  for (const actor of stage.actors) {
    note(actor, asString(actor.entries('missingMesh')));
    for (const part of stage.graph.partsOf(actor.object)) note(actor, missingShapeOf(part));
  }
  for (const [reason, actors] of users) {
    const solid = [...actors].filter((actor) => isCollider(stage, actor));
    const [first, ...others] = solid.length ? solid : actors;
    const named = `"${first!.label}"${others.length ? ` and ${others.length} more` : ''}`;
    if (solid.length) stage.failCollider(`The collider of ${named} is missing, and a box stands in. ${reason}`, first!);
    else stage.warn(`A box stands in for ${named}. ${reason}`, first);
  }
  return Promise.resolve(undefined);
};

/** Whether what the node draws is a body's shape, or a part of one. */
function isCollider(stage: Stage, actor: Actor): boolean {
  const { graph } = stage;
  const actorAt = (node: Actor['node']) => node && stage.actorOf(graph.objectOf(node.handle)!);
  const maker = actorAt(bodyMakerOf(graph.format, actor.node!));
  if (maker && articulationOf(stage, maker)) return isLinkCollider(stage, maker, actor);
  if (maker) return !conveyor.isOn(maker.entries);
  if (physics.isOn(actor.entries) || startedPhysics(stage)?.solids.governing(actor)?.actor === actor) return true;
  const body = actorAt(bodyNodeOf(graph.format, actor.node!));
  return body !== undefined && !('isMesh' in body.object);
}

/** A robot collides as its visual meshes only if it has no collision shapes. */
function isLinkCollider(stage: Stage, robot: Actor, actor: Actor): boolean {
  const isWithin = (each: Actor | undefined): boolean =>
    each !== undefined && (isColliderActor(each) || isWithin(stage.parentOf(each)));
  const holdsAny = (each: Actor): boolean => isColliderActor(each) || stage.childrenOf(each).some(holdsAny);
  return isWithin(actor) || !holdsAny(robot);
}
