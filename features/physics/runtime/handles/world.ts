import type PhysX from 'physx-js-webidl';
import { Matrix4, Quaternion, Vector3, type InstancedMesh } from 'three';
import { UserError } from '../../../../core/errors';
import { PHYSICS_DEFAULTS } from '../../../../core/model/components/physics';
import { FLAT_HULL } from '../../../../core/model/components/physics-diagnostics';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../../core/runtime/context/play-context';
import { defineRequests, type Requests } from '../../../../core/runtime/context/requests';
import type { Spawning, System } from '../../../../core/runtime/context/system';
import { Body } from '../../../../core/runtime/physics/body';
import { planColliders, primitiveOf } from '../../../../core/runtime/physics/collider-plan';
import { collidersFor } from '../../../../core/runtime/physics/colliders';
import { MeshCooker } from '../../../../core/runtime/physics/cooking';
import { addressOf, loadPhysX, type PhysXCode, velocitiesOf } from '../../../../core/runtime/physics/engine';
import { instancesOf, isWithinReach, type Part } from '../../../../core/runtime/physics/parts';
import { startedPhysics, startPhysics, type PhysicsWorld } from '../../../../core/runtime/physics/physics-world';
import { raycast } from '../../../../core/runtime/physics/raycast';
import { spawnedPhysics } from '../spawned';
import { eventRequests } from './events';
import { jointRequests } from './joints';

const COMBINE_MODES = { average: 'eAVERAGE', min: 'eMIN', multiply: 'eMULTIPLY', max: 'eMAX' } as const;

interface Recipe {
  shape: 'auto' | 'convex' | 'trimesh';
  /** In kg/m³. Null for a static body. */
  density: number | null;
  material: number | null;
}

type Hit = [node: number | null, point: number[], normal: number[], distance: number];

const vectorOf = (numbers: number[]): Vector3 => new Vector3().fromArray(numbers);

/** Answers scripts' physics requests, whose arguments Python has checked. A body is named by its PhysX address. */
export class WorldBridge implements System {
  readonly requests: Requests;
  readonly spawning: Spawning;
  private readonly added = new Map<number, Body>();
  private readonly materials: PhysX.PxMaterial[] = [];
  /** For each instanced mesh, an invisible object per instance, which that instance's body moves. */
  private readonly instanced = new Map<Actor, Actor[]>();
  private code: PhysXCode | undefined;
  private cooker: MeshCooker | undefined;

  constructor(private readonly play: PlayContext) {
    this.requests = { ...eventRequests(play), ...jointRequests(play), ...this.worldRequests };
    const spawned = spawnedPhysics(play);
    this.spawning = { ...spawned, remove: (actors) => (spawned.remove(actors), this.removeAddedTo(new Set(actors))) };
  }

  private readonly worldRequests = defineRequests({
    start_world: (): void => void this.physics,
    raycast: (origin: number[], direction: number[], distance: number, ignored: number | null): Hit | undefined => {
      if (!startedPhysics(this.play)) return undefined;
      const { engine, solids } = this.physics;
      const skipped = solids.allOf(ignored === null ? undefined : this.play.at(ignored)).map(({ rigid }) => rigid);
      const hit = raycast(engine, vectorOf(origin), vectorOf(direction), distance, skipped);
      return hit && [solids.at(hit.actor)?.owner.index ?? null, [...hit.point], [...hit.normal], hit.distance];
    },
    set_gravity: (gravity: number[]): void => {
      const { engine } = this.physics;
      engine.scene.setGravity(engine.vector(vectorOf(gravity)));
      for (const { rigid } of [...this.physics.bodies, ...this.added.values()]) engine.wake(rigid);
    },
    create_material: (friction: keyof typeof COMBINE_MODES, restitution: keyof typeof COMBINE_MODES): number => {
      const { physics, px } = this.physics.engine;
      const material = physics.createMaterial(0, 0, 0);
      material.setFrictionCombineMode(px.PxCombineModeEnum[COMBINE_MODES[friction]]);
      material.setRestitutionCombineMode(px.PxCombineModeEnum[COMBINE_MODES[restitution]]);
      return this.materials.push(material) - 1;
    },
    set_material: (id: number, resting: number, sliding: number, restitution: number): void => {
      this.materials[id]!.setStaticFriction(resting);
      this.materials[id]!.setDynamicFriction(sliding);
      this.materials[id]!.setRestitution(restitution);
    },
    add_body: (node: number, recipe: Recipe): number => {
      const actor = this.bodiless(node);
      return this.add(actor, actor, (matrix) => instancesOf(actor.object, matrix), recipe);
    },
    add_instances: (node: number, recipe: Recipe): number[] => {
      const owner = this.bodiless(node);
      const parts = instancesOf(owner.object, worldMatrixOf(owner.object));
      const standIns: Actor[] = [];
      this.instanced.set(owner, standIns);
      return parts.map(({ geometry, matrix: world }) => {
        const standIn = this.play.spawn((id) => ({ op: 'make', id, type: 'Object3D', with: [] }));
        standIn.object.matrix
          .copy(world)
          .decompose(standIn.object.position, standIn.object.quaternion, standIn.object.scale);
        standIns.push(Object.assign(standIn, { name: owner.label }));
        return this.add(standIn, owner, (matrix) => [{ geometry, matrix }], recipe);
      });
    },
    remove_body: (address: number): void => {
      this.physics.removeBody(this.addedAt(address));
      this.added.delete(address);
    },
    /** The quaternion, the position, the linear and angular velocities, and the mass. */
    body_state: (address: number): number[] => {
      const body = this.addedAt(address);
      const { linear, angular } = velocitiesOf(body.dynamic);
      return [...body.pose(), ...linear, ...angular, body.dynamic?.getMass() ?? 0];
    },
    drive_added: (address: number, action: string, numbers: number[]): void => {
      const body = this.addedAt(address);
      const [position, quaternion] = [vectorOf(numbers), new Quaternion().fromArray(numbers, 3)];
      if (action === 'pose') body.teleport(position, quaternion);
      else if (action === 'target') body.moveTo(position, quaternion);
      else body.drive(action, position);
    },
  });

