import type PhysX from 'physx-js-webidl';
import { Vector3 } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import type { Actor } from '../../../core/runtime/context/play-context';
import type { Load } from '../../../core/runtime/physics/joint';
import type { ArticulationSettings } from '../model/components';
import type { RobotJoint } from '../model/table';
import type { LinkTree } from './link-tree';

/** A larger gain or force would overflow the solver's floats. */
const MAX_FORCE = 1e15;
const MAX_VALUE = 1e7;
/** PhysX needs the upper limit to be above the lower one. */
const MIN_RANGE = 1e-5;
/** Within this distance of a limit, the solver may be applying the limit's force. */
const NEAR_LIMIT = 1e-3;
/** In rad/s or m/s, for a joint with no limit of its own. PhysX's default is 100. */
const MAX_SPEED = 1e4;
/** Dry friction is a damper that gives way at a fixed force. It reaches that force at this speed. */
const CREEP_SPEED = 1e-6;

/**
 * One degree of freedom of a simulated robot, in radians or the robot's own meters.
 *
 * Its drive is stable PD control (Tan, Liu and Turk, 2011) and not PhysX's. PhysX iterates a drive beside the contacts,
 * each of which sees only a light shin or finger, so a loaded joint comes out many times too soft. Here the drive's
 * implicit part is the joint's armature, which the mass matrix holds, and a contact meets a stiff limb at once.
 */
export class ArticulatedJoint {
  readonly name: string;
  readonly axis: PhysX.PxArticulationAxisEnum;
  /** Converts the joint's values to PhysX's: 1 for a hinge, and the robot's scale for a slider. */
  readonly unit: number;
  target: number;
  /** It mimics another joint, or another mimics it. */
  isTied = false;
  private readonly gains = { stiffness: 0, damping: 0 };
  private setpoint: number;
  private targetVelocity = 0;
  private readonly maxEffort: number;
  private readonly maxSpeed: number;
  private ownInertia: number | undefined;
  /** What the drive applied in the last substep, with the speed at its start. */
  private applied = { force: 0, armature: 0, velocity: 0 };
  private readonly start: number;
  private readonly joint: PhysX.PxArticulationJointReducedCoordinate;

  /**
   * @param link The body that it moves.
   * @param scale The robot's.
   * @param isPassive It has no drive until a script gives it a target or gains.
   */
  constructor(
    private readonly tree: LinkTree,
    readonly rule: RobotJoint<Actor>,
    readonly link: PhysX.PxArticulationLink,
    settings: ArticulationSettings,
    scale: number,
    private isPassive = false,
  ) {
    const { engine } = tree;
    const { px } = engine;
    const { PxArticulationJointTypeEnum: types, PxArticulationMotionEnum: motions, PxArticulationAxisEnum: axes } = px;
    const isHinge = rule.type === 'revolute';
    const joint = (this.joint = link.getInboundJoint());
    const axis = (this.axis = isHinge ? axes.eTWIST : axes.eX);
    [this.name, this.unit] = [rule.name, isHinge ? 1 : scale];
    // The binding does not name eREVOLUTE_UNWRAPPED, with which a wheel's angle goes on counting.
    joint.setJointType(isHinge ? types.eREVOLUTE + 1 : types.ePRISMATIC);
    joint.setMotion(axis, rule.limit ? motions.eLIMITED : motions.eFREE);
    if (rule.limit) {
      const [low = 0, high = 0] = rule.limit.map((bound) => clamp(bound * this.unit, -MAX_VALUE, MAX_VALUE));
      engine.lend(new px.PxArticulationLimit(low, Math.max(high, low + MIN_RANGE)), (limit) =>
        joint.setLimitParams(axis, limit),
      );
    }
    joint.setMaxJointVelocity((this.maxSpeed = Math.min((rule.velocity ?? Infinity) * this.unit, MAX_SPEED)));
    // PhysX's own friction grows with the joint's whole load, and a URDF's is constant.
    joint.setFrictionCoefficient(0);
    if (rule.friction) {
      const [force, type] = [Math.min(rule.friction, MAX_FORCE), px.PxArticulationDriveTypeEnum.eFORCE];
      engine.lend(new px.PxArticulationDrive(0, force / CREEP_SPEED, force, type), (brake) =>
        joint.setDriveParams(axis, brake),
      );
    }
    this.maxEffort = clamp(Math.min(settings.maxforce, rule.effort ?? Infinity), 0, MAX_FORCE);
    this.storeGains(settings.stiffness, settings.damping);
    this.target = this.setpoint = this.start = rule.value;
    joint.setJointPosition(axis, rule.value * this.unit);
  }

