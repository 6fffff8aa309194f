// A run's bodies, rays and contacts, in the space of the user's scene.
import { Quaternion, Vector3, type Object3D, type Vector3Like } from 'three';
import type { Handle } from '../../core/document/record-tree';
import { UserError } from '../../core/errors';
import type { Node } from '../../core/model/nodes/format';
import type { Actor, PlayContext } from '../../core/runtime/context/play-context';
import type { Body } from '../../core/runtime/physics/body';
import { startedPhysics, type PhysicsWorld } from '../../core/runtime/physics/physics-world';
import { raycast } from '../../core/runtime/physics/raycast';
import type { Solid } from '../../core/runtime/physics/solids';
import type { Touch } from '../../core/runtime/physics/touches';
import type { Events } from '../events';
import type * as Api from '../types';

export interface PhysicsHost {
  root: Object3D;
  events: Events;
  /** The user's object for an actor. */
  objectOf(actor: Actor): Object3D | undefined;
  nodeFor(object: Object3D): Node;
  /** Gives the simulation what the user has moved: one node, or else all once a step. It throws once the run has stopped. */
  catchUp(node?: Handle): void;
}

export class LevelPhysics {
  private world: PhysicsWorld | undefined;
  private readonly reporting = new WeakSet<Solid>();
  /** Emitted once the frame is shown, so that a listener finds the objects where they touched. */
  readonly queued: (() => void)[] = [];

  constructor(
    private readonly play: PlayContext,
    private readonly host: PhysicsHost,
  ) {}

  /** Call it before each step, since a script may start physics or add a body at any time. */
  listen(): void {
    const world = startedPhysics(this.play);
    if (!world) return;
    if (!this.world) {
      this.world = world;
      world.touches.triggers.pairListeners.push((address, touch) => this.queue('trigger', address, touch));
      world.touches.contacts.pairListeners.push((address, touch) => this.queue('collision', address, touch));
    }
    // Reports cost time in a pile of bodies, so PhysX makes them only for a listener.
    if (!this.host.events.isHeard('collisionenter', 'collisionexit')) return;
    for (const solid of world.solids.all()) {
      if (!this.reporting.has(solid)) world.touches.reportContacts(solid.rigid);
      this.reporting.add(solid);
    }
  }

  bodyOf(node: Node): Api.Body | undefined {
    const body = startedPhysics(this.play)?.bodyOf(this.play.actorOfNode(node));
    return body && this.handleFor(body);
  }

  raycast(origin: Vector3Like, direction: Vector3Like, options: Api.RaycastOptions): Api.RayHit | undefined {
    const { maxDistance = Infinity, ignore = [], triggers = false } = options;
    const [{ host, play }, world] = [this, startedPhysics(this.play)];
    const [start, along] = [finite('origin', origin), finite('direction', direction).normalize()];
    if (!along.lengthSq()) throw new UserError('A ray needs a direction, and this one has length 0.');
    if (!world) return undefined;
    host.catchUp();
    const from = host.root.worldToLocal(start.clone());
    const step = host.root.worldToLocal(start.clone().add(along)).sub(from);
    const reach = maxDistance * step.length();
    const ignored = ignore.flatMap((object) => world.solids.allOf(play.actorOfNode(host.nodeFor(object))));
    const rigids = ignored.map(({ rigid }) => rigid);
    for (step.normalize(); ;) {
      const hit = raycast(world.engine, from, step, reach, rigids);
      const solid = hit && world.solids.at(hit.actor);
      if (!solid) return undefined;
      const object = (triggers || !world.solids.isTrigger(solid.rigid)) && host.objectOf(solid.owner);
      if (object) {
        const point = host.root.localToWorld(new Vector3().copy(hit.point));
        return { object, point, normal: this.toWorld(hit.normal), distance: point.distanceTo(start) };
      }
      rigids.push(solid.rigid);
    }
  }

  private queue(kind: 'trigger' | 'collision', address: number, touch: Touch): void {
    const { events, root } = this.host;
    const { phase, point, normal, impulse } = touch;
    if (phase === 'stay' || !events.isHeard(`${kind}${phase}`)) return;
    const owners = [address, touch.other].map((each) => this.world!.solids.at(each)?.owner);
    this.queued.push(() => {
      const [object, other] = owners.map((owner) => owner && this.host.objectOf(owner));
      if (!object || !other) return;
      if (kind === 'trigger') events.emit(`trigger${phase}`, { trigger: object, other });
      else if (phase === 'exit') events.emit('collisionexit', { object, other });
      else {
        const vectors = { normal: this.toWorld(normal), impulse: this.toWorld(impulse) };
        events.emit('collisionenter', { object, other, point: root.localToWorld(point.clone()), ...vectors });
      }
    });
  }

  private get rotation(): Quaternion {
    return this.host.root.getWorldQuaternion(new Quaternion());
  }

  private toWorld(vector: Vector3Like): Vector3 {
    return new Vector3().copy(vector).applyQuaternion(this.rotation);
  }

  private handleFor(body: Body): Api.Body {
    const { host } = this;
    const catchUp = (): void => host.catchUp(body.actor.node?.handle);
    const pose = (): Float32Array => (catchUp(), body.pose());
    const read = (name: 'getLinearVelocity' | 'getAngularVelocity') => (): Vector3 => {
      catchUp();
      return this.toWorld(body.dynamic?.[name]() ?? new Vector3());
    };
    const drive = (action: string, method: string) => (vector: Vector3Like) => {
      catchUp();
      if (body.kind !== 'dynamic')
        throw new UserError(`${method} needs a dynamic body, and "${body.actor.label}" is ${body.kind}.`);
      body.drive(action, finite(method, vector).applyQuaternion(this.rotation.invert()));
    };
    return {
      object: host.objectOf(body.actor)!,
      get type() {
        return body.kind;
      },
      get mass() {
        return body.dynamic?.getMass() ?? 0;
      },
      getPosition: () => host.root.localToWorld(new Vector3().fromArray(pose(), 4)),
      getQuaternion: () => new Quaternion().fromArray(pose()).premultiply(this.rotation),
      getVelocity: read('getLinearVelocity'),
      setVelocity: drive('velocity', 'setVelocity'),
      getAngularVelocity: read('getAngularVelocity'),
      setAngularVelocity: drive('angular_velocity', 'setAngularVelocity'),
      applyForce: drive('force', 'applyForce'),
      applyImpulse: drive('impulse', 'applyImpulse'),
      applyTorqueImpulse: drive('torque_impulse', 'applyTorqueImpulse'),
    };
  }
}

/** A NaN would spread to every body that this one touches. */
function finite(name: string, given: Vector3Like): Vector3 {
  const vector = new Vector3(given?.x ?? NaN, given?.y ?? NaN, given?.z ?? NaN);
  if (vector.toArray().every(Number.isFinite)) return vector;
  throw new UserError(`${name} takes a Vector3 of finite numbers, not ${JSON.stringify(given)}.`);
}
