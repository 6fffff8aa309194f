import { Vector3 } from 'three';
import { defineFeature } from '../../../core/facet';
import type { Component } from '../../../core/model/components/component';
import { contextOf, warningsOf } from '../../../core/model/components/context';
import type { NodeActor } from '../../../core/runtime/context/play-context';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import type { PlayStats } from '../../../core/runtime/context/protocol';
import { defineRequests } from '../../../core/runtime/context/requests';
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
import { moversOf } from './moving-parts';

declare module '../../../core/runtime/context/protocol' {
  interface PlayStats {
    /** Absent in a scene that has none. */
    conveyors?: number;
  }
}

function startConveyors(play: PlayContext, { physics }: { physics: PhysicsWorld }): System | undefined {
  const [system, cooker] = [new ConveyorSystem(play), new MeshCooker(physics.engine)];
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
    system.add(actor, machine);
  }
  return system;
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

interface Running {
  machine: Machine;
  /** 1 if it runs towards the last waypoint, and -1 in reverse. Scripts measure everything in that direction. */
  direction: number;
  movers: ReturnType<typeof moversOf>;
  shownTravel: number;
}

class ConveyorSystem implements System {
  private readonly running = new Map<number, Running>();

  constructor(private readonly play: PlayContext) {}

  readonly requests = defineRequests({
    conveyor_of: (node: number): number | undefined => {
      let actor = this.play.at(node);
      while (actor && !this.running.has(actor.index)) actor = this.play.parentOf(actor);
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
  });

  add(actor: Actor, machine: Machine): void {
    const { speed, reverse } = conveyor.usable(actor.entries);
    const direction = reverse ? -1 : 1;
    machine.speed = direction * speed;
    this.running.set(actor.index, {
      machine,
      direction,
      movers: moversOf(this.play, actor, machine.layout),
      shownTravel: 0,
    });
  }

  /** Cargo is shown between its last two steps, and so is what carries it. */
  update(): void {
    for (const running of this.running.values()) {
      const { travel, lastTravel, stretch } = running.machine;
      const shown = (travel - (1 - this.play.clock.fraction) * lastTravel) / stretch;
      if (shown !== running.shownTravel) for (const move of running.movers) move(shown);
      running.shownTravel = shown;
    }
  }

  stats(): Partial<PlayStats> {
    return { conveyors: this.running.size };
  }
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
