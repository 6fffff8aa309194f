// Brings a selection to rest in the world that Play would make, with no scripts. All that is not selected holds still.
import { Box3, Matrix4, Vector3, type Object3D } from 'three';
import type { Handle } from '../../../core/document/record-tree';
import { bodyMakerOf, bodyNodeOf, makesBodies } from '../../../core/model/components/bodies';
import { physics, PHYSICS_DEFAULTS, type PhysicsSettings } from '../../../core/model/components/physics';
import { nodesUnder } from '../../../core/model/nodes/format';
import { FIXED_STEP } from '../../../core/runtime/context/clock';
import type { NodeActor } from '../../../core/runtime/context/play-context';
import { PlayContext, worldMatrixOf, type Actor, type PlayServices } from '../../../core/runtime/context/play-context';
import type { Jobs, PlaySetup } from '../../../core/runtime/context/protocol';
import { Body } from '../../../core/runtime/physics/body';
import { planColliders, type Planned } from '../../../core/runtime/physics/collider-plan';
import { collidersFor } from '../../../core/runtime/physics/colliders';
import { MeshCooker } from '../../../core/runtime/physics/cooking';
import { boxOf, instancesOf, isWithinReach, partsOf, type Part } from '../../../core/runtime/physics/parts';
import { physicsOf, type PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { ONE, poseFrom, QUARTER_TURN, rigidMatrixOf } from '../../../core/runtime/physics/poses';
import { isSolidInWorld } from '../../../core/runtime/physics/scenery-rules';
import { addJoints } from './joints';

/** Twenty seconds are simulated as in Play. What still moves after that is damped, for twenty more. */
const MAX_STEPS = 20 / FIXED_STEP;
const DAMPING = 2;
/** A prop's limits in m/s, low enough that it neither tunnels through a triangle mesh nor scatters on landing. */
const [MAX_FALL_SPEED, MAX_DEPENETRATION_SPEED] = [2.5, 1];
/** In meters round the selection. Scenery that is farther off is not cooked. */
const SURROUNDINGS = 20;
/** Collision groups. Every shape of Play is in the first. */
const [BODIES, SCENERY] = [1, 2];

type Poses = Jobs['settle']['output'];

export async function settle(setup: PlaySetup, services: PlayServices, chosen: Handle[]): Promise<Poses> {
  const attempt = async (isAllSolid: boolean): Promise<Poses | undefined> => {
    const play = await PlayContext.build(setup, services);
    return new Settler(play, await physicsOf(play), isAllSolid).settle(chosen);
  };
  // A body that would fall for ever in Play has no pose there, so it lands on what is drawn.
  return (await attempt(false)) ?? (await attempt(true))!;
}

/** A **prop** is a selected node that is no rigid body in Play. **Scenery** is drawn, and stops no body in Play. */
class Settler {
  private readonly falling: Body[] = [];
  private readonly reach = new Box3();
  private readonly cooker: MeshCooker;

  /** @param isAllSolid Whether scenery and the ground stop bodies, as they do props. */
  constructor(
    private readonly play: PlayContext,
    private readonly physics: PhysicsWorld,
    private readonly isAllSolid: boolean,
  ) {
    this.cooker = new MeshCooker(physics.engine);
  }

  /** Gives nothing if a body has fallen past everything. */
  settle(chosen: Handle[]): Poses | undefined {
    const { play } = this;
    const [selected, props] = this.selectionOf(chosen);
    for (const actor of selected) for (const part of this.drawnPartsOf(actor)) this.reach.union(boxOf(part));
    for (const actor of props) this.addProp(actor);
    const carried = new Set([...props].flatMap(({ node }) => nodesUnder(play.graph.format, node)));
    for (const actor of play.actors) if (!carried.has(actor.node)) this.addObstacle(actor);
    addJoints(play, { physics: this.physics });
    for (const body of this.physics.bodies.filter(({ kind }) => kind === 'dynamic')) {
      const isLooseTrigger = physics.read(body.actor.entries).trigger && !this.physics.isJointed(body.rigid);
      if (selected.has(body.actor) && !isLooseTrigger) this.falling.push(body);
      else body.drive('kinematic', ONE);
    }
    const lowest = play.actors
      .flatMap((actor) => this.drawnPartsOf(actor))
      .reduce((least, part) => Math.min(least, boxOf(part).min.y), 0);
    this.addGround(lowest);
    return this.drop(lowest) ? this.poses() : undefined;
  }

  /** Selecting a part of a body selects the whole body, and selecting a group selects the bodies in it. */
  private selectionOf(chosen: Handle[]): [selected: Set<Actor>, props: Set<NodeActor>] {
    const { play } = this;
    const { format } = play.graph;
    const bodies = new Set(this.physics.bodies.map(({ actor }) => actor));
    const [selected, props] = [new Set<Actor>(), new Set<NodeActor>()];
    for (const { node } of play.actors.filter((actor) => chosen.includes(actor.node.handle))) {
      const top = play.actorOfNode(bodyNodeOf(format, node) ?? node);
      if (selected.has(top)) continue;
      const members = nodesUnder(format, top.node).map((each) => play.actorOfNode(each));
      for (const member of members) selected.add(member);
      if (!members.some((member) => bodies.has(member))) props.add(top);
    }
    return [selected, props];
  }

  private addProp(actor: Actor): void {
    const { play } = this;
    const { engine } = this.physics;
    const world = worldMatrixOf(actor.object);
    const placed = partsOf(play.graph, actor.object, world);
    if (!placed.length || !isWithinReach(placed, world)) return;

    const body = new Body(engine, play, actor, 'dynamic');
    const parts = partsOf(play.graph, actor.object, body.ownMatrix);
    const plan = planColliders(propSettings(world), parts, body.ownMatrix);
    this.attach(body, plan, BODIES, BODIES | SCENERY);
    body.setDensity(1000);
    const rigid = body.dynamic!;
    rigid.setMaxLinearVelocity(MAX_FALL_SPEED);
    rigid.setMaxDepenetrationVelocity(MAX_DEPENETRATION_SPEED);
    rigid.setAngularDamping(DAMPING);
    rigid.setSolverIterationCounts(12, 2);
    this.falling.push(body);
  }

  /** Robots, vehicles, conveyors and a world's entities stand still, and are solid as they are drawn. */
  private addObstacle(actor: NodeActor): void {
    const { engine, solids } = this.physics;
    const { format } = this.play.graph;
    const body = this.physics.bodyOf(actor);
    const isMade = bodyMakerOf(format, actor.node) !== undefined;
    if (body && !isMade) {
      const hasCollider = body.actor === actor || !('isMesh' in body.actor.object);
      if (hasCollider || physics.read(body.actor.entries).trigger) return;
    }
    const isSolid = isMade || (format.kind === 'world' && isSolidInWorld(actor));
    const near = this.reach.clone().expandByScalar(SURROUNDINGS);
    near.min.y = -Infinity;
    const isThere = isVisible(actor.object) && format.typeOf(actor.node).role !== 'water';
    const parts = isThere ? this.drawnPartsOf(actor).filter((part) => near.intersectsBox(boxOf(part))) : [];
    const isMaker = makesBodies(actor.entries);
    if (!parts.length && !isMaker) return;
    const plan = parts.flatMap((part) => {
      const shape = part.geometry.type === 'BoxGeometry' ? 'auto' : 'trimesh';
      return planColliders({ ...PHYSICS_DEFAULTS, body: 'static', shape }, [part], part.matrix);
    });
    const rigid = engine.physics.createRigidStatic(engine.pose());
    this.attach({ rigid }, plan, isSolid || this.isAllSolid ? BODIES : SCENERY, 0);
    // Registered so that a joint can attach to it.
    if (isMaker) solids.add(rigid, actor);
  }

  /** Adds a ground plane, so that nothing falls forever. */
  private addGround(height: number): void {
    const { engine, solids } = this.physics;
    const ground = engine.physics.createRigidStatic(engine.pose({ x: 0, y: height, z: 0 }, QUARTER_TURN));
    const shape = solids.attach(ground, { geometry: new engine.px.PxPlaneGeometry() }, this.material());
    const words = new engine.px.PxFilterData(this.isAllSolid ? BODIES : SCENERY, 0, 0, 0);
    engine.lend(words, () => shape.setSimulationFilterData(words));
    engine.scene.addActor(ground);
  }

  /** @returns Whether no body has fallen past everything. One that hangs from a joint may be lower than all else. */
  private drop(lowest: number): boolean {
    const { falling, physics } = this;
    const bottom = lowest - SURROUNDINGS - this.reach.getSize(new Vector3()).length();
    for (let step = 0; step < 2 * MAX_STEPS && !falling.every(({ dynamic }) => dynamic!.isSleeping()); step++) {
      for (const { dynamic } of step === MAX_STEPS ? falling : []) {
        dynamic!.setLinearDamping(DAMPING);
        dynamic!.setAngularDamping(DAMPING);
      }
      physics.step();
      if (!this.isAllSolid && falling.some((body) => body.pose()[5]! < bottom)) return false;
    }
    return true;
  }

  private poses(): Poses {
    return this.falling.flatMap((body): Poses => {
      const { elements } = rigidMatrixOf(poseFrom(body.pose())).multiply(body.ownMatrix);
      return elements.every(Number.isFinite) ? [[body.actor.node!.handle, elements]] : [];
    });
  }

  /** A node's meshes in world space, without those of its child nodes. */
  private drawnPartsOf({ object }: Actor): Part[] {
    return this.play.graph
      .partsOf(object)
      .flatMap((mesh) => instancesOf(mesh, worldMatrixOf(mesh)))
      .filter((part) => isWithinReach([part], part.matrix));
  }

  private material() {
    return this.physics.solids.material(PHYSICS_DEFAULTS.friction, PHYSICS_DEFAULTS.restitution);
  }

  /** Two shapes collide if either's `mask` has the other's `group`. */
  private attach({ rigid }: Pick<Body, 'rigid'>, plan: Planned[], group: number, mask: number): void {
    const { engine, solids } = this.physics;
    engine.lend(new engine.px.PxFilterData(group, mask, 0, 0), (words) => {
      for (const collider of collidersFor(this.cooker, plan, () => {}))
        solids.attach(rigid, collider, this.material()).setSimulationFilterData(words);
    });
    engine.scene.addActor(rigid);
  }
}

/** A stretched sphere or capsule rests on its hull. */
function propSettings(world: Matrix4): PhysicsSettings {
  const { x, y, z } = new Vector3().setFromMatrixScale(world);
  const isStretched = Math.abs(x - y) + Math.abs(y - z) > 1e-4;
  return { ...PHYSICS_DEFAULTS, shape: isStretched ? 'convex' : 'auto' };
}

const isVisible = (object: Object3D | null): boolean => !object || (object.visible && isVisible(object.parent));
