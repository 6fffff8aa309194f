import type PhysX from 'physx-js-webidl';
import { Matrix4 } from 'three';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { poseFrom, rigidMatrixOf, splitPose } from '../../../core/runtime/physics/poses';
import type { ArticulationSettings } from '../model/components';
import { settledValues } from '../model/kinematics';
import type { ArticulatedJoint } from './articulated-joint';
import { LimbBuilder, type Limb, type RobotParts } from './limbs';
import { tie } from './mimic';
import { placeActor, type PlayedRobot } from './played-robot';

/** A simulated robot. After each step its nodes are posed as PhysX left them. */
export class Articulation {
  /** In the order of the inspector, and then three for each planar joint. Fixed and floating joints are left out. */
  readonly joints: ArticulatedJoint[];
  /** The node of the body that stands for the whole robot. */
  readonly baseNode: Actor;
  private readonly limbs: Limb[];
  /** The limbs whose nodes follow a body's pose and not a joint value, with their offsets. Parents come first. */
  private readonly loose: { limb: Limb; inBody: Matrix4 }[];
  private readonly hasFixedBase: boolean;
  /** The matrix of the robot's root in its base body's frame. */
  private readonly rootInBase: Matrix4;
  private readonly rootWorld: Matrix4;
  private hasWarnedOfWheel = false;

  constructor(
    private readonly physics: PhysicsWorld,
    private readonly play: PlayContext,
    readonly robot: PlayedRobot,
    readonly settings: ArticulationSettings,
    parts: RobotParts,
  ) {
    const { root, joints: rules } = robot.model;
    const limbs = (this.limbs = new LimbBuilder(physics, play, robot, settings, parts).limbs);
    const base = limbs[0]!;
    const freed = limbs.filter((limb) => rules.some(({ node, freedom }) => freedom && node === limb.node));
    // An empty link above a floating or planar joint stands for the world.
    const isWorld =
      !base.massParts.length && freed[0] !== undefined && freed[0] === limbs.slice(1).find(({ node }) => node);
    this.hasFixedBase = settings.fixedbase || isWorld;
    this.baseNode = isWorld ? freed[0]!.node! : root;

    const joints = limbs.flatMap(({ joint }) => joint ?? []);
    const sliders = robot.joints.flatMap((rule) => joints.find((joint) => joint.rule === rule) ?? []);
    this.joints = [...new Set([...sliders, ...joints])];
    for (const limb of limbs) {
      const mimic = limb.joint?.rule.mimic;
      const leader = mimic && limbs.find((other) => other !== limb && other.joint?.name === mimic.joint);
      if (leader?.tree === limb.tree) physics.engine.substeps.before.push(tie(limb, leader));
    }
    for (const { tree } of limbs.filter(({ parent }) => !parent)) {
      const own = limbs.flatMap((limb) => (limb.tree === tree && limb.joint) || []);
      tree.start(own, tree === base.tree && this.hasFixedBase);
    }

    const inBodyOf = (limb: Limb): Matrix4 => limb.inverse.clone().multiply(worldMatrixOf(limb.node!.object));
    this.loose = [...(this.hasFixedBase ? [] : [base]), ...freed].map((limb) => ({ limb, inBody: inBodyOf(limb) }));
    [this.rootWorld, this.rootInBase] = [worldMatrixOf(root.object), inBodyOf(base)];
    physics.otherBodies += limbs.filter(({ node }) => node).length;
    physics.beforeSimulate.push(() => this.followRoot());
    physics.afterMoving.push(
      () => this.moveNodes(),
      () => this.warnOfHeldWheel(),
    );
  }

  /** The body that carries a link, or any other node of the robot. */
  bodyOf(actor: Actor | undefined): PhysX.PxArticulationLink | undefined {
    return actor && (this.limbs.find(({ node }) => node === actor)?.link ?? this.bodyOf(this.play.parentOf(actor)));
  }

  /** One target for each joint. `undefined` keeps the old one, and a mimic joint's follows from its leader's. */
  setTargets(targets: readonly (number | undefined)[]): void {
    const { joints } = this;
    const wanted = joints.map(({ target }, i) => targets[i] ?? target);
    settledValues(
      joints.map(({ rule }) => rule),
      wanted,
      false,
    ).forEach((target, i) => {
      if (targets[i] !== undefined || joints[i]!.rule.mimic) joints[i]!.setTarget(target);
    });
  }

  setVelocity(joint: ArticulatedJoint, velocity: number, depth = 0): void {
    joint.setVelocity(velocity);
    for (const other of this.followersOf(joint, depth))
      this.setVelocity(other, velocity * other.rule.mimic!.multiplier, depth + 1);
  }

  /** Sets the gains of the joint and of those that mimic it, which would otherwise hold it back. */
  setGains(joint: ArticulatedJoint, stiffness: number, damping: number, depth = 0): void {
    joint.setGains(stiffness, damping);
    for (const other of this.followersOf(joint, depth)) this.setGains(other, stiffness, damping, depth + 1);
  }

  /** @param depth Stops the recursion if mimic joints form a cycle. */
  private followersOf({ name }: ArticulatedJoint, depth: number): ArticulatedJoint[] {
    return depth < this.joints.length ? this.joints.filter(({ rule }) => rule.mimic?.joint === name) : [];
  }

  private warnOfHeldWheel(): void {
    const name = this.hasWarnedOfWheel ? undefined : this.joints.find((joint) => joint.isHeldBack())?.name;
    if (name === undefined) return;
    this.hasWarnedOfWheel = true;
    const remedy = `To let it run, call set_drive_gains("${name}", stiffness=0).`;
    this.play.warnAbout(
      this.robot.model.root,
      `"${name}" was given a speed, but its stiffness holds it in place.`,
      remedy,
    );
  }

  /** A fixed base goes wherever its node is put. */
  private followRoot(): void {
    const world = this.hasFixedBase && worldMatrixOf(this.robot.model.root.object);
    if (!world || world.equals(this.rootWorld) || !world.determinant()) return;
    this.rootWorld.copy(world);
    const pose = this.physics.engine.pose(...splitPose(world.multiply(this.rootInBase.clone().invert())));
    this.limbs[0]!.tree.articulation.setRootGlobalPose(pose);
  }

  private moveNodes(): void {
    for (const joint of this.joints) this.robot.show(joint.rule, joint.position(), true);
    for (const { limb, inBody } of this.loose) {
      const [node, world] = [limb.node!, rigidMatrixOf(poseFrom(this.physics.engine.poseOf(limb.link)))];
      const above = node.object.parent ? worldMatrixOf(node.object.parent) : new Matrix4();
      placeActor(this.play, node, world.multiply(inBody).premultiply(above.invert()), true);
    }
  }
}
