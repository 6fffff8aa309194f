import type PhysX from 'physx-js-webidl';
import { Matrix4, Quaternion, Vector3, type Object3D, type QuaternionLike, type Vector3Like } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import type { BodyKind } from '../../model/components/physics';
import { decompose } from '../../model/nodes/transform';
import { worldMatrixOf, type Actor, type PlayContext } from '../context/play-context';
import { addressOf, type Engine } from './engine';
import { REACH } from './parts';
import { ONE, poseFrom, rigidMatrixOf } from './poses';

/** In kg. */
const [MIN_MASS, MAX_MASS] = [0.001, 1e15];
const IDENTITY = new Matrix4();
const [position, quaternion, matrix] = [new Vector3(), new Quaternion(), new Matrix4()];

export const isInReach = (x: number, y: number, z: number): boolean =>
  Math.abs(x) + Math.abs(y) + Math.abs(z) < 3 * REACH;

/** Whether the parent's world matrix is the identity, so that its children's local poses are world poses. */
export function isPlainParent(parent: Object3D | null): boolean {
  return !parent || worldMatrixOf(parent, matrix).equals(IDENTITY);
}

/** A PhysX actor, and the node that it moves or follows. */
export class Body {
  readonly rigid: PhysX.PxRigidActor;
  /** Absent for a static body. */
  readonly dynamic: PhysX.PxRigidDynamic | undefined;
  /** The node's world matrix with the body's pose taken out, which leaves its scale. */
  readonly ownMatrix: Matrix4;
  /** The node's world matrix when it was last in sync with the body. */
  private readonly syncedWorld = new Matrix4();
  private readonly address: number;
  private readonly lastPose: number[];
  private readonly previous = { position: new Vector3(), quaternion: new Quaternion() };
  private shownRevision: number;
  private hasTarget = false;
  private hasWarned = false;

  /** @param existing A PhysX body to use in place of a new one. Its pose may differ from the node's. */
  constructor(
    private readonly engine: Engine,
    private readonly play: PlayContext,
    readonly actor: Actor,
    public kind: BodyKind,
    private readonly existing?: PhysX.PxRigidDynamic,
  ) {
    const { physics } = engine;
    const { object } = actor;
    const pose = this.poseOf(worldMatrixOf(object, this.syncedWorld));
    const start = existing ? poseFrom(engine.poseOf(existing)) : { position, quaternion };
    this.ownMatrix = rigidMatrixOf(start).invert().multiply(this.syncedWorld);
    this.dynamic = kind === 'static' ? undefined : (existing ?? physics.createRigidDynamic(pose));
    this.rigid = this.dynamic ?? physics.createRigidStatic(pose);
    this.address = addressOf(this.rigid);
    if (kind === 'kinematic') this.setKinematic(true);
    if (this.dynamic && isPlainParent(object.parent))
      object.scale.fromArray(decompose(this.syncedWorld.elements).scale);
    // Nothing in Play reads `rotation`, and keeping it current would cost more than all the rest of a pose.
    Object.assign(object.quaternion, { _onChangeCallback() {} });
    this.lastPose = [...this.pose()];
    this.shownRevision = actor.revision;
  }

  /** The quaternion, then the position. Valid until the next call into PhysX. */
  pose(): Float32Array {
    return this.engine.poseOf(this.rigid);
  }

  /** PhysX computes the inertia from the shapes. */
  setMass(kilograms: number): void {
    const mass = clamp(kilograms, MIN_MASS, MAX_MASS);
    if (this.kind === 'kinematic') return this.dynamic!.setMass(mass);
    this.engine.setMass(this.dynamic!, mass);
  }

  /** In kg/m³. */
  setDensity(density: number): void {
    this.engine.staticsOf(this.engine.px.PxRigidBodyExt).updateMassAndInertia(this.dynamic!, density);
    this.setMass(this.dynamic!.getMass());
  }

  /** Applies a script's action, which Python has checked against the body's kind. A scalar argument is in `x`. */
  drive(action: string, value: Vector3Like): void {
    const { engine } = this;
    const [rigid, vector, impulse] = [this.dynamic!, engine.vector(value), engine.px.PxForceModeEnum.eIMPULSE];
    if (action === 'velocity') rigid.setLinearVelocity(vector);
    else if (action === 'angular_velocity') rigid.setAngularVelocity(vector);
    else if (action === 'force') engine.substeps.push(rigid, value);
    else if (action === 'impulse') rigid.addForce(vector, impulse);
    else if (action === 'torque_impulse') rigid.addTorque(vector, impulse);
    else if (action === 'linear_damping') rigid.setLinearDamping(value.x);
    else if (action === 'angular_damping') rigid.setAngularDamping(value.x);
    else if (action === 'mass') this.setMass(value.x);
    else if (action === 'kinematic') this.setKinematic(Boolean(value.x));
    else engine.wake(rigid);
  }

