import type PhysX from 'physx-js-webidl';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { physics as physicsComponent } from '../../components/physics';
import type { ArticulationSettings } from '../../components/robot';
import { posedMatrix, settledValues } from '../../robots/kinematics';
import type { RobotJoint, RobotLink } from '../../robots/table';
import { fitted, primitiveOf, type Planned } from '../physics/collider-plan';
import { collidersFor } from '../physics/colliders';
import type { Kitchen } from '../physics/cooking';
import { boundsOf } from '../physics/parts';
import type { PhysicsSession } from '../physics/physics-session';
import { worldMatrixOf, type Actor, type Stage } from '../stage';
import { ArticulatedJoint } from './articulated-joint';
import type { LinkShapes } from './link-shapes';
import { lumpOfCollider, lumpOfInertial, setMass, type Lump } from './mass';
import { tie, type Limb } from './mimic';
import { placeActor, type PlayedRobot } from './played-robot';

const X = new Vector3(1, 0, 0);
const ONE = new Vector3(1, 1, 1);

/** A limb while it is being built. Links that fixed joints connect are one limb. */
interface Piece extends Limb {
  /** From the world to the body. */
  inverse: Matrix4;
  lumps: Lump[];
}

const worldOf = ({ object }: Actor): Matrix4 => worldMatrixOf(object, new Matrix4());

function split(matrix: Matrix4): [Vector3, Quaternion] {
  const [position, quaternion] = [new Vector3(), new Quaternion()];
  matrix.decompose(position, quaternion, new Vector3());
  return [position, quaternion.normalize()];
}

const unscaled = (matrix: Matrix4): Matrix4 => new Matrix4().compose(...split(matrix), ONE);

/** A robot as one PhysX articulation. After each step its nodes are posed as PhysX left them. */
export class Articulation {
  /** In the order of the inspector. Fixed joints are left out. */
  readonly joints: ArticulatedJoint[];
  /** The body of the robot's first link. */
  readonly base: PhysX.PxArticulationLink;
  private readonly whole: PhysX.PxArticulationReducedCoordinate;
  private readonly pieces: Piece[] = [];
  private readonly bodies = new Map<Actor, PhysX.PxArticulationLink>();
  /** The robot's root, as its base sees it. */
  private readonly rootInBase: Matrix4;
  private readonly rootWorld: Matrix4;
  private readonly cache: PhysX.PxArticulationCache;
  private readonly loadsFlag: PhysX.PxArticulationCacheFlags;
  private hasLoads = false;
  private hasWarnedOfWheel = false;

  /** @param baseLink The link that no joint is above. */
  constructor(
    private readonly physics: PhysicsSession,
    private readonly stage: Stage,
    readonly robot: PlayedRobot,
    readonly settings: ArticulationSettings,
    private readonly parts: { baseLink: RobotLink<Actor>; shapes: LinkShapes; kitchen: Kitchen },
  ) {
    const { engine } = physics;
    const { px } = engine;
    const { root } = robot.model;
    const whole = (this.whole = engine.physics.createArticulationReducedCoordinate());
    const flags = px.PxArticulationFlagEnum;
    whole.setArticulationFlag(flags.eFIX_BASE, settings.fixedbase);
    whole.setArticulationFlag(flags.eDISABLE_SELF_COLLISION, !settings.selfcollision);
    whole.setArticulationFlag(flags.eDRIVE_LIMITS_ARE_FORCES, true);
    whole.setSolverIterationCounts(Math.min(Math.max(settings.iterations, 1), 255), 1);
    // Asleep, it would stop short of a slow drive's target, and its sensors would read stale loads.
    whole.setSleepThreshold(0);

    const base = this.addPiece(parts.baseLink.node);
    this.base = base.link;
    this.claim(root, base);
    this.addBelow(root, base);
    for (const { link, lumps } of this.pieces) setMass(engine, link, lumps);
    this.joints = robot.joints.flatMap((rule) => this.pieces.find(({ joint }) => joint?.rule === rule)?.joint ?? []);
    for (const piece of this.pieces) {
      const mimic = piece.joint?.rule.mimic;
      const leader = mimic && this.pieces.find((other) => other !== piece && other.joint?.name === mimic.joint);
      if (leader) physics.beforeSimulate.push(tie(whole, piece, leader));
    }
    engine.scene.addArticulation(whole);
    this.rootWorld = worldOf(root);
    this.rootInBase = base.inverse.clone().multiply(this.rootWorld);
    this.cache = whole.createCache();
    this.loadsFlag = new px.PxArticulationCacheFlags(px.PxArticulationCacheFlagEnum.eLINK_INCOMING_JOINT_FORCE);
    physics.beforeSimulate.push(() => this.followRoot());
    physics.afterMoving.push(
      () => this.moveNodes(),
      () => this.warnOfHeldWheel(),
    );
  }

