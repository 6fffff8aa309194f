import type PhysX from 'physx-js-webidl';
import { Quaternion, Vector3 } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import { limitsOf, type JointSettings, type Frame } from '../../model/components/joint';
import { tuneDrivenBodies } from './driven-bodies';
import { addressOf, type Engine } from './engine';
import { poseFrom } from './poses';
import type { Touches } from './touches';

/** The largest 32-bit float, nearly. */
const UNLIMITED = 3e38;
/** A stiffer drive overflows the solver's floats. */
const STRONGEST = 1e15;
/** In radians. PhysX measures a hinge within a half turn of side A's frame, and a limit near or beyond that never holds. */
const MAX_TWIST = 3;
/** How far such a hinge may turn before its frame follows. One step at PhysX's top spin adds 1.7. */
const MAX_LAG = 0.5;
const X = new Vector3(1, 0, 0);

/** In world axes. */
export interface Load {
  force: Vector3;
  torque: Vector3;
}

/** `maxforce` is an impulse here, as in threepp's files and scripts. */
export type JointOptions = Omit<JointSettings, 'body'> & {
  /** Of a hinge, with its whole turns, which its frames do not show. */
  startAngle?: number;
};

/** Nothing stands for the world. */
export type Side = PhysX.PxRigidActor | undefined;

const noLoad = (): Load => ({ force: new Vector3(), torque: new Vector3() });

/** A constraint between two bodies. Its coordinate is that of side B as side A sees it, along or about X. */
export class Joint {
  /** What it carried in the step that broke it. */
  breakLoad: Load | undefined;
  isReleased = false;
  readonly breakListeners: (() => void)[] = [];
  readonly type: JointOptions['type'];
  private readonly joint: PhysX.PxJoint;
  private readonly d6: PhysX.PxD6Joint | undefined;
  /** Of a hinge with limits beyond `MAX_TWIST`, whose frame on side A is turned by `angle` to follow side B. */
  private readonly winding: { angle: number; limits: [number, number]; frame: Frame } | undefined;
  private target = 0;

  /** @param frames Of each side, in the world. */
  constructor(
    private readonly engine: Engine,
    private readonly touches: Touches,
    readonly sides: readonly [Side, Side],
    frames: readonly [Frame, Frame],
    options: JointOptions,
  ) {
    const { px, physics } = engine;
    this.type = options.type;
    const [a, b] = sides.map((side) => side ?? null) as [PhysX.PxRigidActor, PhysX.PxRigidActor];
    const create = this.type === 'distance' ? 'DistanceJointCreate' : 'D6JointCreate';
    this.joint = px[create](physics, a, engine.pose(), b, engine.pose());
    const ends = [px.PxJointActorIndexEnum.eACTOR0, px.PxJointActorIndexEnum.eACTOR1];
    sides.forEach((side, i) => this.joint.setLocalPose(ends[i]!, this.frameIn(side, frames[i]!)));
    if (this.type === 'distance') this.tether(this.joint as PhysX.PxDistanceJoint, options);
    else this.shape((this.d6 = this.joint as PhysX.PxD6Joint), options, frames[0]);
    const limits = limitsOf(options);
    if (this.type === 'revolute' && options.limited && limits.some((limit) => Math.abs(limit) > MAX_TWIST)) {
      this.winding = { angle: 0, limits, frame: poseFrom(engine.floatsAt(this.frameIn(sides[0], frames[0]), 7)) };
      this.windTo(options.startAngle ?? 0);
    }

    const threshold = (load: number): number => (load > 0 ? Math.min(load, UNLIMITED) : UNLIMITED);
    this.joint.setBreakForce(threshold(options.breakforce), threshold(options.breaktorque));
    this.joint.setConstraintFlag(px.PxConstraintFlagEnum.eCOLLISION_ENABLED, options.collide);
    this.joint.setConstraintFlag(px.PxConstraintFlagEnum.eVISUALIZATION, true);
    touches.onBreak(this.joint, () => {
      this.breakLoad = this.load();
      for (const listener of this.breakListeners) listener();
    });
    this.wake();
  }

  /** Radians of twist, or meters for a slider and a tether. */
  position(): number {
    if (this.type === 'fixed') return 0;
    if (this.type === 'distance') return this.joint.getRelativeTransform().p.magnitude();
    if (this.type === 'prismatic') return this.joint.getRelativeTransform().p.x;
    return this.winding ? this.winding.angle + this.twist() : this.d6!.getTwistAngle();
  }

  /** Call it before each step. */
  countTurns(): void {
    if (this.winding && !this.isReleased && Math.abs(this.twist()) > MAX_LAG) this.windTo(this.position());
  }

  velocity(): number {
    const { joint, type } = this;
    if (type === 'fixed') return 0;
    if (type === 'prismatic') return joint.getRelativeLinearVelocity().x;
    if (type !== 'distance') return joint.getRelativeAngularVelocity().x;
    const along = new Vector3().copy(joint.getRelativeTransform().p).normalize();
    return along.dot(joint.getRelativeLinearVelocity());
  }

  /** What it carried in the last step. PhysX would go on reporting the breaking load for ever. */
  load(): Load {
    if (this.breakLoad || this.isReleased) return noLoad();
    const [force, torque] = [this.engine.vector(X), this.engine.pose().p];
    this.joint.getConstraint().getForce(force, torque);
    return { force: new Vector3().copy(force), torque: new Vector3().copy(torque) };
  }

