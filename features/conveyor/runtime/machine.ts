// One conveyor in the physics world. A belt is sent forward for each step and then put back, so that it drags what
// lies on it and never moves. A cleat that was put back would take back its push, so cleats really travel.
import type PhysX from 'physx-js-webidl';
import { Matrix4, Quaternion, Vector3, type QuaternionLike } from 'three';
import { decompose } from '../../../core/model/nodes/transform';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { isInReach } from '../../../core/runtime/physics/body';
import type { Collider } from '../../../core/runtime/physics/colliders';
import type { MeshCooker } from '../../../core/runtime/physics/cooking';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { rigidMatrixOf } from '../../../core/runtime/physics/poses';
import type { SurfaceMotion } from '../../../core/runtime/physics/solids';
import { FASTEST_SPIN } from '../model/components';
import { CLEAT_THICKNESS, type Cleat, type Layout } from '../model/layout';
import { conveyorSettings } from '../model/settings';
import { ConveyorColliders, type Piece } from './colliders';
import { moversOf, type Mover } from './moving-parts';

const BELT = [1, 0.1] as const;
const WALL = [0.08, 0.08, 0] as const;
const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()];

interface Drive {
  rigid: PhysX.PxRigidDynamic;
  piece: Piece;
  motion: SurfaceMotion;
  /** Where one step takes it, on the conveyor as Play found it. */
  target: [Vector3, Quaternion];
}

export class Machine {
  /** In meters of the world, towards the last waypoint. */
  travel = 0;
  /** 1 if it runs towards the last waypoint, and -1 in reverse. Scripts measure everything in that direction. */
  readonly direction: number;
  /** Meters of the world for each of the conveyor's own, along its path. */
  readonly stretch: number;
  /** What the last step added to `travel`. */
  private lastTravel = 0;
  private shownTravel = 0;
  private velocity = 0;
  private readonly movers: Mover[];
  private readonly drives: Drive[];
  private readonly bars: { rigid: PhysX.PxRigidDynamic; cleat: Cleat }[];
  private readonly walls: { rigid: PhysX.PxRigidActor; origin: Vector3 };
  /** How the node has moved and turned since Play found it. */
  private readonly shift = { position: new Vector3(), quaternion: new Quaternion() };
  /** The node's world matrix when `shift` was worked out. */
  private readonly followed: Matrix4;
  private hasShifted = false;
  private isPresent = true;
  private hasWarned = false;

  constructor(
    private readonly play: PlayContext,
    private readonly physics: PhysicsWorld,
    cooker: MeshCooker,
    private readonly actor: Actor,
    readonly layout: Layout,
    private readonly start: Matrix4,
  ) {
    const { path, plan } = layout;
    const world = (this.followed = start.clone());
    const points = path.stations.map(({ at }) => at.clone().applyMatrix4(world));
    this.stretch = points.reduce((sum, point, i) => sum + point.distanceTo(points[i - 1] ?? point), 0) / path.length;
    const shapes = new ConveyorColliders(cooker, layout, start);
    // First, so that a joint to the conveyor holds on to something that stands still.
    this.walls = { origin: points[0]!, rigid: this.addWalls(points[0]!, shapes.walls(points[0]!)) };
    this.drives = [...shapes.belts(), ...shapes.rollers()].map((piece) => {
      const motion = { linear: new Vector3(), angular: new Vector3() };
      const rigid = this.addKinematic(piece.colliders, piece.origin, undefined, motion);
      return { rigid, piece, motion, target: [piece.origin.clone(), new Quaternion()] };
    });
    const size = new Vector3(CLEAT_THICKNESS, plan.cleatHeight, plan.width);
    this.bars = layout.cleats.map((cleat) => {
      const bar = shapes.box(this.poseOf(cleat, layout.distanceOf(cleat, 0)).scale(size));
      return { cleat, rigid: this.addKinematic([{ geometry: bar.geometry }], bar.position, bar.quaternion) };
    });
    const { speed, reverse } = conveyorSettings.usable(actor.entries);
    this.direction = reverse ? -1 : 1;
    this.speed = this.direction * speed;
    this.movers = moversOf(play, actor, layout);
  }

  /** From the conveyor's own space to where its colliders are. */
  get world(): Matrix4 {
    return rigidMatrixOf(this.shift).multiply(this.start);
  }

  /** In m/s, towards the last waypoint. */
  get speed(): number {
    return this.velocity;
  }

  set speed(speed: number) {
    this.velocity = speed;
    for (const { piece, motion, target } of this.drives) {
      motion.linear.copy(piece.linear).multiplyScalar(speed);
      motion.angular.copy(piece.angular).multiplyScalar(speed).clampLength(0, FASTEST_SPIN);
      target[0].copy(piece.origin).addScaledVector(motion.linear, FIXED_STEP);
      target[1].setFromAxisAngle(motion.angular.clone().normalize(), motion.angular.length() * FIXED_STEP);
      motion.linear.applyQuaternion(this.shift.quaternion);
      motion.angular.applyQuaternion(this.shift.quaternion);
    }
  }

