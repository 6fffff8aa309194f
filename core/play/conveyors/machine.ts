// One conveyor in the physics world. A belt is sent forward for each step and then put back, so that it drags what
// lies on it and never moves. A cleat that was put back would take back its push, so cleats really travel.
import type PhysX from 'physx-js-webidl';
import { Matrix4, Quaternion, Vector3, type QuaternionLike } from 'three';
import { FASTEST_SPIN } from '../../components/conveyor';
import { CLEAT_THICKNESS, type Cleat, type Layout } from '../../conveyor/layout';
import { FIXED_STEP } from '../clock';
import type { Collider } from '../physics/colliders';
import type { Kitchen } from '../physics/cooking';
import type { PhysicsSession } from '../physics/physics-session';
import type { SurfaceMotion } from '../physics/solids';
import type { Actor } from '../stage';
import { ConveyorColliders, type Piece } from './colliders';

const BELT = [1, 0.1] as const;
const WALL = [0.08, 0.08, 0] as const;
const [position, quaternion, scale] = [new Vector3(), new Quaternion(), new Vector3()];

interface Drive {
  rigid: PhysX.PxRigidDynamic;
  piece: Piece;
  motion: SurfaceMotion;
  target: [Vector3, Quaternion];
}

export class Machine {
  /** In meters of the world, towards the last waypoint. */
  travel = 0;
  /** What the last step added to it. */
  lastTravel = 0;
  /** Meters of the world for each of the conveyor's own, along its path. */
  readonly stretch: number;
  private velocity = 0;
  private readonly drives: Drive[];
  private readonly bars: { rigid: PhysX.PxRigidDynamic; cleat: Cleat }[];

  constructor(
    private readonly physics: PhysicsSession,
    kitchen: Kitchen,
    private readonly actor: Actor,
    readonly layout: Layout,
    readonly world: Matrix4,
  ) {
    const { path, plan } = layout;
    const points = path.stations.map(({ at }) => at.clone().applyMatrix4(world));
    this.stretch = points.reduce((sum, point, i) => sum + point.distanceTo(points[i - 1] ?? point), 0) / path.length;
    const shapes = new ConveyorColliders(kitchen, layout, world);
    // First, so that a joint to the conveyor holds on to something that stands still.
    this.addWalls(points[0]!, shapes.walls(points[0]!));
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
    }
  }

  /** A machine that stands still is left alone, so that its cargo can sleep. */
  beforeSimulate(): void {
    const { layout, stretch } = this;
    const { engine } = this.physics;
    const before = this.travel / stretch;
    this.travel += this.lastTravel = this.velocity * FIXED_STEP;
    if (!this.lastTravel) return;
    for (const { rigid, target } of this.drives) engine.substeps.sweep(rigid, engine.pose(...target));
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
    if (!this.lastTravel) return;
    for (const { rigid, piece } of this.drives) rigid.setGlobalPose(this.physics.engine.pose(piece.origin));
  }

  private poseOf({ run }: Cleat, distance: number): Matrix4 {
    return this.layout.cleatPose(run, distance).premultiply(this.world);
  }

  /** Slippery whatever touches them, so that the belt can push cargo along a diverter. */
  private addWalls(origin: Vector3, colliders: Collider[]): void {
    const { engine } = this.physics;
    const material = engine.physics.createMaterial(...WALL);
    material.setFrictionCombineMode(engine.px.PxCombineModeEnum.eMIN);
    material.setRestitutionCombineMode(engine.px.PxCombineModeEnum.eMIN);
    this.add(engine.physics.createRigidStatic(engine.pose(origin)), colliders, material);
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
