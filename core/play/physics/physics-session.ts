import type PhysX from 'physx-js-webidl';
import { Matrix4, type InstancedMesh, type Mesh } from 'three';
import { physics, type PhysicsSettings } from '../../components/physics';
import { FIXED_STEP } from '../clock';
import type { Tally } from '../protocol';
import type { Session, SessionFactory } from '../session';
import { worldMatrixOf, type Actor, type Stage } from '../stage';
import { Body } from './body';
import { collidersFor, isWithinReach, type Part } from './colliders';
import { Kitchen } from './cooking';
import { Engine } from './engine';

export const startPhysics: SessionFactory = async (stage) => {
  const actors = stage.actors.filter(({ entries }) => physics.isOn(entries));
  if (!actors.length) return undefined;
  return new PhysicsSession(await Engine.load(await stage.services.runtimeFile('physx-js-webidl.wasm')), stage, actors);
};

export class PhysicsSession implements Session {
  /** Parents first, so that a body inside another is placed after it. */
  readonly bodies: Body[] = [];
  private readonly byActor = new Map<Actor, Body>();
  private readonly moving: Body[];
  private readonly kitchen: Kitchen;
  private readonly materials = new Map<string, PhysX.PxMaterial>();

  constructor(
    readonly engine: Engine,
    private readonly stage: Stage,
    actors: Actor[],
  ) {
    this.kitchen = new Kitchen(engine);
    for (const actor of actors) this.addBody(actor, physics.read(actor.entries));
    this.moving = this.bodies.filter(({ kind }) => kind !== 'static');
  }

  /** The body of this node or of the nearest one above it. */
  bodyOf(actor: Actor | undefined): Body | undefined {
    return actor && (this.byActor.get(actor) ?? this.bodyOf(this.stage.parentOf(actor)));
  }

  step(): void {
    for (const body of this.moving) if (body.kind === 'kinematic') body.followNode();
    this.engine.scene.simulate(FIXED_STEP);
    this.engine.scene.fetchResults(true);
    for (const body of this.moving) body.moveNode();
  }

  tally(): Partial<Tally> {
    return { bodies: this.bodies.length };
  }

  private addBody(actor: Actor, settings: PhysicsSettings): void {
    const { engine, stage } = this;
    const warn = (text: string): void => stage.warn(`"${actor.label}" ${text}`, actor);
    if (settings.body === 'soft') return warn('is a soft body, which Play does not simulate. It stays where it is.');
    const world = worldMatrixOf(actor.object, new Matrix4());
    if (!isWithinReach(this.partsOf(actor, world), world)) return warn('is too large or too far away to simulate.');
    if (settings.shape === 'pieces') warn('is not split into convex pieces, and collides as one hull for each mesh.');
    if (settings.shape === 'trimesh' && settings.body === 'dynamic') {
      warn('has a triangle mesh, which cannot be dynamic, so it is static. Choose Convex hull to let it move.');
      settings = { ...settings, body: 'static' };
    }

    const body = new Body(engine, stage, actor, settings.body as Body['kind']);
    const { px } = engine;
    const role = settings.trigger ? px.PxShapeFlagEnum.eTRIGGER_SHAPE : px.PxShapeFlagEnum.eSIMULATION_SHAPE;
    const flags = new px.PxShapeFlags(role | px.PxShapeFlagEnum.eSCENE_QUERY_SHAPE);
    // With the default filter, a shape whose words are zero collides with nothing.
    const filter = new px.PxFilterData(1, 1, 0, 0);
    const parts = this.partsOf(actor, body.ownMatrix);
    for (const collider of collidersFor(engine, this.kitchen, settings, parts, body.ownMatrix)) {
      const shape = engine
        .staticsOf(px.PxRigidActorExt)
        .createExclusiveShape(body.rigid, collider.geometry, this.materialFor(settings), flags);
      shape.setLocalPose(engine.pose(collider.position, collider.quaternion));
      shape.setSimulationFilterData(filter);
    }
    if (body.dynamic) body.setMass(settings.mass);
    engine.scene.addActor(body.rigid);
    this.bodies.push(body);
    this.byActor.set(actor, body);
  }

  /** A mesh collides as itself. Any other node collides as the meshes below it that have no body of their own. */
  private partsOf(actor: Actor, matrix: Matrix4, isOwner = true): Part[] {
    const toActor = worldMatrixOf(actor.object, new Matrix4()).invert();
    const parts = this.stage.graph.partsOf(actor.object).flatMap((part): Part[] => {
      const mesh = part as Mesh & Partial<InstancedMesh>;
      if (!mesh.isMesh || !mesh.geometry.getAttribute('position')?.count) return [];
      const placed =
        part === actor.object ? matrix : worldMatrixOf(part, new Matrix4()).premultiply(toActor).premultiply(matrix);
      const instances = Array.from({ length: mesh.isInstancedMesh ? mesh.count : 1 }, () => new Matrix4());
      instances.forEach((instance, i) => mesh.getMatrixAt?.(i, instance));
      return instances.map((instance) => ({ geometry: mesh.geometry, matrix: instance.premultiply(placed) }));
    });
    if (isOwner && 'isMesh' in actor.object) return parts;
    const below = this.stage.childrenOf(actor).filter(({ entries }) => !physics.isOn(entries));
    return parts.concat(
      below.flatMap((child) => this.partsOf(child, matrix.clone().multiply(child.object.matrix), false)),
    );
  }

  private materialFor(settings: PhysicsSettings): PhysX.PxMaterial {
    const friction = Math.min(Math.max(settings.friction, 0), 1e6);
    const restitution = Math.min(Math.max(settings.restitution, 0), 1);
    const key = `${friction}/${restitution}`;
    if (!this.materials.has(key))
      this.materials.set(key, this.engine.physics.createMaterial(friction, friction, restitution));
    return this.materials.get(key)!;
  }
}