  position(): number {
    return this.joint.getJointPosition(this.axis) / this.unit;
  }

  velocity(): number {
    return this.joint.getJointVelocity(this.axis) / this.unit;
  }

  /** What the parent exerted on the child in the last substep, in the joint's child frame, whose X is the axis. */
  load(): Load {
    const wrench = this.tree.wrenchOn(this.link);
    const load = { force: new Vector3().fromArray(wrench), torque: new Vector3().fromArray(wrench, 4) };
    load[this.rule.type === 'revolute' ? 'torque' : 'force'].x = this.effort();
    return load;
  }

  /**
   * The part of `load` that acts along or about the axis. PhysX works a load out from the poses after the substep,
   * which is some percent off at high speed, so its figure is taken only where the solver has added forces of its own.
   */
  effort(): number {
    if (this.isConstrained()) return this.tree.wrenchOn(this.link)[this.rule.type === 'revolute' ? 4 : 0]!;
    const { force, armature, velocity } = this.applied;
    return force - (armature * (this.joint.getJointVelocity(this.axis) - velocity)) / this.tree.engine.substeps.length;
  }

  setGains(stiffness: number, damping: number): void {
    this.storeGains(stiffness, damping);
    this.isPassive = false;
  }

  /** The stiffness pulls the joint to this position. */
  setTarget(target: number): void {
    this.target = clamp(target, -MAX_VALUE, MAX_VALUE);
    this.isPassive = false;
  }

  /** The damping pulls the joint to this speed. */
  setVelocity(velocity: number): void {
    this.targetVelocity = clamp(velocity, -MAX_VALUE, MAX_VALUE);
    this.isPassive = false;
  }

  /** Whether it is a wheel that was given only a speed, and its stiffness has taken half of that away. */
  isHeldBack(): boolean {
    const { stiffness, damping } = this.gains;
    if (!this.targetVelocity || this.rule.limit || this.target !== this.start) return false;
    return stiffness * Math.abs(this.position() - this.target) > (damping * Math.abs(this.targetVelocity)) / 2;
  }

  /**
   * Sets the armature for a substep of `h` seconds.
   * @param left The substeps that remain of the step, over which the setpoint glides to the target. In jumps of 1/60 s a
   * stiff arm would shake its load out of its fingers.
   * @returns The force to apply.
   */
  drive(h: number, left: number): number {
    this.setpoint += (this.target - this.setpoint) / left;
    const { joint, axis, unit, gains } = this;
    const [q, v, viscosity] = [joint.getJointPosition(axis), joint.getJointVelocity(axis), this.rule.damping ?? 0];
    const wanted =
      gains.stiffness * (this.setpoint * unit - q - h * v) + gains.damping * (this.targetVelocity * unit - v);
    // The armature shrinks with the force, or a light wheel would chatter at its limit.
    const share = this.isPassive || !this.maxEffort ? 0 : Math.min(1, this.maxEffort / Math.abs(wanted));
    const force = share * wanted - viscosity * v;
    // Were a light finger to pass its speed limit in one substep, that limit would take some of its grip.
    const steadying = (h * Math.abs(share * wanted)) / this.maxSpeed - (this.ownInertia ??= this.leastInertia());
    const armature = Math.max(h * share * (gains.damping + h * gains.stiffness), steadying) + h * viscosity;
    joint.setArmature(axis, armature);
    this.applied = { force, armature, velocity: v };
    return force;
  }

  private isConstrained(): boolean {
    const { limit, friction } = this.rule;
    const isAtEnd = limit && Math.min(this.position() - limit[0], limit[1] - this.position()) < NEAR_LIMIT;
    const isAtFullSpeed = Math.abs(this.velocity() * this.unit) > (1 - NEAR_LIMIT) * this.maxSpeed;
    return Boolean(this.isTied || friction || isAtEnd || isAtFullSpeed);
  }

  /** A lower bound on the inertia about the joint, from its own body alone. */
  private leastInertia(): number {
    const { link, rule } = this;
    if (rule.type !== 'revolute') return link.getMass();
    const lever = new Vector3().copy(link.getCMassLocalPose().p).cross(new Vector3(...rule.axis));
    return Math.min(...new Vector3().copy(link.getMassSpaceInertiaTensor())) + link.getMass() * lever.lengthSq();
  }

  private storeGains(stiffness: number, damping: number): void {
    Object.assign(this.gains, { stiffness: clamp(stiffness, 0, MAX_FORCE), damping: clamp(damping, 0, MAX_FORCE) });
  }
}
