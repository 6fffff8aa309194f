import { Matrix4, Vector3 } from 'three';
import { carrierOf, warningsOf } from '../../../core/model/components/carriers';
import type { Component } from '../../../core/model/components/component';
import { conveyor, conveyorWall, conveyorWaypoint } from '../model/components';
import { planOf } from '../model/settings';
import { Layout } from '../model/layout';
import type { Node } from '../../../core/model/nodes/format';
import { isInReach } from '../../../core/runtime/physics/body';
import { Kitchen } from '../../../core/runtime/physics/cooking';
import { isWithinReach } from '../../../core/runtime/physics/parts';
import { physicsOf, type PhysicsSession } from '../../../core/runtime/physics/physics-world';
import type { Tally } from '../../../core/runtime/context/protocol';
import { defineSystem, type Session } from '../../../core/runtime/context/system';
import { worldMatrixOf, type Actor, type Stage } from '../../../core/runtime/context/play-context';
import { Machine } from './machine';
import { moversOf } from './moving-parts';
import { defineFeature } from '../../../core/facet';
import { COLLIDER_TESTS } from '../../../core/runtime/diagnostics';

declare module '../../../core/runtime/context/protocol' {
  interface Tally {
    /** Absent in a scene that has none. */
    conveyors?: number;
  }
}

function startConveyors(stage: Stage, { physics }: { physics: PhysicsSession }): Session | undefined {
  const [session, kitchen] = [new ConveyorSession(stage), new Kitchen(physics.engine)];
  for (const actor of stage.actorsWith(conveyor)) {
    const layout = new Layout(planOf(stage.graph.format, actor.node));
    const world = worldMatrixOf(actor.object, new Matrix4());
    const points = layout.path.stations.map(({ at }) => at.clone().applyMatrix4(world));
    const isNear = isWithinReach([], world) && points.every(({ x, y, z }) => isInReach(x, y, z));
    warnOf(stage, actor, conveyor, isNear ? [] : ['It is too large or too far away to simulate.']);
    if (!isNear || !layout.path.spans.length || !world.determinant()) continue;
    const machine = new Machine(stage, physics, kitchen, actor, layout, world);
    physics.beforeSimulate.push(() => machine.beforeSimulate());
    physics.afterSimulate.unshift(() => machine.afterSimulate());
    session.add(actor, machine);
  }
  return session;
}

function checkParts(stage: Stage): void {
  for (const component of [conveyorWall, conveyorWaypoint])
    for (const actor of stage.actorsWith(component)) warnOf(stage, actor, component);
}

/** In one line of the console, and in the words of Problems. */
function warnOf(stage: Stage, actor: Actor & { node: Node }, component: Component, more: string[] = []): void {
  const faults = [...warningsOf(component, carrierOf(stage.graph.format, actor.node)).map(({ text }) => text), ...more];
  if (faults.length) stage.warn(`"${actor.label}": ${faults.join(' ')}`, actor);
}

interface Running {
  machine: Machine;
  /** 1 if it runs towards the last waypoint, and -1 in reverse. Scripts measure everything in that direction. */
  direction: number;
  movers: ReturnType<typeof moversOf>;
  shownTravel: number;
}

class ConveyorSession implements Session {
  private readonly running = new Map<number, Running>();

  constructor(private readonly stage: Stage) {}

  readonly requests = {
    conveyor_of: (node: number): number | undefined => {
      let actor = this.stage.at(node);
      while (actor && !this.running.has(actor.index)) actor = this.stage.parentOf(actor);
      return actor?.index;
    },
    conveyor_state: (node: number) => {
      const { machine, direction } = this.running.get(node)!;
      const { speed, travel, stretch, layout } = machine;
      return { speed: direction * speed, travelled: direction * travel, length: stretch * layout.path.length };
    },
    set_conveyor_speed: (node: number, speed: number): void => {
      const { machine, direction } = this.running.get(node)!;
      machine.speed = direction * speed;
    },
    conveyor_distance: (node: number, x: number, y: number, z: number): number => {
      const { machine, direction } = this.running.get(node)!;
      const { path } = machine.layout;
      const { distance } = path.locate(new Vector3(x, y, z).applyMatrix4(machine.world.invert()));
      return machine.stretch * (direction > 0 ? distance : path.length - distance);
    },
    /** The point, and then the direction of travel. */
    conveyor_place: (node: number, distance: number): number[] => {
      const { machine, direction } = this.running.get(node)!;
      const { layout, stretch, world } = machine;
      const { at, forward } = layout.path.placeAt(
        direction > 0 ? distance / stretch : layout.path.length - distance / stretch,
      );
      return [...at.applyMatrix4(world), ...forward.multiplyScalar(direction).transformDirection(world)];
    },
  };

  add(actor: Actor, machine: Machine): void {
    const { speed, reverse } = conveyor.usable(actor.entries);
    const direction = reverse ? -1 : 1;
    machine.speed = direction * speed;
    this.running.set(actor.index, {
      machine,
      direction,
      movers: moversOf(this.stage, actor, machine.layout),
      shownTravel: 0,
    });
  }

  /** Cargo is shown between its last two steps, and so is what carries it. */
  update(): void {
    for (const running of this.running.values()) {
      const { travel, lastTravel, stretch } = running.machine;
      const shown = (travel - (1 - this.stage.clock.blend) * lastTravel) / stretch;
      if (shown !== running.shownTravel) for (const move of running.movers) move(shown);
      running.shownTravel = shown;
    }
  }

  tally(): Partial<Tally> {
    return { conveyors: this.running.size };
  }
}

export default defineFeature(
  defineSystem({ name: 'conveyor parts', after: ['physics'], create: checkParts }),
  defineSystem({ name: 'conveyors', provides: ['bodies'], after: ['physics'], component: conveyor, needs: { physics: physicsOf }, create: startConveyors }),
  COLLIDER_TESTS.of([(_, maker) => (conveyor.isOn(maker.entries) ? false : undefined)]),
);