  /** It acts through the stiffness, and only on a hinge or a slider. */
  setTarget(target: number): void {
    const { engine, d6, type, winding } = this;
    this.target = target;
    const angle = winding ? clamp(target - winding.angle, MAX_LAG - MAX_TWIST, MAX_TWIST - MAX_LAG) : target;
    if (type === 'revolute') d6!.setDrivePosition(engine.pose(undefined, new Quaternion().setFromAxisAngle(X, angle)));
    if (type === 'prismatic') d6!.setDrivePosition(engine.pose(X.clone().multiplyScalar(clamp(target, -1e7, 1e7))));
  }

  /** It acts through the damping. */
  setVelocity(velocity: number): void {
    const { engine, d6, type } = this;
    const [rate, still] = [engine.vector({ x: clamp(velocity, -1e7, 1e7), y: 0, z: 0 }), engine.pose().p];
    if (type === 'revolute') d6!.setDriveVelocity(still, rate);
    if (type === 'prismatic') d6!.setDriveVelocity(rate, still);
    if (velocity) this.wake();
  }

  joins(rigid: PhysX.PxRigidActor): boolean {
    return this.sides.some((side) => side && addressOf(side) === addressOf(rigid));
  }

  release(): void {
    if (this.isReleased) return;
    this.isReleased = true;
    this.touches.onBreak(this.joint);
    this.joint.release();
    this.wake();
  }

  /** Within a half turn. */
  private twist(): number {
    const angle = this.d6!.getTwistAngle();
    return angle - 2 * Math.PI * Math.round(angle / (2 * Math.PI));
  }

  private windTo(angle: number): void {
    const { engine } = this;
    const { limits, frame } = Object.assign(this.winding!, { angle });
    const turned = new Quaternion().setFromAxisAngle(X, angle).premultiply(frame.quaternion);
    this.joint.setLocalPose(engine.px.PxJointActorIndexEnum.eACTOR0, engine.pose(frame.position, turned));
    const lower = clamp(limits[0] - angle, -MAX_TWIST, MAX_TWIST - MAX_LAG);
    const upper = clamp(limits[1] - angle, MAX_LAG - MAX_TWIST, MAX_TWIST);
    engine.lend(new engine.px.PxJointAngularLimitPair(lower, upper), (limit) => this.d6!.setTwistLimit(limit));
    this.setTarget(this.target);
  }

  private wake(): void {
    for (const side of this.sides) if (side) this.engine.wake(side);
  }

  private frameIn(side: Side, { position, quaternion }: Frame): PhysX.PxTransform {
    if (!side) return this.engine.pose(position, quaternion);
    const pose = poseFrom(this.engine.poseOf(side));
    const back = pose.quaternion.invert();
    const offset = position.clone().sub(pose.position).applyQuaternion(back);
    return this.engine.pose(offset, back.multiply(quaternion).normalize());
  }

  private tether(joint: PhysX.PxDistanceJoint, options: JointOptions): void {
    const flag = this.engine.px.PxDistanceJointFlagEnum;
    const [least, most] = limitsOf(options);
    joint.setMinDistance(least);
    joint.setMaxDistance(most);
    joint.setDistanceJointFlag(flag.eMIN_DISTANCE_ENABLED, least > 0);
    joint.setDistanceJointFlag(flag.eMAX_DISTANCE_ENABLED, true);
    joint.setDistanceJointFlag(flag.eSPRING_ENABLED, options.stiffness > 0 || options.damping > 0);
    joint.setStiffness(clamp(options.stiffness, 0, STRONGEST));
    joint.setDamping(clamp(options.damping, 0, STRONGEST));
  }

  /** A new D6 joint has every axis locked. */
  private shape(joint: PhysX.PxD6Joint, options: JointOptions, frame: Frame): void {
    if (options.type === 'fixed') return;
    const { engine } = this;
    const { px } = engine;
    const { PxD6AxisEnum: axis, PxD6DriveEnum: drives, PxD6MotionEnum: motions } = px;
    const motion = options.limited ? motions.eLIMITED : motions.eFREE;
    const limits = limitsOf(options);
    if (options.type === 'revolute') {
      joint.setMotion(axis.eTWIST, motion);
      engine.lend(new px.PxJointAngularLimitPair(...limits), (limit) => joint.setTwistLimit(limit));
    } else if (options.type === 'prismatic') {
      joint.setMotion(axis.eX, motion);
      engine.lend(new px.PxSpring(0, 0), (hard) =>
        engine.lend(new px.PxJointLinearLimitPair(...limits, hard), (limit) => joint.setLinearLimit(axis.eX, limit)),
      );
    } else {
      joint.setMotion(axis.eTWIST, motions.eFREE);
      for (const swing of [axis.eSWING1, axis.eSWING2]) joint.setMotion(swing, motion);
      engine.lend(new px.PxJointLimitCone(...limits), (limit) => joint.setSwingLimit(limit));
    }

    const [stiffness, damping] = [clamp(options.stiffness, 0, STRONGEST), clamp(options.damping, 0, STRONGEST)];
    if (!stiffness && !damping) return;
    const driven = { revolute: drives.eTWIST, prismatic: drives.eX }[options.type as string] ?? drives.eSLERP;
    // As in threepp, the limit is an impulse for each step. PhysX applies it in each substep.
    const impulse = clamp(options.maxforce, 0, UNLIMITED) / engine.substeps.count;
    const drive = new px.PxD6JointDrive(stiffness, damping, impulse, false);
    engine.lend(drive, () => joint.setDrive(driven, drive));
    tuneDrivenBodies(engine, this.sides, frame, { stiffness, damping, slides: options.type === 'prismatic' });
    this.setTarget(options.target);
    this.setVelocity(options.velocity);
  }
}
