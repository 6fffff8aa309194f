import type PhysX from 'physx-js-webidl';
import { Matrix4, Quaternion, Vector3, type Box3, type Object3D } from 'three';
import { PHYSICS_DEFAULTS } from '../../../core/model/components/physics';
import { decompose } from '../../../core/model/nodes/transform';
import { worldMatrixOf } from '../../../core/runtime/context/play-context';
import { fitted } from '../../../core/runtime/physics/collider-plan';
import { REACH } from '../../../core/runtime/physics/parts';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';

const world = new Matrix4();

/** A kinematic body of boxes that follows an object. The object may be a part of a model, and not a node. */
export class FollowingBoxes {
  readonly rigid: PhysX.PxRigidDynamic;
  private readonly shapes: PhysX.PxShape[];
  private readonly followed = new Matrix4();
  private scale: Vector3 | undefined;
  private isPresent = true;

  constructor(
    private readonly physics: PhysicsWorld,
    private readonly object: Object3D,
    private readonly boxes: readonly Box3[],
    private readonly stopsBodies: boolean,
  ) {
    const { engine, solids } = physics;
    this.rigid = engine.physics.createRigidDynamic(engine.pose());
    this.rigid.setRigidBodyFlag(engine.px.PxRigidBodyFlagEnum.eKINEMATIC, true);
    const material = solids.material(PHYSICS_DEFAULTS.friction, PHYSICS_DEFAULTS.restitution);
    this.shapes = boxes.map(() =>
      solids.attach(this.rigid, { geometry: new engine.px.PxBoxGeometry(1, 1, 1) }, material),
    );
    solids.setPresent(this.rigid, true, stopsBodies);
    const pose = this.fit();
    if (!pose) return;
    this.rigid.setGlobalPose(pose);
    engine.scene.addActor(this.rigid);
    physics.touches.hideFromTriggers(this.rigid);
  }

  /** Call it before each step. */
  follow(isPresent: boolean): void {
    if (isPresent !== this.isPresent)
      this.physics.solids.setPresent(this.rigid, isPresent, isPresent && this.stopsBodies);
    this.isPresent = isPresent;
    if (!isPresent || !this.scale || worldMatrixOf(this.object, world).equals(this.followed)) return;
    const pose = this.fit();
    if (pose) this.physics.engine.substeps.sweep(this.rigid, pose);
  }

  /** Gives the shapes the object's scale. @returns Its pose, unless that is too large or too far to simulate. */
  private fit(): PhysX.PxTransform | undefined {
    const { engine } = this.physics;
    const { elements } = worldMatrixOf(this.object, this.followed);
    if (!elements.every((number) => Math.abs(number) < REACH)) return undefined;
    const { position, quaternion, scale } = decompose(elements);
    if (!this.scale || this.scale.distanceTo(new Vector3(...scale)) > 1e-4 * this.scale.length()) {
      this.scale = new Vector3(...scale);
      this.boxes.forEach((box, i) => {
        const { half, position: center } = fitted('box', box, new Matrix4().makeScale(...scale));
        engine.lend(new engine.px.PxBoxGeometry(half.x, half.y, half.z), (sized) => this.shapes[i]!.setGeometry(sized));
        this.shapes[i]!.setLocalPose(engine.pose(center));
      });
    }
    return engine.pose(new Vector3(...position), new Quaternion(...quaternion));
  }
}
