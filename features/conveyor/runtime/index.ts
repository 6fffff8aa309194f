import { Vector3 } from 'three';
import { defineFeature } from '../../../core/facet';
import type { Component } from '../../../core/model/components/component';
import { contextOf, warningsOf } from '../../../core/model/components/context';
import { worldMatrixOf, type NodeActor, type PlayContext } from '../../../core/runtime/context/play-context';
import { defineRequests, type Requests } from '../../../core/runtime/context/requests';
import { defineSystem, type System } from '../../../core/runtime/context/system';
import { COLLIDER_TESTS } from '../../../core/runtime/diagnostics';
import { isInReach } from '../../../core/runtime/physics/body';
import { MeshCooker } from '../../../core/runtime/physics/cooking';
import { isWithinReach } from '../../../core/runtime/physics/parts';
import { physicsOf, type PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { conveyor, conveyorWall, conveyorWaypoint } from '../model/components';
import { Layout } from '../model/layout';
import { planOf } from '../model/settings';
import { Machine } from './machine';

declare module '../../../core/runtime/context/protocol' {
  interface PlayStats {
    /** Absent in a scene that has none. */
    conveyors?: number;
  }
}

function startConveyors(play: PlayContext, { physics }: { physics: PhysicsWorld }): System | undefined {
  const [machines, cooker] = [new Map<number, Machine>(), new MeshCooker(physics.engine)];
  for (const actor of play.actorsWith(conveyor)) {
    const layout = new Layout(planOf(play.graph.format, actor.node));
    const world = worldMatrixOf(actor.object);
    const points = layout.path.stations.map(({ at }) => at.clone().applyMatrix4(world));
    const isNear = isWithinReach([], world) && points.every(({ x, y, z }) => isInReach(x, y, z));
    warnOf(play, actor, conveyor, isNear ? [] : ['It is too large or too far away to simulate.']);
    if (!isNear || !layout.path.spans.length || !world.determinant()) continue;
    const machine = new Machine(play, physics, cooker, actor, layout, world);
    physics.beforeSimulate.push(() => machine.beforeSimulate());
    physics.afterSimulate.unshift(() => machine.afterSimulate());
    machines.set(actor.index, machine);
  }
  return {
    requests: conveyorRequests(play, machines),
    update: () => machines.forEach((machine) => machine.show()),
    stats: () => ({ conveyors: machines.size }),
  };
}

function checkParts(play: PlayContext): void {
  for (const component of [conveyorWall, conveyorWaypoint])
    for (const actor of play.actorsWith(component)) warnOf(play, actor, component);
}

/** In one line of the console, and in the words of Problems. */
function warnOf(play: PlayContext, actor: NodeActor, component: Component, more: string[] = []): void {
  const known = warningsOf(component, contextOf(play.graph.format, actor.node)).map(({ text }) => text);
  play.warnAbout(actor, ...known, ...more);
}

function conveyorRequests(play: PlayContext, machines: ReadonlyMap<number, Machine>): Requests {
  return defineRequests({
    conveyor_of: (node: number): number | undefined => {
      let actor = play.at(node);
      while (actor && !machines.has(actor.index)) actor = play.parentOf(actor);
      return actor?.index;
    },
    conveyor_state: (node: number) => {
      const { direction, speed, travel, stretch, layout } = machines.get(node)!;
      return { speed: direction * speed, travelled: direction * travel, length: stretch * layout.path.length };
    },
    set_conveyor_speed: (node: number, speed: number): void => {
      const machine = machines.get(node)!;
      machine.speed = machine.direction * speed;
    },
    conveyor_distance: (node: number, x: number, y: number, z: number): number => {
      const { direction, layout, stretch, world } = machines.get(node)!;
      const { distance } = layout.path.locate(new Vector3(x, y, z).applyMatrix4(world.invert()));
      return stretch * (direction > 0 ? distance : layout.path.length - distance);
    },
    /** The point, and then the direction of travel. */
    conveyor_place: (node: number, distance: number): number[] => {
      const { direction, layout, stretch, world } = machines.get(node)!;
      const { path } = layout;
      const { at, forward } = path.placeAt(direction > 0 ? distance / stretch : path.length - distance / stretch);
      return [...at.applyMatrix4(world), ...forward.multiplyScalar(direction).transformDirection(world)];
    },
  });
}

export default defineFeature(
  defineSystem({ name: 'conveyor parts', after: ['physics'], create: checkParts }),
  defineSystem({
    name: 'conveyors',
    provides: ['bodies'],
    after: ['physics'],
    component: conveyor,
    needs: { physics: physicsOf },
    create: startConveyors,
  }),
  COLLIDER_TESTS.of([(_, maker) => (conveyor.isOn(maker.entries) ? false : undefined)]),
);
