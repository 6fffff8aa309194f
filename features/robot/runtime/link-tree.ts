import type PhysX from 'physx-js-webidl';
import type { Quaternion, Vector3 } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import type { Engine } from '../../../core/runtime/physics/engine';
import type { ArticulationSettings } from '../model/components';
import type { ArticulatedJoint } from './articulated-joint';

/** In rad/s. PhysX's default of 50 would brake a small wheel. */
const MAX_SPIN = 1e4;

/** One PhysX articulation: a whole robot, or the part below a floating joint. Each link has one degree of freedom. */
export class LinkTree {
  readonly articulation: PhysX.PxArticulationReducedCoordinate;
  private cache!: PhysX.PxArticulationCache;
  private readonly loadsFlag: PhysX.PxArticulationCacheFlags;
  private hasLoads = false;

  constructor(
    readonly engine: Engine,
    { selfcollision, iterations }: ArticulationSettings,
  ) {
    const { px } = engine;
    const articulation = (this.articulation = engine.physics.createArticulationReducedCoordinate());
    articulation.setArticulationFlag(px.PxArticulationFlagEnum.eDISABLE_SELF_COLLISION, !selfcollision);
    articulation.setArticulationFlag(px.PxArticulationFlagEnum.eDRIVE_LIMITS_ARE_FORCES, true);
    articulation.setSolverIterationCounts(clamp(iterations, 1, 255), 1);
    // Asleep, it would stop short of a slow drive's target, and its sensors would read stale loads.
    articulation.setSleepThreshold(0);
    this.loadsFlag = new px.PxArticulationCacheFlags(px.PxArticulationCacheFlagEnum.eLINK_INCOMING_JOINT_FORCE);
  }

  addLink(parent: PhysX.PxArticulationLink | undefined, position: Vector3, quaternion: Quaternion) {
    const above = parent ?? (null as unknown as PhysX.PxArticulationLink);
    const link = this.articulation.createLink(above, this.engine.pose(position, quaternion));
    // PhysX's defaults are 0.05, with which a free pendulum runs down.
    link.setLinearDamping(0);
    link.setAngularDamping(0);
    link.setMaxAngularVelocity(MAX_SPIN);
    return link;
  }

  /** Adds the articulation to the scene. Call it once all its links exist. */
  start(joints: readonly ArticulatedJoint[], hasFixedBase: boolean): void {
    const { engine, articulation } = this;
    const { px, substeps } = engine;
    articulation.setArticulationFlag(px.PxArticulationFlagEnum.eFIX_BASE, hasFixedBase);
    engine.scene.addArticulation(articulation);
    const cache = (this.cache = articulation.createCache());
    const forceFlag = new px.PxArticulationCacheFlags(px.PxArticulationCacheFlagEnum.eFORCE);
    const [first, places] = [engine.indexBehind(cache.jointForce), joints.map(({ link }) => link.getLinkIndex() - 1)];
    substeps.before.push((left) => {
      this.hasLoads = false;
      if (!joints.length) return;
      for (const [i, force] of joints.map((joint) => joint.drive(substeps.length, left)).entries())
        engine.floats[first + places[i]!] = force;
      articulation.applyCache(cache, forceFlag, true);
    });
  }

  /** The load on a link's joint in the last substep: the force at index 0, and the torque at 4. */
  wrenchOn(link: PhysX.PxArticulationLink): Float32Array {
    if (!this.hasLoads) this.articulation.copyInternalStateToCache(this.cache, this.loadsFlag);
    this.hasLoads = true;
    const start = 8 * link.getLinkIndex();
    return this.engine.floatsAt(this.cache.linkIncomingJointForce, start + 8).subarray(start);
  }
}
