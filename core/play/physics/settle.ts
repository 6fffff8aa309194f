// Drops props until they rest. All else that is drawn holds still, whether or not it has Physics.
import { Box3, Matrix4, Quaternion, Vector3, type Object3D } from 'three';
import { physics, type PhysicsSettings } from '../../components/physics';
import type { Handle } from '../../document/record-tree';
import { worldMatrixOf, type Actor, type Stage } from '../stage';
import { Body } from './body';
import { planColliders, type Planned } from './collider-plan';
import { collidersFor } from './colliders';
import { Kitchen } from './cooking';
import type { Engine } from './engine';
import { boundsOf, instancesOf, isWithinReach, partsOf, type Part } from './parts';
import type { Splitter } from './pieces';
import { Solids } from './solids';

const STEP = 1 / 120;
const MOST_STEPS = 20 / STEP;
/** In m/s. Slow enough not to pass through a floor of bare triangles, or to scatter on landing. */
const [FASTEST_FALL, FASTEST_PARTING] = [5, 1];
/** In meters round the props. What is farther off is not cooked. */
const SURROUNDINGS = 20;
const DEFAULTS = physics.read(() => undefined);
const ONE = new Vector3(1, 1, 1);

/** @returns For each prop, its handle and the sixteen numbers of its world matrix. */
export async function settle(engine: Engine, stage: Stage, splitter: Splitter, chosen: Handle[]): Promise<number[]> {
  const heap = new Heap(engine, stage, splitter);
  const moving = new Set<Actor | undefined>();
  for (const actor of stage.actors) {
    const isCarried = moving.has(stage.parentOf(actor));
    if (!isCarried && !chosen.includes(actor.node.handle)) continue;
    moving.add(actor);
    if (!isCarried || physics.isOn(actor.entries)) await heap.addProp(actor);
  }
  for (const actor of stage.actors) if (!moving.has(actor)) heap.addObstacle(actor);
  heap.addGround();
  return heap.drop();
}

class Heap {
  private readonly props: Body[] = [];
  private readonly reach = new Box3();
  private lowest = 0;
  private readonly solids: Solids;
  private readonly kitchen: Kitchen;

  constructor(
    private readonly engine: Engine,
    private readonly stage: Stage,
    private readonly splitter: Splitter,
  ) {
    this.solids = new Solids(engine, stage);
    this.kitchen = new Kitchen(engine);
  }

  async addProp(actor: Actor): Promise<void> {
    const { engine, stage } = this;
    const world = worldMatrixOf(actor.object, new Matrix4());
    const placed = partsOf(stage.graph, actor.object, world);
    if (!placed.length || !isWithinReach(placed, world)) return;
    for (const part of placed) this.reach.union(boxOf(part));
    this.lowest = Math.min(this.lowest, this.reach.min.y);

    const body = new Body(engine, stage, actor, 'dynamic');
    const parts = partsOf(stage.graph, actor.object, body.ownMatrix);
    const plan = planColliders(propSettings(actor, world), parts, body.ownMatrix);
    for (const [i, planned] of plan.entries()) plan[i] = (await this.splitter.applyTo(planned)).planned;
    this.attach(body, plan);
    body.setDensity(1000);
    const rigid = body.dynamic!;
    rigid.setMaxLinearVelocity(FASTEST_FALL);
    rigid.setMaxDepenetrationVelocity(FASTEST_PARTING);
    // Otherwise a ball would roll for ever.
    rigid.setAngularDamping(2);
    rigid.setSolverIterationCounts(12, 2);
    this.props.push(body);
  }

  addObstacle(actor: Actor): void {
    const { engine, stage } = this;
    const { graph } = stage;
    const isSolid = physics.isOn(actor.entries) ? !physics.read(actor.entries).trigger : isVisible(actor.object);
    if (!isSolid || graph.format.typeOf(actor.node!).role === 'water') return;
    const near = this.reach.clone().expandByScalar(SURROUNDINGS);
    near.min.y = -Infinity;
    const parts = graph
      .partsOf(actor.object)
      .flatMap((mesh) => instancesOf(mesh, worldMatrixOf(mesh, new Matrix4())))
      .filter((part) => isWithinReach([part], part.matrix) && near.intersectsBox(boxOf(part)));
    if (!parts.length) return;
    for (const part of parts) this.lowest = Math.min(this.lowest, boxOf(part).min.y);
    const plan = parts.flatMap((part) => {
      const shape = part.geometry.type === 'BoxGeometry' ? 'auto' : 'trimesh';
      return planColliders({ ...DEFAULTS, body: 'static', shape }, [part], part.matrix);
    });
    this.attach({ rigid: engine.physics.createRigidStatic(engine.pose()) }, plan);
  }

  /** At zero or under everything, so that nothing falls for ever. */
  addGround(): void {
    const { engine, solids } = this;
    const facingUp = new Quaternion().setFromAxisAngle(new Vector3(0, 0, 1), Math.PI / 2);
    const ground = engine.physics.createRigidStatic(engine.pose({ x: 0, y: this.lowest, z: 0 }, facingUp));
    solids.attach(ground, { geometry: new engine.px.PxPlaneGeometry() }, solids.material(0.8, 0));
    engine.scene.addActor(ground);
  }

  drop(): number[] {
    const { scene } = this.engine;
    for (let step = 0; step < MOST_STEPS && !this.props.every(({ dynamic }) => dynamic!.isSleeping()); step++) {
      scene.simulate(STEP);
      scene.fetchResults(true);
    }
    return this.props.flatMap((body) => {
      const pose = body.pose();
      const world = new Matrix4().compose(new Vector3().fromArray(pose, 4), new Quaternion().fromArray(pose), ONE);
      const { elements } = world.multiply(body.ownMatrix);
      return elements.every(Number.isFinite) ? [body.actor.node!.handle, ...elements] : [];
    });
  }

  private attach({ rigid }: Pick<Body, 'rigid'>, plan: Planned[]): void {
    const { solids } = this;
    for (const collider of collidersFor(this.kitchen, plan, () => {}))
      solids.attach(rigid, collider, solids.material(0.8, 0));
    this.engine.scene.addActor(rigid);
  }
}

/** A prop keeps the shape that it has in Play, if that can move. */
function propSettings({ entries }: Actor, world: Matrix4): PhysicsSettings {
  const settings = physics.read(entries);
  const { x, y, z } = new Vector3().setFromMatrixScale(world);
  const isStretched = Math.abs(x - y) + Math.abs(y - z) > 1e-4;
  const needsHull = settings.shape === 'trimesh' || (isStretched && !physics.isOn(entries));
  return { ...settings, body: 'dynamic', trigger: false, shape: needsHull ? 'convex' : settings.shape };
}

const boxOf = ({ geometry, matrix }: Part): Box3 => boundsOf(geometry).clone().applyMatrix4(matrix);
const isVisible = (object: Object3D | null): boolean => !object || (object.visible && isVisible(object.parent));
