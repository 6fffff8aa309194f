import { Quaternion, Vector3 } from 'three';
import { getOrInsert } from '../../collections';
import type { PlayContext } from '../context/play-context';
import { defineHostFunctions } from '../context/requests';
import type { Body } from '../physics/body';
import type { PhysicsWorld } from '../physics/physics-world';
import { BODY, type SharedMemory } from './shared-memory';

const [force, torque] = [new Vector3(), new Vector3()];

/** Shows scripts the state of the bodies they hold, and hands their forces to PhysX. */
export class BodyBridge {
  /** A body's index here is its slot in shared memory. */
  private readonly held: (Body | undefined)[] = [];
  private readonly freeSlots: number[] = [];
  private readonly slots = new Map<Body, number>();

  constructor(
    private readonly play: PlayContext,
    private readonly physics: PhysicsWorld | undefined,
    private readonly memory: SharedMemory,
  ) {
    physics?.onRemove.push((body) => {
      const slot = this.slots.get(body);
      if (slot === undefined) return;
      this.slots.delete(body);
      this.held[slot] = undefined;
      this.freeSlots.push(slot);
      memory.views.bodies.fill(0, slot * BODY.size, (slot + 1) * BODY.size);
    });
  }

  /** What Python calls. It has checked that the body is of a kind that allows the call. */
  readonly hostFunctions = defineHostFunctions({
    hold_body: (node: number): string => {
      const body = this.physics?.bodyOf(this.play.at(node));
      if (!body) return '';
      const slot = getOrInsert(this.slots, body, () => this.freeSlots.pop() ?? this.held.length);
      this.held[slot] = body;
      this.send(body, slot);
      return JSON.stringify([slot, body.actor.index, body.kind]);
    },
    drive_body: (slot: number, action: string, x: number, y: number, z: number): void => {
      const body = this.held[slot]!;
      body.drive(action, { x, y, z });
      this.send(body, slot);
    },
    /** Takes the position, then the quaternion. */
    target_body: (slot: number, ...pose: number[]): void =>
      this.held[slot]!.moveTo(new Vector3().fromArray(pose), new Quaternion().fromArray(pose, 3)),
  });

  sendStates(): void {
    this.held.forEach((body, slot) => body?.dynamic && this.send(body, slot));
  }

  receiveForces(): void {
    const { bodies } = this.memory.views;
    this.held.forEach((body, slot) => {
      const at = slot * BODY.size;
      if (!bodies[at + BODY.pushed]) return;
      force.fromArray(bodies, at + BODY.force);
      this.physics!.engine.substeps.push(body!.dynamic!, force, torque.fromArray(bodies, at + BODY.torque));
      bodies.fill(0, at + BODY.pushed, at + BODY.size);
    });
  }

  private send(body: Body, slot: number): void {
    const { bodies } = this.memory.views;
    const { engine } = this.physics!;
    const at = slot * BODY.size;
    bodies.set(body.pose(), at + BODY.quaternion);
    if (!body.dynamic) return;
    bodies.set(engine.floatsAt(body.dynamic.getLinearVelocity(), 3), at + BODY.velocity);
    bodies.set(engine.floatsAt(body.dynamic.getAngularVelocity(), 3), at + BODY.angularVelocity);
    bodies[at + BODY.mass] = body.dynamic.getMass();
    bodies[at + BODY.sleeping] = Number(body.dynamic.isSleeping());
  }
}