  /** The body that carries a link, or any other node of the robot. */
  bodyOf(actor: Actor | undefined): PhysX.PxArticulationLink | undefined {
    return actor && (this.bodies.get(actor) ?? this.bodyOf(this.stage.parentOf(actor)));
  }

  /** One for each joint. A mimic joint's target follows from its leader's. */
  setTargets(targets: readonly number[]): void {
    const rules = this.joints.map(({ rule }) => rule);
    settledValues(rules, targets, false).forEach((target, i) => this.joints[i]!.setTarget(target));
  }

  setVelocity(joint: ArticulatedJoint, velocity: number, depth = 0): void {
    joint.setVelocity(velocity);
    for (const other of this.followersOf(joint, depth))
      this.setVelocity(other, velocity * other.rule.mimic!.multiplier, depth + 1);
  }

  /** Mimic joints take them too, or theirs would hold the leader back. */
  setGains(joint: ArticulatedJoint, stiffness: number, damping: number, depth = 0): void {
    joint.setGains(stiffness, damping);
    for (const other of this.followersOf(joint, depth)) this.setGains(other, stiffness, damping, depth + 1);
  }

  /** @param depth Ends a ring of mimics. */
  private followersOf({ name }: ArticulatedJoint, depth: number): ArticulatedJoint[] {
    return depth < this.joints.length ? this.joints.filter(({ rule }) => rule.mimic?.joint === name) : [];
  }

  private warnOfHeldWheel(): void {
    const name = this.hasWarnedOfWheel ? undefined : this.joints.find((joint) => joint.isHeldBack())?.name;
    if (name === undefined) return;
    this.hasWarnedOfWheel = true;
    const { root } = this.robot.model;
    const advice = `To let it run, call set_drive_gains("${name}", stiffness=0).`;
    this.stage.warn(
      `"${root.label}": "${name}" was given a speed, but its stiffness holds it in place. ${advice}`,
      root,
    );
  }

  private addBelow(actor: Actor, piece: Piece): void {
    const { links } = this.robot.model;
    const link = links.find(({ node }) => node === actor);
    if (link) this.addLink(link, piece);
    for (const child of this.stage.childrenOf(actor)) {
      const rule = this.robot.joints.find(({ node }) => node === child);
      this.addBelow(child, rule ? this.addJoint(rule, piece) : piece);
    }
  }

  private addPiece(frame: Actor, parent?: Piece): Piece {
    const world = unscaled(worldOf(frame));
    const above = parent?.link ?? (null as unknown as PhysX.PxArticulationLink);
    const link = this.whole.createLink(above, this.physics.engine.pose(...split(world)));
    this.pieces.push({ link, parent, inverse: world.invert(), lumps: [] });
    return this.pieces.at(-1)!;
  }

