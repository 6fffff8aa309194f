import type PhysX from 'physx-js-webidl';
import type { Object3D } from 'three';
import type { Frame } from '../../model/components/joint';
import { COMPONENTS } from '../../model/components/registry';
import type { Actor, PlayContext } from '../context/play-context';
import type { PlayStats } from '../context/protocol';
import { Resource } from '../context/resources';
import type { System } from '../context/system';
import { BodyMaker } from './authored-bodies';
import { isPlainParent, type Body } from './body';
import { DebugLines } from './debug-lines';
import { addressOf, Engine, loadPhysX, type PhysXCode } from './engine';
import { Joint, type JointOptions } from './joint';
import { Solids } from './solids';
import { Touches } from './touches';
import { UnwatchedBodies } from './unwatched-bodies';

const WORLD = new Resource<PhysicsWorld>();

/** The run's one physics world, with the document's bodies in it. The first system to ask loads PhysX. */
export async function physicsOf(play: PlayContext): Promise<PhysicsWorld> {
  if (!startedPhysics(play)) await startPhysics(play, await loadPhysX(play.services)).addAuthoredBodies();
  return startedPhysics(play)!;
}

/** Creates an empty world synchronously, so that a script can get one in the middle of a call. */
export const startPhysics = (play: PlayContext, code: PhysXCode): PhysicsWorld =>
  play.resources.set(WORLD, new PhysicsWorld(Engine.create(code, substepsFor(play)), play));

/** Steps the world from when a system or a script starts it, in a scene without the Physics component. */
export const physicsOnDemand = (play: PlayContext): System => ({
  step: () => startedPhysics(play)?.step(),
  update: () => startedPhysics(play)?.update(),
  stats: () => startedPhysics(play)?.stats() ?? {},
});

function substepsFor({ actors }: PlayContext): number {
  const finer = COMPONENTS.all.filter((each) => each.substeps && actors.some(({ entries }) => each.isOn(entries)));
  return Math.max(1, ...finer.map(({ substeps }) => substeps!));
}

/** The physics world, if anything has started it. */
export const startedPhysics = (play: PlayContext): PhysicsWorld | undefined => play.resources.get(WORLD);

export class PhysicsWorld implements System {
  /** The document's bodies. Parents come first, so that a body inside another is placed after it. */
  readonly bodies: Body[] = [];
  /** How many of the document's bodies other systems have made, for the stats. */
  otherBodies = 0;
  readonly solids: Solids;
  readonly touches: Touches;
  /** Called in each step, after the scripts' `fixed_update` and just before PhysX simulates. */
  readonly beforeSimulate: (() => void)[] = [];
  /** Called in each step, after bodies have moved their nodes and before touches are delivered. */
  readonly afterMoving: (() => void)[] = [];
  /** Called in each step, once nodes have moved and touches have been delivered. `clock.steps` has yet to count it. */
  readonly afterSimulate: (() => void)[] = [];
  /** Called with each body that is taken out of the world. */
  readonly onRemove: ((body: Body) => void)[] = [];
  /** Makes the bodies of Physics components. */
  readonly maker: BodyMaker;
  private readonly byActor = new Map<Actor, Body>();
  private readonly joints = new Map<Joint | Actor, Joint>();
  private moving: Body[] = [];
  private unwatched: UnwatchedBodies | undefined;
  /** Caches the bodies of `moving` that are not in `unwatched`. */
  private watched: Body[] | undefined;
  private readonly removed: Body[] = [];
  private readonly debugLines: DebugLines;

  constructor(
    readonly engine: Engine,
    private readonly play: PlayContext,
  ) {
    this.solids = new Solids(engine, play);
    this.touches = new Touches(engine);
    this.debugLines = new DebugLines(engine);
    this.maker = new BodyMaker(this, play);
  }

  async addAuthoredBodies(): Promise<void> {
    await this.maker.addAll();
    this.unwatched = new UnwatchedBodies(this.engine, this.bodies, () => (this.watched = undefined));
    this.play.poseSource = this.unwatched;
  }

