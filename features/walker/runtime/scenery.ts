import { Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { PHYSICS_DEFAULTS } from '../../../core/model/components/physics';
import { script } from '../../../core/model/components/script';
import type { Node } from '../../../core/model/nodes/format';
import { decompose } from '../../../core/model/nodes/transform';
import { isInsideScripted } from '../../../core/model/world-format/scenery';
import { isGridSize, looseTerrain, terrainProblem } from '../../../core/model/world-format/terrain';
import type { NodeActor } from '../../../core/runtime/context/play-context';
import { worldMatrixOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { Body } from '../../../core/runtime/physics/body';
import { planColliders } from '../../../core/runtime/physics/collider-plan';
import { collidersFor, type Collider } from '../../../core/runtime/physics/colliders';
import { MeshCooker } from '../../../core/runtime/physics/cooking';
import { isWithinReach, partsOf, type Part } from '../../../core/runtime/physics/parts';
import type { PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { workingPartsOf } from '../../../core/runtime/physics/scenery-rules';
import { heightfieldOf } from './heightfield';

const SETTINGS = { ...PHYSICS_DEFAULTS, body: 'static' as const };

interface Fixture {
  body: Body;
  revision: number;
  isPresent: boolean;
}

/** Gives colliders to the nodes that have no Physics of their own. */
export class Scenery {
  private readonly fixtures: Fixture[] = [];
  private readonly cooker: MeshCooker;
  private readonly workingParts: ReadonlySet<Object3D>;
  /** In a scene only Physics stops a body, with or without a walker. */
  private readonly stopsBodies: boolean;

  constructor(
    private readonly play: PlayContext,
    private readonly physics: PhysicsWorld,
  ) {
    this.cooker = new MeshCooker(physics.engine);
    this.workingParts = workingPartsOf(play);
    this.stopsBodies = play.graph.format.kind !== 'scene';
  }

  addAll(actors: readonly NodeActor[]): void {
    for (const actor of actors) this.add(actor);
    this.physics.beforeSimulate.push(() => this.followScripts());
  }

  private add(actor: NodeActor): void {
    const { play, physics } = this;
    const world = worldMatrixOf(actor.object);
    const parts = this.partsOf(actor, world);
    if (!parts.length) return;
    if (!isWithinReach(parts, world))
      return play.warn(`"${actor.label}" is too large or too far away to be solid.`, actor);
    // A node with a script is kinematic, so that it pushes and carries whatever it meets.
    const isScripted = script.isOn(actor.entries) || isInsideScripted(actor.node);
    const body = new Body(physics.engine, play, actor, isScripted ? 'kinematic' : 'static');
    const material = physics.solids.material(SETTINGS.friction, SETTINGS.restitution);
    for (const collider of this.collidersOf(actor.node, body)) physics.solids.attach(body.rigid, collider, material);
    if (!this.stopsBodies) physics.solids.setPresent(body.rigid, true, false);
    physics.addBody(body);
    this.fixtures.push({ body, revision: this.revisionOf(actor), isPresent: true });
  }

  private collidersOf(node: Node, { actor, ownMatrix }: Body): Collider[] {
    if (node.kind !== 'terrain') {
      const plan = planColliders(SETTINGS, this.partsOf(actor, ownMatrix), ownMatrix);
      return collidersFor(this.cooker, plan, () => {});
    }
    const terrain = looseTerrain(node.value);
    return isGridSize(terrain, 2) && !terrainProblem(terrain) ? [heightfieldOf(this.physics.engine, terrain)] : [];
  }

  /** A script may move any node, or take it out of the world. */
  private followScripts(): void {
    const { engine, solids } = this.physics;
    for (const fixture of this.fixtures) {
      const { actor, rigid, kind } = fixture.body;
      const [isPresent, revision] = [this.play.isInScene(actor), this.revisionOf(actor)];
      if (isPresent !== fixture.isPresent) solids.setPresent(rigid, isPresent, isPresent && this.stopsBodies);
      if (kind === 'static' && revision !== fixture.revision) {
        const { position, quaternion } = decompose(worldMatrixOf(actor.object).elements);
        if (position.every(Number.isFinite))
          rigid.setGlobalPose(engine.pose(new Vector3(...position), new Quaternion(...quaternion)));
      }
      [fixture.revision, fixture.isPresent] = [revision, isPresent];
    }
  }

  /** The sum of its revision and its ancestors', which changes whenever its world matrix may have. */
  private revisionOf(actor: Actor | undefined): number {
    return actor ? actor.revision + this.revisionOf(this.play.parentOf(actor)) : 0;
  }

  /** A node's meshes, without those of its child nodes, which get bodies of their own. */
  private partsOf({ object }: Actor, matrix: Matrix4): Part[] {
    const { play, workingParts } = this;
    for (let above: Object3D | null = object; above; above = above.parent) if (workingParts.has(above)) return [];
    return partsOf(play.graph, object, matrix, (below) => workingParts.has(below) || play.actorOf(below) !== undefined);
  }
}