  private addJoint(rule: RobotJoint<Actor>, parent: Piece): Piece {
    const { engine } = this.physics;
    const node = rule.node!;
    const piece = this.addPiece(node, parent);
    this.claim(node, piece);
    // PhysX turns and slides along the X of a joint's frames.
    const alongAxis = new Quaternion().setFromUnitVectors(X, new Vector3(...rule.axis));
    const above = worldOf(this.stage.parentOf(node)!);
    const [position, quaternion] = split(parent.inverse.clone().multiply(above).multiply(posedMatrix(rule, 0)));
    piece.link.getInboundJoint().setParentPose(engine.pose(position, quaternion.multiply(alongAxis)));
    piece.link.getInboundJoint().setChildPose(engine.pose(undefined, alongAxis));
    const wrenchOf = (link: PhysX.PxArticulationLink) => this.wrenchOf(link);
    piece.joint = new ArticulatedJoint(engine, rule, piece.link, this.settings, above.getMaxScaleOnAxis(), wrenchOf);
    return piece;
  }

  /** Joints, rays, touches and sensors then find the body from the node, and know it as the robot. */
  private claim(actor: Actor, { link }: Piece): void {
    this.bodies.set(actor, link);
    this.physics.solids.add(link, actor, this.robot.model.root);
  }

  /** As in threepp, a link's mass is spread evenly through its colliders. */
  private addLink({ node, inertial }: RobotLink<Actor>, piece: Piece): void {
    const { engine, solids } = this.physics;
    const inBody = piece.inverse.clone().multiply(worldOf(node));
    const shapes = this.parts.shapes.get(node) ?? [];
    const plan = shapes.map(({ geometry, matrix }): Planned => {
      const part = { geometry, matrix: inBody.clone().multiply(matrix) };
      const primitive = primitiveOf(part);
      return primitive ? fitted(primitive, boundsOf(geometry), part.matrix) : { type: 'hull', part };
    });
    const colliders = collidersFor(this.parts.kitchen, plan, () => {});
    const lumps = colliders.map((collider) => lumpOfCollider(engine, collider)).filter(({ mass }) => mass > 0);
    const volume = lumps.reduce((sum, { mass }) => sum + mass, 0);
    const density = inertial ? inertial.mass / volume : Math.max(this.settings.density, 0);
    if (inertial && (!volume || shapes.some(({ isStandIn }) => isStandIn)))
      piece.lumps.push(lumpOfInertial(inertial, inBody));
    else piece.lumps.push(...lumps.map((lump) => ({ ...lump, mass: lump.mass * density })));

    const surface = [node, this.robot.model.root].find(({ entries }) => physicsComponent.isOn(entries)) ?? node;
    const { friction, restitution } = physicsComponent.read(surface.entries);
    for (const collider of colliders) solids.attach(piece.link, collider, solids.material(friction, restitution));
  }

  private wrenchOf(link: PhysX.PxArticulationLink): Float32Array {
    if (!this.hasLoads) this.whole.copyInternalStateToCache(this.cache, this.loadsFlag);
    this.hasLoads = true;
    const start = 8 * link.getLinkIndex();
    return this.physics.engine.floatsAt(this.cache.linkIncomingJointForce, start + 8).subarray(start);
  }

  /** A fixed base goes wherever its node is put. */
  private followRoot(): void {
    const world = this.settings.fixedbase && worldOf(this.robot.model.root);
    if (!world || world.equals(this.rootWorld) || !world.determinant()) return;
    this.rootWorld.copy(world);
    this.whole.setRootGlobalPose(this.physics.engine.pose(...split(world.multiply(this.rootInBase.clone().invert()))));
  }

  private moveNodes(): void {
    const { robot, stage } = this;
    this.hasLoads = false;
    for (const joint of this.joints) robot.show(joint.rule, joint.position(), true);
    if (this.settings.fixedbase) return;
    const { root } = robot.model;
    const pose = this.physics.engine.poseOf(this.base);
    const world = new Matrix4().compose(new Vector3().fromArray(pose, 4), new Quaternion().fromArray(pose), ONE);
    const above = root.object.parent ? worldMatrixOf(root.object.parent, new Matrix4()) : new Matrix4();
    placeActor(stage, root, world.multiply(this.rootInBase).premultiply(above.invert()), true);
  }
}
