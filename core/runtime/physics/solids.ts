import type PhysX from 'physx-js-webidl';
import type { Vector3 } from 'three';
import { clamp } from 'three/src/math/MathUtils.js';
import { getOrInsert } from '../../collections';
import type { Actor, PlayContext } from '../context/play-context';
import type { Collider } from './colliders';
import { addressOf, type Engine } from './engine';

const MAX_FRICTION = 1e6;

/** The velocities of a surface, in world axes, at the actor's origin. */
export interface SurfaceMotion {
  readonly linear: Vector3;
  readonly angular: Vector3;
}

/** A PhysX actor, the node that it is the body of, and the node that scripts know it as. */
export interface Solid {
  readonly rigid: PhysX.PxRigidActor;
  readonly actor: Actor;
  readonly owner: Actor;
  /** The surface velocity of a belt or a roller, whose PhysX actor is moved back after every step. */
  surface?: SurfaceMotion;
}

/** Every PhysX actor that a script, a joint or a sensor can meet, whichever system made it. */
export class Solids {
  private readonly byAddress = new Map<number, Solid>();
  private readonly byActor = new Map<Actor, Solid>();
  private readonly byOwner = new Map<Actor, Set<Solid>>();
  /** The flags that each shape of a suspended actor had. */
  private readonly suspended = new Map<number, PhysX.PxShapeFlagEnum[][]>();
  private readonly materials = new Map<string, PhysX.PxMaterial>();
  private readonly shapeFlags: Record<'solid' | 'trigger', PhysX.PxShapeFlags>;

  constructor(
    private readonly engine: Engine,
    private readonly play: PlayContext,
  ) {
    const { PxShapeFlags, PxShapeFlagEnum: flag } = engine.px;
    const seen = flag.eSCENE_QUERY_SHAPE | flag.eVISUALIZATION;
    this.shapeFlags = {
      solid: new PxShapeFlags(flag.eSIMULATION_SHAPE | seen),
      trigger: new PxShapeFlags(flag.eTRIGGER_SHAPE | seen),
    };
  }

  /**
   * Registers `rigid` as the body of `actor` and its descendants. If a node gets several, `nearestTo` gives the first.
   * @param owner The node that rays and touches report, such as the robot for a link.
   */
  add(rigid: PhysX.PxRigidActor, actor: Actor, owner = actor): Solid {
    const solid = { rigid, actor, owner };
    this.byAddress.set(addressOf(rigid), solid);
    if (!this.byActor.has(actor)) this.byActor.set(actor, solid);
    getOrInsert(this.byOwner, owner, () => new Set()).add(solid);
    return solid;
  }

  remove(solid: Solid): void {
    const { rigid, actor, owner } = solid;
    this.byAddress.delete(addressOf(rigid));
    if (this.byActor.get(actor) === solid) this.byActor.delete(actor);
    this.byOwner.get(owner)?.delete(solid);
    if (!this.byOwner.get(owner)?.size) this.byOwner.delete(owner);
  }

  all(): Iterable<Solid> {
    return this.byAddress.values();
  }

  at(address: number): Solid | undefined {
    return this.byAddress.get(address);
  }

  /** The body of this node or of the nearest one above it. */
  nearestTo(actor: Actor | undefined): Solid | undefined {
    return actor && (this.byActor.get(actor) ?? this.nearestTo(this.play.parentOf(actor)));
  }

  /** The body of `nearestTo`, and all others with the same owner. */
  allOf(actor: Actor | undefined): Solid[] {
    if (!actor) return [];
    const owned = this.byOwner.get(this.byActor.get(actor)?.owner ?? actor);
    return owned ? [...owned] : this.allOf(this.play.parentOf(actor));
  }

  /** Gives an actor a shape that collides, is found by rays and shows in the debug overlay. */
  attach(rigid: PhysX.PxRigidActor, collider: Collider, material: PhysX.PxMaterial, isTrigger = false): PhysX.PxShape {
    const { engine } = this;
    const flags = this.shapeFlags[isTrigger ? 'trigger' : 'solid'];
    const shape = engine
      .staticsOf(engine.px.PxRigidActorExt)
      .createExclusiveShape(rigid, collider.geometry, material, flags);
    engine.px.destroy(collider.geometry);
    shape.setLocalPose(engine.pose(collider.position, collider.quaternion));
    shape.setSimulationFilterData(engine.defaultFilter);
    return shape;
  }

  isTrigger(rigid: PhysX.PxRigidActor): boolean {
    const { eTRIGGER_SHAPE } = this.engine.px.PxShapeFlagEnum;
    return this.engine.shapesOf(rigid).some((shape) => shape.getFlags().isSet(eTRIGGER_SHAPE));
  }

  /** Takes an actor's shapes out of the world, or puts them back. Without `collides`, only rays and the walker meet them. */
  setPresent(rigid: PhysX.PxRigidActor, isPresent: boolean, collides = isPresent): void {
    const flag = this.engine.px.PxShapeFlagEnum;
    for (const shape of this.engine.shapesOf(rigid)) {
      shape.setFlag(flag.eSIMULATION_SHAPE, collides);
      shape.setFlag(flag.eSCENE_QUERY_SHAPE, isPresent);
    }
  }

  /** Makes an actor a weightless ghost that nothing meets, or undoes that. It stays in the scene, since systems go on driving it. */
  setSuspended(rigid: PhysX.PxRigidActor, isSuspended: boolean): void {
    const { engine, suspended } = this;
    const address = addressOf(rigid);
    if (isSuspended === suspended.has(address)) return;
    const { eSIMULATION_SHAPE, eTRIGGER_SHAPE, eSCENE_QUERY_SHAPE } = engine.px.PxShapeFlagEnum;
    const raisedOn = (shape: PhysX.PxShape) =>
      [eSIMULATION_SHAPE, eTRIGGER_SHAPE, eSCENE_QUERY_SHAPE].filter((flag) => shape.getFlags().isSet(flag));
    const shapes = engine.shapesOf(rigid);
    const flags = suspended.get(address) ?? shapes.map(raisedOn);
    shapes.forEach((shape, i) => flags[i]?.forEach((flag) => shape.setFlag(flag, !isSuspended)));
    rigid.setActorFlag(engine.px.PxActorFlagEnum.eDISABLE_GRAVITY, isSuspended);
    if (isSuspended) suspended.set(address, flags);
    else suspended.delete(address);
  }

  /** The material is shared, so do not change it. */
  material(friction: number, restitution: number): PhysX.PxMaterial {
    const grip = clamp(friction, 0, MAX_FRICTION);
    const create = () => this.engine.physics.createMaterial(grip, grip, clamp(restitution, 0, 1));
    return getOrInsert(this.materials, `${friction}/${restitution}`, create);
  }
}
