// Soft bodies live in Rapier and all else in PhysX. Each rigid body near a soft one has a stand-in in Rapier, which is
// put in its place before every step. What the step does to a free stand-in is handed back to PhysX.
import type * as R from '@dimforge/rapier3d-simd-compat';
import type PhysX from 'physx-js-webidl';
import { Box3, Quaternion, Vector3 } from 'three';
import { FIXED_STEP } from '../clock';
import { addressOf } from '../physics/engine';
import type { PhysicsSession } from '../physics/physics-session';
import type { Rapier } from '../physics/rapier';
import type { Solid } from '../physics/solids';
import { collidersLike } from './proxy-shapes';
import type { SoftBody } from './soft-body';

/** In metres. A rigid body at 30 m/s has its stand-in a step before it arrives. */
const MARGIN = 0.5;
/** In m/s and rad/s. Anything slower leaves a sleeping soft body asleep. */
const STIR = 0.02;
const STILL = { linear: new Vector3(), angular: new Vector3() };

export class Proxies {
  private readonly proxies = new Map<Solid, R.RigidBody>();
  private active = new Set<Solid>();

  constructor(
    private readonly rapier: Rapier,
    private readonly world: R.World,
    private readonly physics: PhysicsSession,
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
      const proxy = this.proxies.get(solid) ?? this.add(solid);
      if (!this.place(solid, proxy) || proxy.isDynamic()) continue;
      const bounds = this.boundsOf(solid);
      for (const { reach, simulated } of softBodies) if (bounds.intersectsBox(reach)) simulated.wakeUp();
    }
  }

  /** Call it after Rapier's step, and before PhysX's. */
  pushBack(softBodies: readonly SoftBody[]): void {
    const { world } = this;
    const { engine } = this.physics;
    const touched = new Set<R.RigidBody | null>();
    for (const { simulated } of softBodies) {
      const skin = simulated.meshCollider(0);
      if (skin) world.contactPairsWith(skin, (other) => touched.add(other.parent()));
    }
    const { eVELOCITY_CHANGE } = engine.px.PxForceModeEnum;
    for (const solid of this.active) {
      const proxy = this.proxies.get(solid)!;
      if (!proxy.isDynamic() || !touched.has(proxy)) continue;
      const body = this.movable(solid)!;
      // PhysX will add gravity itself.
      const linear = new Vector3().copy(proxy.linvel()).addScaledVector(world.gravity, -FIXED_STEP);
      const angular = new Vector3().copy(proxy.angvel());
      if (!Number.isFinite(linear.length() + angular.length())) continue;
      body.addForce(engine.vector(linear.sub(body.getLinearVelocity())), eVELOCITY_CHANGE);
      body.addTorque(engine.vector(angular.sub(body.getAngularVelocity())), eVELOCITY_CHANGE);
    }
  }

  /** With what the free ones among them rest on. */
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

  private movable({ rigid }: Solid): PhysX.PxRigidBody | undefined {
    const { engine } = this.physics;
    return engine.isStatic(rigid) ? undefined : engine.wrap(addressOf(rigid), engine.px.PxRigidBody);
  }

  /** A stand-in knows nothing of joints or wheels, so a body that has them pushes and feels nothing back. */
  private isFree(solid: Solid): boolean {
    const [{ px }, body] = [this.physics.engine, this.movable(solid)];
    return (
      body?.getType() === px.PxActorTypeEnum.eRIGID_DYNAMIC &&
      !body.getRigidBodyFlags().isSet(px.PxRigidBodyFlagEnum.eKINEMATIC) &&
      !body.getActorFlags().isSet(px.PxActorFlagEnum.eDISABLE_GRAVITY) &&
      !this.physics.isJointed(solid.rigid)
    );
  }

  private add(solid: Solid): R.RigidBody {
    const { rapier, world } = this;
    const proxy = world.createRigidBody(rapier.RigidBodyDesc.fixed());
    for (const collider of collidersLike(rapier, this.physics.engine, solid.rigid)) world.createCollider(collider, proxy);
    this.proxies.set(solid, proxy);
    return proxy;
  }

  /** @returns Whether it is moving. */
  private place(solid: Solid, proxy: R.RigidBody): boolean {
    const { engine } = this.physics;
    const { Dynamic, Fixed, KinematicVelocityBased } = this.rapier.RigidBodyType;
    const body = this.movable(solid);
    const type = !body ? Fixed : this.isFree(solid) ? Dynamic : KinematicVelocityBased;
    if (!proxy.isEnabled()) proxy.setEnabled(true);
    if (proxy.bodyType() !== type) proxy.setBodyType(type, true);
    if (body && type === Dynamic && proxy.userData !== body.getMass()) this.weigh(proxy, body);

    const pose = engine.poseOf(solid.rigid);
    const [position, turn] = [new Vector3().fromArray(pose, 4), new Quaternion().fromArray(pose)];
    const { linear, angular } = solid.surface ?? (body ? velocitiesOf(body) : STILL);
    const isMoving = linear.length() + angular.length() > STIR || position.distanceTo(proxy.translation()) > 0.01;
    const { x, y, z, w } = proxy.rotation();
    const isTurned = turn.angleTo(new Quaternion(x, y, z, w)) > 0.01;
    if (!isMoving && !isTurned && proxy.userData !== undefined && (!body || proxy.isSleeping())) return false;
    proxy.userData ??= 0;
    proxy.setTranslation(position, false);
    proxy.setRotation(turn, false);
    // A belt's motion is given at its origin, and Rapier's at its centre of mass, which is there while it has no mass.
    proxy.setLinvel(linear, isMoving);
    proxy.setAngvel(angular, isMoving);
    return isMoving || isTurned;
  }

  private weigh(proxy: R.RigidBody, body: PhysX.PxRigidBody): void {
    const frame = [...this.physics.engine.floatsAt(body.getCMassLocalPose(), 7)];
    const inertia = new Vector3().copy(body.getMassSpaceInertiaTensor());
    const [centre, axes] = [new Vector3().fromArray(frame, 4), new Quaternion().fromArray(frame)];
    proxy.setAdditionalMassProperties((proxy.userData = body.getMass()), centre, inertia, axes, true);
  }
}

function velocitiesOf(body: PhysX.PxRigidBody): typeof STILL {
  const linear = new Vector3().copy(body.getLinearVelocity());
  return { linear, angular: new Vector3().copy(body.getAngularVelocity()) };
}
