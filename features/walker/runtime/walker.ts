import type PhysX from 'physx-js-webidl';
import { MathUtils, Vector3, type Vector3Like } from 'three';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import { addressOf } from '../../../core/runtime/physics/engine';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';

/** In meters. */
const [HEIGHT, RADIUS, SKIN, MAX_STEP_HEIGHT] = [1.8, 0.35, 0.02, 0.4];
const MAX_SLOPE = MathUtils.degToRad(50);
/** In meters a second. */
const [JUMP_SPEED, MAX_FALL_SPEED] = [5, 55];
const GRAVITY = 9.81;
/** In newtons. */
const MAX_PUSH_FORCE = 400;
const MAX_DROP = 1000;
const CAN_RIDE_ON_OBJECT = 1;

/** A person as a PhysX character controller: it climbs steps, slides along walls, pushes loose bodies and rides moving ones. */
export class Walker {
  readonly feet = new Vector3();
  readonly rigid: PhysX.PxRigidDynamic;
  isStanding = false;
  private verticalSpeed = 0;
  private readonly controller: PhysX.PxController;
  private readonly filters: PhysX.PxControllerFilters;
  /** The addresses of the actors that the last move ran into. */
  readonly bumped = new Set<number>();

  constructor(private readonly physics: PhysicsWorld) {
    const { engine, solids } = physics;
    const { px } = engine;
    const onShapeHit = (address: number): void => {
      const { actor, worldNormal } = engine.wrap(address, px.PxControllerShapeHit);
      if (worldNormal.y < Math.cos(MAX_SLOPE)) this.bumped.add(addressOf(actor));
    };
    const rides = (): number => CAN_RIDE_ON_OBJECT;
    const description = Object.assign(new px.PxCapsuleControllerDesc(), {
      radius: RADIUS,
      height: HEIGHT - 2 * RADIUS,
      contactOffset: SKIN,
      stepOffset: MAX_STEP_HEIGHT,
      climbingMode: px.PxCapsuleClimbingModeEnum.eCONSTRAINED,
      slopeLimit: Math.cos(MAX_SLOPE),
      nonWalkableMode: px.PxControllerNonWalkableModeEnum.ePREVENT_CLIMBING_AND_FORCE_SLIDING,
      material: solids.material(0.5, 0),
      reportCallback: Object.assign(new px.PxUserControllerHitReportImpl(), {
        onShapeHit,
        onControllerHit() {},
        onObstacleHit() {},
      }),
      behaviorCallback: Object.assign(new px.PxControllerBehaviorCallbackImpl(), {
        getShapeBehaviorFlags: rides,
        getControllerBehaviorFlags: rides,
        getObstacleBehaviorFlags: rides,
      }),
    });
    this.controller = px.CreateControllerManager(engine.scene).createController(description);
    this.filters = new px.PxControllerFilters();
    this.rigid = this.controller.getActor();
    for (const shape of engine.shapesOf(this.rigid)) shape.setSimulationFilterData(engine.defaultFilter);
  }

  /** The point of its upright axis that is nearest to a height. */
  pointAt(height: number): Vector3 {
    return this.feet.clone().setY(MathUtils.clamp(height, this.feet.y, this.feet.y + HEIGHT));
  }

  /** Puts it on the ground under a point. @returns False if there is none, and it is left at the point. */
  land(point: Vector3Like): boolean {
    this.place(point);
    this.isStanding = this.move(new Vector3(0, -MAX_DROP, 0)).below;
    if (!this.isStanding) this.place(point);
    // Without this its body would sweep there from where it was, through all that lies between.
    this.rigid.setGlobalPose(this.physics.engine.pose(this.controller.getPosition(), this.rigid.getGlobalPose().q));
    return this.isStanding;
  }

  /** Moves for one fixed step under gravity. @param velocity Horizontal, in m/s. */
  walk(velocity: Vector3, jumps: boolean): void {
    if (this.isStanding) this.verticalSpeed = jumps ? JUMP_SPEED : 0;
    this.verticalSpeed = Math.max(this.verticalSpeed - GRAVITY * FIXED_STEP, -MAX_FALL_SPEED);
    // On the way down a hill it keeps its feet on the ground.
    const cling = this.isStanding && !jumps ? velocity.length() * Math.tan(MAX_SLOPE) : 0;
    const { below, above } = this.move(
      velocity
        .clone()
        .setY(this.verticalSpeed - cling)
        .multiplyScalar(FIXED_STEP),
    );
    this.isStanding = below && this.verticalSpeed < 0;
    if (above) this.verticalSpeed = Math.min(this.verticalSpeed, 0);
    this.push(velocity);
  }

  /** Moves for one fixed step without gravity. */
  fly(velocity: Vector3): void {
    [this.verticalSpeed, this.isStanding] = [0, false];
    this.move(velocity.clone().multiplyScalar(FIXED_STEP));
    this.push(velocity);
  }

  private place({ x, y, z }: Vector3Like): void {
    const { engine } = this.physics;
    engine.lend(new engine.px.PxExtendedVec3(x, y, z), (point) => this.controller.setFootPosition(point));
    this.feet.set(x, y, z);
    this.verticalSpeed = 0;
  }

  private move(shift: Vector3): { below: boolean; above: boolean } {
    const { engine } = this.physics;
    const side = engine.px.PxControllerCollisionFlagEnum;
    this.bumped.clear();
    const touched = this.controller.move(engine.vector(shift), 1e-5, FIXED_STEP, this.filters);
    const [below, above] = [touched.isSet(side.eCOLLISION_DOWN), touched.isSet(side.eCOLLISION_UP)];
    this.feet.copy(this.controller.getFootPosition());
    engine.substeps.sweep(this.controller.getActor());
    return { below, above };
  }

  /** Pushes the dynamic bodies that it ran into. A controller alone would stop short of them, and never move them. */
  private push(velocity: Vector3): void {
    const { engine } = this.physics;
    const heading = velocity.clone().normalize();
    for (const address of this.bumped) {
      const body = engine.asDynamic(engine.wrap(address, engine.px.PxRigidActor));
      if (!body || engine.isKinematic(body)) continue;
      const lag = velocity.length() - heading.dot(body.getLinearVelocity());
      const force = Math.min((body.getMass() * lag) / FIXED_STEP, MAX_PUSH_FORCE);
      if (force > 0) engine.substeps.push(body, heading.clone().multiplyScalar(force));
    }
  }
}