  /** A machine that stands still is left alone, so that its cargo can sleep. */
  beforeSimulate(): void {
    const { layout, stretch } = this;
    const { engine } = this.physics;
    this.hasShifted = this.followNode();
    // Where a script's `start` puts it, it has always been.
    if (this.hasShifted && !this.play.clock.steps) this.placeParts();
    const before = this.travel / stretch;
    this.travel += this.lastTravel = this.velocity * FIXED_STEP;
    if (!this.lastTravel && !this.hasShifted) return;
    for (const { rigid, target } of this.drives) engine.substeps.sweep(rigid, this.shifted(...target));
    for (const { rigid, cleat } of this.bars) {
      const distance = layout.distanceOf(cleat, this.travel / stretch);
      const hasWrapped = Math.abs(distance - layout.distanceOf(cleat, before) - this.lastTravel / stretch) > 1e-6;
      this.poseOf(cleat, distance).decompose(position, quaternion, scale);
      const pose = engine.pose(position, quaternion.normalize());
      if (hasWrapped) rigid.setGlobalPose(pose);
      else engine.substeps.sweep(rigid, pose);
    }
  }

  afterSimulate(): void {
    if (this.lastTravel || this.hasShifted) this.placeDrives();
  }

  /** Cargo is shown between its last two steps, and so is what carries it. */
  show(): void {
    const shown = (this.travel - (1 - this.play.clock.fraction) * this.lastTravel) / this.stretch;
    if (shown !== this.shownTravel) for (const move of this.movers) move(shown);
    this.shownTravel = shown;
  }

  /** A script may move the node or one above it, or take it out of the scene. @returns Whether it has moved. */
  private followNode(): boolean {
    const { actor, play, shift, walls } = this;
    if (play.isInScene(actor) !== this.isPresent) {
      this.isPresent = !this.isPresent;
      for (const { rigid } of [walls, ...this.drives, ...this.bars])
        this.physics.solids.setPresent(rigid, this.isPresent);
    }
    const world = worldMatrixOf(actor.object, new Matrix4());
    if (!this.isPresent || world.equals(this.followed)) return false;
    this.followed.copy(world);
    const [from, to] = [decompose(this.start.elements), decompose(world.elements)];
    const isNear = isInReach(...to.position) && to.quaternion.every(Number.isFinite);
    const isResized = to.scale.some((factor, axis) => Math.abs(factor / from.scale[axis]! - 1) > 1e-4);
    if ((isResized || !isNear) && !this.hasWarned) {
      this.hasWarned = true;
      const problem = isNear
        ? 'was scaled, and its colliders keep their size'
        : 'was sent too far away, and its colliders stay';
      play.warn(`The conveyor "${actor.label}" ${problem}.`, actor);
    }
    if (!isNear) return false;
    shift.quaternion
      .fromArray(to.quaternion)
      .multiply(new Quaternion(...from.quaternion).invert())
      .normalize();
    shift.position.fromArray(to.position).sub(new Vector3(...from.position).applyQuaternion(shift.quaternion));
    this.speed = this.velocity;
    walls.rigid.setGlobalPose(this.shifted(walls.origin));
    return true;
  }

  private placeDrives(): void {
    for (const { rigid, piece } of this.drives) rigid.setGlobalPose(this.shifted(piece.origin));
  }

  private placeParts(): void {
    this.placeDrives();
    for (const { rigid, cleat } of this.bars) {
      this.poseOf(cleat, this.layout.distanceOf(cleat, 0)).decompose(position, quaternion, scale);
      rigid.setGlobalPose(this.physics.engine.pose(position, quaternion.normalize()));
    }
  }

  private shifted(point: Vector3, turn = new Quaternion()): PhysX.PxTransform {
    const { shift } = this;
    position.copy(point).applyQuaternion(shift.quaternion).add(shift.position);
    return this.physics.engine.pose(position, quaternion.multiplyQuaternions(shift.quaternion, turn));
  }

  private poseOf({ run }: Cleat, distance: number): Matrix4 {
    return this.layout.cleatPose(run, distance).premultiply(this.world);
  }

  /** Slippery whatever touches them, so that the belt can push cargo along a diverter. */
  private addWalls(origin: Vector3, colliders: Collider[]): PhysX.PxRigidActor {
    const { engine } = this.physics;
    const material = engine.physics.createMaterial(...WALL);
    material.setFrictionCombineMode(engine.px.PxCombineModeEnum.eMIN);
    material.setRestitutionCombineMode(engine.px.PxCombineModeEnum.eMIN);
    const rigid = engine.physics.createRigidStatic(engine.pose(origin));
    this.add(rigid, colliders, material);
    return rigid;
  }

  private addKinematic(colliders: Collider[], origin: Vector3, turn?: QuaternionLike, motion?: SurfaceMotion) {
    const { engine, solids, touches } = this.physics;
    const rigid = engine.physics.createRigidDynamic(engine.pose(origin, turn));
    rigid.setRigidBodyFlag(engine.px.PxRigidBodyFlagEnum.eKINEMATIC, true);
    this.add(rigid, colliders, solids.material(...BELT), motion);
    touches.hideFromTriggers(rigid);
    return rigid;
  }

  private add(
    rigid: PhysX.PxRigidActor,
    colliders: Collider[],
    material: PhysX.PxMaterial,
    motion?: SurfaceMotion,
  ): void {
    const { engine, solids } = this.physics;
    for (const collider of colliders) solids.attach(rigid, collider, material);
    engine.scene.addActor(rigid);
    solids.add(rigid, this.actor).surface = motion;
  }
}
