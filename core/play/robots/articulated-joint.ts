import type PhysX from 'physx-js-webidl';
import { Vector3 } from 'three';
import type { ArticulationSettings } from '../../components/robot';
import type { RobotJoint } from '../../robots/table';
import type { Engine } from '../physics/engine';
import type { Load } from '../physics/joint';
import type { Actor } from '../stage';

/** More would overflow the solver's floats. */
const STRONGEST = 1e15;
const FARTHEST = 1e7;
/** PhysX needs a limit to be open. */
const SLIVER = 1e-5;

const within = (value: number, least: number, most: number): number => Math.min(Math.max(value, least), most);

/** One degree of freedom of a simulated robot, in radians or the robot's own meters. */
export class ArticulatedJoint {
  readonly name: string;
  readonly axis: PhysX.PxArticulationAxisEnum;
  /** PhysX's units in one of ours. */
  readonly unit: number;
  target = 0;
  private readonly drive = { stiffness: 0, damping: 0, velocity: 0 };
  private readonly start: number;
  private readonly joint: PhysX.PxArticulationJointReducedCoordinate;

  /**
   * @param link The body that it moves.
   * @param scale The robot's.
   * @param wrenchOf What a link's joint carried: the force at 0, and the torque at 4.
   */
  constructor(
    private readonly engine: Engine,
    readonly rule: RobotJoint<Actor>,
    readonly link: PhysX.PxArticulationLink,
    private readonly settings: ArticulationSettings,
    scale: number,
    private readonly wrenchOf: (link: PhysX.PxArticulationLink) => Float32Array,
  ) {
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
      const [low, high] = rule.limit.map((bound) => within(bound * this.unit, -FARTHEST, FARTHEST)) as [number, number];
      engine.lend(new px.PxArticulationLimit(low, Math.max(high, low + SLIVER)), (limit) =>
        joint.setLimitParams(axis, limit),
      );
    }
    this.setGains(settings.stiffness, settings.damping);
    this.start = rule.value;
    joint.setJointPosition(axis, rule.value * this.unit);
    this.setTarget(rule.value);
  }

  position(): number {
    return this.joint.getJointPosition(this.axis) / this.unit;
  }

  velocity(): number {
    return this.joint.getJointVelocity(this.axis) / this.unit;
  }

  /** What the parent exerted on the child in the last step, in the joint's child frame, whose X is the axis. */
  load(): Load {
    const wrench = this.wrenchOf(this.link);
    return { force: new Vector3().fromArray(wrench), torque: new Vector3().fromArray(wrench, 4) };
  }

  /** The part of `load` that acts along or about the axis. */
  effort(): number {
    return this.wrenchOf(this.link)[this.rule.type === 'revolute' ? 4 : 0]!;
  }

  setGains(stiffness: number, damping: number): void {
    const { px } = this.engine;
    const [spring, damper, most] = [stiffness, damping, this.settings.maxforce].map((each) =>
      within(each, 0, STRONGEST),
    );
    const drive = new px.PxArticulationDrive(spring!, damper!, most!, px.PxArticulationDriveTypeEnum.eFORCE);
    this.engine.lend(drive, () => this.joint.setDriveParams(this.axis, drive));
    Object.assign(this.drive, { stiffness, damping });
  }

  /** Whether it is a wheel that was given only a speed, and its stiffness has taken half of that away. */
  isHeldBack(): boolean {
    const { stiffness, damping, velocity } = this.drive;
    if (!velocity || this.rule.limit || this.target !== this.start) return false;
    return stiffness * Math.abs(this.position() - this.target) > (damping * Math.abs(velocity)) / 2;
  }

  /** It acts through the stiffness. */
  setTarget(target: number): void {
    this.target = target;
    this.joint.setDriveTarget(this.axis, within(target * this.unit, -FARTHEST, FARTHEST));
  }

  /** It acts through the damping. */
  setVelocity(velocity: number): void {
    this.drive.velocity = velocity;
    this.joint.setDriveVelocity(this.axis, within(velocity * this.unit, -FARTHEST, FARTHEST));
  }
}
