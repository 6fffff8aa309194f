// Soft bodies live in Rapier and all else in PhysX. Each rigid body near a soft one has a proxy in Rapier, which is
// moved to its pose before every step. What the step does to a dynamic proxy is handed back to PhysX.
import type * as R from '@dimforge/rapier3d-simd-compat';
import type PhysX from 'physx-js-webidl';
import { Box3, Quaternion, Vector3 } from 'three';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import { addressOf, velocitiesOf } from '../../../core/runtime/physics/engine';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { poseFrom } from '../../../core/runtime/physics/poses';
import type { Rapier } from '../../../core/runtime/physics/rapier';
import type { Solid, SurfaceMotion } from '../../../core/runtime/physics/solids';
import { collidersLike } from './proxy-shapes';
import type { SoftBody } from './soft-body';

/** In meters around a soft body. A rigid body at 30 m/s gets its proxy one step before it arrives. */
const MARGIN = 0.5;
/** How far a body and its proxy may differ: in m/s plus rad/s, and in meters plus radians. */
const [VELOCITY_TOLERANCE, POSE_TOLERANCE] = [0.02, 0.003];

export class Proxies {
  private readonly proxies = new Map<Solid, R.RigidBody>();
  /** The velocities that `pushBack` gave each body in the last step. */
  private readonly handed = new Map<Solid, SurfaceMotion>();
  private active = new Set<Solid>();

  constructor(
    private readonly rapier: Rapier,
    private readonly world: R.World,
    private readonly physics: PhysicsWorld,
  ) {}

  /** Call it before Rapier's step. */
  mirror(softBodies: readonly SoftBody[]): void {
    const { solids } = this.physics;
    const near = this.solidsNear(softBodies.map(({ reach, stride }) => reach.clone().expandByScalar(MARGIN + stride)));
    for (const solid of this.active) if (!near.has(solid)) this.proxies.get(solid)!.setEnabled(false);
    for (const [solid, proxy] of this.proxies) {
      if (solids.at(addressOf(solid.rigid)) === solid) continue;
      this.world.removeRigidBody(proxy);
      this.proxies.delete(solid);
    }
    for (const solid of (this.active = near)) {
      const isNew = !this.proxies.has(solid);
      const proxy = this.proxies.get(solid) ?? this.add(solid);
      if (!this.place(solid, proxy, isNew) || proxy.isDynamic()) continue;
      const bounds = this.boundsOf(solid);
      for (const { reach, simulated } of softBodies) if (bounds.intersectsBox(reach)) simulated.wakeUp();
    }
  }

  /** Call it after Rapier's step, and before PhysX's. */
  pushBack(softBodies: readonly SoftBody[]): void {
    const { world } = this;
    const { engine } = this.physics;
    this.handed.clear();
    const touched = new Set<R.RigidBody | null>();
    for (const { simulated } of softBodies) {
      const skin = simulated.meshCollider(0);
      if (skin) world.contactPairsWith(skin, (other) => touched.add(other.parent()));
    }
    const { eVELOCITY_CHANGE } = engine.px.PxForceModeEnum;
    for (const solid of this.active) {
      const proxy = this.proxies.get(solid)!;
      if (!proxy.isDynamic() || !touched.has(proxy)) continue;
      const body = engine.asBody(solid.rigid)!;
      const motion = this.motionTo(proxy, body);
      if (!Number.isFinite(motion.linear.length() + motion.angular.length())) continue;
      this.handed.set(solid, motion);
      // The motion includes gravity, which PhysX would add again.
      engine.substeps.push(body, new Vector3().addScaledVector(world.gravity, -body.getMass()));
      body.addForce(engine.vector(motion.linear.clone().sub(body.getLinearVelocity())), eVELOCITY_CHANGE);
      body.addTorque(engine.vector(motion.angular.clone().sub(body.getAngularVelocity())), eVELOCITY_CHANGE);
    }
  }

  /** The velocities that take the body to its proxy in one step. The proxy's own would let a resting body creep. */
  private motionTo(proxy: R.RigidBody, body: PhysX.PxRigidBody): SurfaceMotion {
    const { engine } = this.physics;
    const local = new Vector3().copy(body.getCMassLocalPose().p);
    const [from, to] = [poseFrom(engine.poseOf(body)).quaternion, turnOf(proxy)];
    const linear = local.applyQuaternion(to).add(proxy.translation()).sub(engine.centerOfMass(body));
    const { x, y, z, w } = to.multiply(from.invert());
    const axis = new Vector3(x, y, z);
    const angular = axis.setLength(2 * Math.atan(axis.length() / w));
    return { linear: linear.divideScalar(FIXED_STEP), angular: angular.divideScalar(FIXED_STEP) };
  }