  /** The Physics body of this node or of the nearest one above it. */
  bodyOf(actor: Actor | undefined): Body | undefined {
    return actor && (this.byActor.get(actor) ?? this.bodyOf(this.play.parentOf(actor)));
  }

  /** The joint that the document has on this very node. */
  jointOf(actor: Actor): Joint | undefined {
    return this.joints.get(actor);
  }

  isJointed(rigid: PhysX.PxRigidActor): boolean {
    for (const joint of this.joints.values())
      if (!joint.isReleased && !joint.breakLoad && joint.joins(rigid)) return true;
    return false;
  }

  /** Puts a body with its shapes into the world. From then on it moves its node. */
  addBody(body: Body, { isAuthored = false, owner = body.actor } = {}): void {
    this.engine.scene.addActor(body.rigid);
    this.solids.add(body.rigid, body.actor, owner);
    if (body.dynamic) this.moving.push(body);
    this.watched = undefined;
    if (!isAuthored) return;
    this.bodies.push(body);
    this.byActor.set(body.actor, body);
  }

  /** Removes a body that a script added or spawned, and releases its joints. */
  removeBody(body: Body): void {
    for (const [key, joint] of this.joints) {
      if (joint.joins(body.rigid)) joint.release();
      if (joint.isReleased) this.joints.delete(key);
    }
    this.engine.scene.removeActor(body.rigid);
    this.solids.remove(this.solids.at(addressOf(body.rigid))!);
    this.moving = this.moving.filter((each) => each !== body);
    this.watched = body.actor.previous = undefined;
    this.removed.push(body);
    if (this.byActor.get(body.actor) === body && this.byActor.delete(body.actor))
      this.bodies.splice(this.bodies.lastIndexOf(body), 1);
    for (const hook of this.onRemove) hook(body);
  }

  addJoint(sides: Joint['sides'], frames: readonly [Frame, Frame], options: JointOptions, actor?: Actor): Joint {
    const joint = new Joint(this.engine, this.touches, sides, frames, options);
    this.joints.set(actor ?? joint, joint);
    joint.breakListeners.push(() => {
      const [force, torque] = [joint.breakLoad!.force, joint.breakLoad!.torque].map((load) => load.length().toFixed(1));
      const text = `${actor ? `The joint "${actor.label}"` : "A script's joint"} broke at ${force} N and ${torque} N·m.`;
      this.play.services.output.log({ level: 'info', text, node: actor?.node?.handle });
    });
    return joint;
  }

  releaseJoint(joint: Joint): void {
    joint.release();
    this.joints.delete(joint);
  }

  step(): void {
    const { engine, play } = this;
    for (const body of this.watchedBodies()) if (body.kind === 'kinematic') body.followNode();
    for (const joint of this.joints.values()) joint.countTurns();
    for (const hook of this.beforeSimulate) hook();
    this.debugLines.setOn(play.showsPhysics);
    engine.substeps.step();
    this.moveNodes();
    for (const hook of this.afterMoving) hook();
    this.touches.deliver();
    // Released only now, because this step reported their lost touches, and a new actor could have reused the address.
    for (const { rigid } of this.removed.splice(0)) {
      this.touches.forget(rigid);
      rigid.release();
    }
    for (const hook of this.afterSimulate) hook();
  }

  update(): void {
    this.play.physicsLines = this.debugLines.lines();
  }

  stats(): Partial<PlayStats> {
    return { bodies: this.bodies.length + this.otherBodies };
  }

  private watchedBodies(): Body[] {
    return (this.watched ??= this.moving.filter((body) => !this.unwatched?.has(body)));
  }

  private moveNodes(): void {
    this.unwatched?.readPoses();
    let [parent, isPlain]: [Object3D | null, boolean] = [null, true];
    for (const body of this.watchedBodies()) {
      if (body.actor.object.parent !== parent) isPlain = isPlainParent((parent = body.actor.object.parent));
      body.moveNode(isPlain);
    }
  }
}