  /** A request cannot wait for a file, so PhysX's code is fetched now, and started only on first use. */
  async prepare(): Promise<void> {
    if (!startedPhysics(this.play)) this.code = await loadPhysX(this.play.services);
  }

  /** Writes the poses of instances' bodies into their meshes. */
  update(): void {
    for (const [{ index, object }, standIns] of this.instanced) {
      const toMesh = worldMatrixOf(object).invert();
      const numbers = (object as InstancedMesh).instanceMatrix.array.slice() as Float32Array;
      const matrix = new Matrix4();
      standIns.forEach((standIn, i) => matrix.multiplyMatrices(toMesh, standIn.object.matrix).toArray(numbers, 16 * i));
      this.play.perform({ op: 'instances', id: index, key: 'instanceMatrix', numbers });
    }
  }

  private get physics(): PhysicsWorld {
    const { play } = this;
    return startedPhysics(play) ?? play.untimed(() => startPhysics(play, this.code!));
  }

  private addedAt(address: number): Body {
    const body = this.added.get(address);
    if (!body) throw new UserError('the object of this body has been despawned');
    return body;
  }

  private removeAddedTo(actors: ReadonlySet<Actor>): void {
    for (const [address, { actor }] of this.added) if (actors.has(actor)) this.worldRequests.remove_body(address);
  }

  private bodiless(node: number): Actor {
    const actor = this.play.at(node)!;
    if (this.physics.solids.allOf(actor)[0]?.owner === actor)
      throw new UserError(`"${actor.label}" has a body already`);
    return actor;
  }

  private add(actor: Actor, owner: Actor, partsAt: (matrix: Matrix4) => Part[], recipe: Recipe): number {
    const { physics, play } = this;
    const { shape, density } = recipe;
    const world = worldMatrixOf(actor.object);
    const [first] = partsAt(world);
    if (!first) throw new UserError(`"${owner.label}" has no geometry to collide with`);
    if (shape === 'auto' && !primitiveOf(first))
      throw new UserError(
        `"${owner.label}" is not a box, a sphere or a capsule. Use add_dynamic_convex or add_static_trimesh`,
      );
    if (!isWithinReach(partsAt(world), world)) throw new UserError(`"${owner.label}" is too large or too far away`);

    const kind = density === null ? 'static' : 'dynamic';
    const body = new Body(physics.engine, play, actor, kind);
    const plan = planColliders({ ...PHYSICS_DEFAULTS, shape, body: kind }, partsAt(body.ownMatrix), body.ownMatrix);
    const material =
      this.materials[recipe.material ?? -1] ??
      physics.solids.material(PHYSICS_DEFAULTS.friction, PHYSICS_DEFAULTS.restitution);
    const onFailure = (): void => play.warnAbout(owner, FLAT_HULL);
    for (const collider of collidersFor((this.cooker ??= new MeshCooker(physics.engine)), plan, onFailure))
      physics.solids.attach(body.rigid, collider, material);
    if (density !== null) body.setDensity(density);
    physics.addBody(body, { owner });
    this.added.set(addressOf(body.rigid), body);
    return addressOf(body.rigid);
  }
}