  /** The solids in these regions, and those that the dynamic ones among them rest on. */
  private solidsNear(regions: Box3[]): Set<Solid> {
    const boxes = [...this.physics.solids.all()].map((solid) => [solid, this.boundsOf(solid)] as const);
    const within = (places: Box3[]) => boxes.filter(([, box]) => places.some((place) => place.intersectsBox(box)));
    const free = within(regions).flatMap(([solid, box]) => (this.isFree(solid) ? box : []));
    return new Set(within([...regions, ...free]).map(([solid]) => solid));
  }

  private boundsOf({ rigid }: Solid): Box3 {
    const numbers = this.physics.engine.floatsAt(rigid.getWorldBounds(), 6);
    return new Box3(new Vector3().fromArray(numbers), new Vector3().fromArray(numbers, 3)).expandByScalar(0.02);
  }

  /** Whether soft bodies can push it. A proxy has no joints or wheels, so a body that has them only pushes. */
  private isFree({ rigid }: Solid): boolean {
    const { engine } = this.physics;
    const body = engine.asDynamic(rigid);
    if (!body || engine.isKinematic(body) || this.physics.isJointed(rigid)) return false;
    return !body.getActorFlags().isSet(engine.px.PxActorFlagEnum.eDISABLE_GRAVITY);
  }

  private add(solid: Solid): R.RigidBody {
    const { rapier, world } = this;
    const proxy = world.createRigidBody(rapier.RigidBodyDesc.fixed());
    for (const collider of collidersLike(rapier, this.physics.engine, solid.rigid))
      world.createCollider(collider, proxy);
    this.proxies.set(solid, proxy);
    return proxy;
  }

  /** @returns Whether it is moving. */
  private place(solid: Solid, proxy: R.RigidBody, isNew: boolean): boolean {
    const { engine } = this.physics;
    const { Dynamic, Fixed, KinematicVelocityBased } = this.rapier.RigidBodyType;
    const body = engine.asBody(solid.rigid);
    const type = !body ? Fixed : this.isFree(solid) ? Dynamic : KinematicVelocityBased;
    if (!proxy.isEnabled()) proxy.setEnabled(true);
    if (proxy.bodyType() !== type) proxy.setBodyType(type, true);
    if (body && type === Dynamic && proxy.userData !== body.getMass()) this.copyMass(proxy, body);

    const pose = engine.poseOf(solid.rigid);
    const [position, turn] = [new Vector3().fromArray(pose, 4), new Quaternion().fromArray(pose).normalize()];
    const { linear, angular } = solid.surface ?? velocitiesOf(body);
    const hasStrayed = isNew || position.distanceTo(proxy.translation()) + turn.angleTo(turnOf(proxy)) > POSE_TOLERANCE;
    // While the body does what its proxy does, the proxy is left alone, and can fall asleep with what it rests on.
    const expected =
      this.handed.get(solid) ?? (type === Dynamic && !proxy.isSleeping() ? undefined : velocitiesIn(proxy));
    const isAsExpected =
      expected && linear.distanceTo(expected.linear) + angular.distanceTo(expected.angular) < VELOCITY_TOLERANCE;
    if (isAsExpected && !hasStrayed && !solid.surface)
      return type !== Dynamic && linear.length() + angular.length() > 0;
    const isMoving = hasStrayed || linear.length() + angular.length() > 0;
    proxy.setTranslation(position, false);
    proxy.setRotation(turn, false);
    // A belt's motion is given at its origin, and Rapier's at its center of mass, which is there while it has no mass.
    proxy.setLinvel(linear, isMoving);
    proxy.setAngvel(angular, isMoving);
    return isMoving;
  }

  private copyMass(proxy: R.RigidBody, body: PhysX.PxRigidBody): void {
    const { position, quaternion } = poseFrom(this.physics.engine.floatsAt(body.getCMassLocalPose(), 7));
    const inertia = new Vector3().copy(body.getMassSpaceInertiaTensor());
    proxy.setAdditionalMassProperties((proxy.userData = body.getMass()), position, inertia, quaternion, true);
  }
}

function turnOf(proxy: R.RigidBody): Quaternion {
  const { x, y, z, w } = proxy.rotation();
  return new Quaternion(x, y, z, w).normalize();
}

function velocitiesIn(proxy: R.RigidBody): SurfaceMotion {
  return { linear: new Vector3().copy(proxy.linvel()), angular: new Vector3().copy(proxy.angvel()) };
}