  private setKinematic(isKinematic: boolean): void {
    this.dynamic!.setRigidBodyFlag(this.engine.px.PxRigidBodyFlagEnum.eKINEMATIC, isKinematic);
    this.kind = isKinematic ? 'kinematic' : 'dynamic';
    worldMatrixOf(this.actor.object, this.syncedWorld);
    if (!isKinematic) this.engine.wake(this.rigid);
  }

  /** Moves a kinematic body to the target during the next step, pushing what is in the way. */
  moveTo(target: Vector3Like, rotation: QuaternionLike): void {
    if (!isInReach(target.x, target.y, target.z)) return this.warnOutOfReach();
    this.engine.substeps.sweep(this.dynamic!, this.engine.pose(target, rotation));
    this.hasTarget = true;
  }

  /** Moves the body and its node at once, without collisions. */
  teleport(target: Vector3Like, rotation: QuaternionLike): void {
    if (!isInReach(target.x, target.y, target.z)) return this.warnOutOfReach();
    this.rigid.setGlobalPose(this.engine.pose(target, rotation));
    this.hasTarget = true;
    this.moveNode(isPlainParent(this.actor.object.parent));
    this.actor.previous = undefined;
  }

  /** A kinematic body goes wherever a script has put its node. */
  followNode(): void {
    if (this.hasTarget || worldMatrixOf(this.actor.object, matrix).equals(this.syncedWorld)) return;
    const pose = this.poseOf(this.syncedWorld.copy(matrix));
    if (isInReach(position.x, position.y, position.z)) this.engine.substeps.sweep(this.dynamic!, pose);
    else this.warnOutOfReach();
  }

  /** Puts the node where the last step left the body. This runs for every body in every step. */
  moveNode(hasPlainParent: boolean): void {
    const { actor } = this;
    const isDriven = this.kind === 'dynamic' || this.hasTarget;
    this.hasTarget = false;
    if (isDriven && (this.readPose() || !hasPlainParent || actor.revision !== this.shownRevision))
      this.showPose(hasPlainParent);
    else actor.previous = undefined;
  }

  /** Replays the poses that `UnwatchedBodies` kept from the node. It calls nothing in PhysX. */
  catchUp(...poses: Float32Array[]): void {
    for (const pose of poses) {
      if (pose.every((number, i) => number === this.lastPose[i])) this.actor.previous = undefined;
      else {
        this.lastPose.splice(0, 7, ...pose);
        this.showPose(true);
      }
    }
  }

  private showPose(hasPlainParent: boolean): void {
    const { actor, previous, lastPose } = this;
    const { object } = actor;
    actor.previous = previous;
    previous.position.copy(object.position);
    previous.quaternion.copy(object.quaternion);
    object.quaternion.fromArray(lastPose);
    object.position.fromArray(lastPose, 4);
    if (hasPlainParent && !this.existing) object.matrix.compose(object.position, object.quaternion, object.scale);
    else {
      object.matrix.compose(object.position, object.quaternion, ONE).multiply(this.ownMatrix);
      const local = decompose(object.matrix.premultiply(worldMatrixOf(object.parent!, matrix).invert()).elements);
      object.position.fromArray(local.position);
      object.quaternion.fromArray(local.quaternion);
      object.scale.fromArray(local.scale);
    }
    if (this.kind === 'kinematic') worldMatrixOf(object, this.syncedWorld);
    this.play.markMoved(actor);
    this.shownRevision = actor.revision;
  }

  /** @returns Whether `lastPose` changed. */
  private readPose(): boolean {
    const { engine, lastPose } = this;
    const at = engine.poseIndexOf(this.address);
    const { floats } = engine;
    if (!isInReach(floats[at + 4]! + floats[at + 3]!, floats[at + 5]!, floats[at + 6]!)) return this.halt();
    let hasChanged = false;
    for (let i = 0; i < 7; i++) {
      if (lastPose[i] !== floats[at + i]) hasChanged = true;
      lastPose[i] = floats[at + i]!;
    }
    return hasChanged;
  }

  /** Stops the body at its last valid pose, since a NaN or huge one would spread to all that it touches. */
  private halt(): false {
    const { engine, dynamic, lastPose } = this;
    this.rigid.setGlobalPose(engine.pose(position.fromArray(lastPose, 4), quaternion.fromArray(lastPose)));
    if (this.kind === 'dynamic') {
      dynamic!.setActorFlag(engine.px.PxActorFlagEnum.eDISABLE_GRAVITY, true);
      dynamic!.putToSleep();
    }
    this.warnOutOfReach();
    return false;
  }

  private warnOutOfReach(): void {
    const { actor } = this;
    if (!this.hasWarned)
      this.play.warn(`"${actor.label}" was sent too far away to simulate, so its body stays where it was.`, actor);
    this.hasWarned = true;
  }

  private poseOf(world: Matrix4): PhysX.PxTransform {
    const pose = decompose(world.elements);
    return this.engine.pose(position.fromArray(pose.position), quaternion.fromArray(pose.quaternion));
  }
}
