import type PhysX from 'physx-js-webidl';
import { Matrix4, Quaternion, Vector3, type QuaternionLike, type Vector3Like } from 'three';
import { decompose } from '../../formats/transform';
import { worldMatrixOf, type Actor, type Stage } from '../stage';
import type { Engine } from './engine';

export type BodyKind = 'static' | 'dynamic' | 'kinematic';

const [LIGHTEST, HEAVIEST] = [0.001, 1e15];
const IDENTITY = new Matrix4();
const ONE = new Vector3(1, 1, 1);
const [position, quaternion, matrix] = [new Vector3(), new Quaternion(), new Matrix4()];

/** A PhysX actor, and the node that it moves or follows. */
export class Body {
  readonly rigid: PhysX.PxRigidActor;
  /** Absent for a static body. */
  readonly dynamic: PhysX.PxRigidDynamic | undefined;
  /** The node's world matrix with the body's pose taken out, which leaves its scale. */
  readonly ownMatrix: Matrix4;
  /** The node's world matrix when body and node last agreed. */
  private readonly agreed = new Matrix4();
  private readonly lastPose = new Float32Array(7);
  private shownRevision: number;
  private hasTarget = false;

  constructor(
    private readonly engine: Engine,
    private readonly stage: Stage,
    readonly actor: Actor,
    readonly kind: BodyKind,
  ) {
    const { px, physics } = engine;
    const pose = this.poseOf(worldMatrixOf(actor.object, this.agreed));
    this.ownMatrix = new Matrix4().compose(position, quaternion, ONE).invert().multiply(this.agreed);
    this.dynamic = kind === 'static' ? undefined : physics.createRigidDynamic(pose);
    this.rigid = this.dynamic ?? physics.createRigidStatic(pose);
    if (kind === 'kinematic') this.dynamic!.setRigidBodyFlag(px.PxRigidBodyFlagEnum.eKINEMATIC, true);
    if (this.dynamic && this.hasPlainParent()) actor.object.scale.fromArray(decompose(this.agreed.elements).scale);
    this.lastPose.set(this.pose());
    this.shownRevision = actor.revision;
  }

  /** The quaternion, then the position. Valid until the next call into PhysX. */
  pose(): Float32Array {
    return this.engine.floatsAt(this.rigid.getGlobalPose(), 7);
  }

  /** The inertia follows from the shapes. */
  setMass(kilograms: number): void {
    const mass = Math.min(Math.max(kilograms, LIGHTEST), HEAVIEST);
    if (this.kind === 'kinematic') return this.dynamic!.setMass(mass);
    this.engine.staticsOf(this.engine.px.PxRigidBodyExt).setMassAndUpdateInertia(this.dynamic!, mass);
  }

  moveTo(target: Vector3Like, rotation: QuaternionLike): void {
    this.dynamic!.setKinematicTarget(this.engine.pose(target, rotation));
    this.hasTarget = true;
  }

  /** A kinematic body goes wherever a script has put its node. */
  followNode(): void {
    if (this.hasTarget || worldMatrixOf(this.actor.object, matrix).equals(this.agreed)) return;
    this.dynamic!.setKinematicTarget(this.poseOf(this.agreed.copy(matrix)));
  }

  /** Puts the node where the last step left the body. */
  moveNode(): void {
    const { actor, lastPose } = this;
    const { object } = actor;
    const isDriven = this.kind === 'dynamic' || this.hasTarget;
    this.hasTarget = false;
    const pose = isDriven ? this.pose() : lastPose;
    const hasPlainParent = this.hasPlainParent();
    const isInPlace =
      hasPlainParent && actor.revision === this.shownRevision && pose.every((number, i) => number === lastPose[i]);
    if (!isDriven || isInPlace) {
      actor.previous = undefined;
      return;
    }
    lastPose.set(pose);
    actor.previous ??= { position: new Vector3(), quaternion: new Quaternion() };
    actor.previous.position.copy(object.position);
    actor.previous.quaternion.copy(object.quaternion);
    object.quaternion.fromArray(lastPose);
    object.position.fromArray(lastPose, 4);
    if (hasPlainParent) object.updateMatrix();
    else {
      object.matrix.compose(object.position, object.quaternion, ONE).multiply(this.ownMatrix);
      const local = decompose(object.matrix.premultiply(worldMatrixOf(object.parent!, matrix).invert()).elements);
      object.position.fromArray(local.position);
      object.quaternion.fromArray(local.quaternion);
      object.scale.fromArray(local.scale);
    }
    if (this.kind === 'kinematic') worldMatrixOf(object, this.agreed);
    this.stage.markMoved(actor);
    this.shownRevision = actor.revision;
  }

  private hasPlainParent(): boolean {
    return worldMatrixOf(this.actor.object.parent!, matrix).equals(IDENTITY);
  }

  private poseOf(world: Matrix4): PhysX.PxTransform {
    const pose = decompose(world.elements);
    return this.engine.pose(position.fromArray(pose.position), quaternion.fromArray(pose.quaternion));
  }
}
