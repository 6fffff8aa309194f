// Makes a body for each node that has the Physics component.
import { Matrix4, type Object3D } from 'three';
import { bodyMakerOf, standsFirm } from '../../model/components/bodies';
import { contextOf } from '../../model/components/context';
import { bodyKindOf, physics, type PhysicsSettings } from '../../model/components/physics';
import { bodyFaults, fallingTriggerFaults, FLAT_HULL, TRIGGER_HULL } from '../../model/components/physics-diagnostics';
import { worldMatrixOf, type Actor, type PlayContext } from '../context/play-context';
import { Body } from './body';
import { hullsEach, planColliders, type Planned } from './collider-plan';
import { collidersFor } from './colliders';
import { MeshCooker } from './cooking';
import { isWithinReach, partsOf } from './parts';
import type { PhysicsWorld } from './physics-world';
import { Splitter } from './pieces';
import { workingPartsOf } from './scenery-rules';

const PROGRESS_MILLISECONDS = 250;
const SLOW_TRIANGLES = 200_000;

export async function addAuthoredBodies(system: PhysicsWorld, play: PlayContext): Promise<void> {
  const { format } = play.graph;
  const actors = play.actors.filter(({ entries, node }) => physics.isOn(entries) && !bodyMakerOf(format, node));
  const maker = new BodyMaker(system, play);
  let reported = performance.now();
  for (const [i, actor] of actors.entries()) {
    await maker.add(actor, physics.read(actor.entries));
    if (performance.now() - reported < PROGRESS_MILLISECONDS) continue;
    play.services.post({ type: 'progress', text: `Cooking colliders, ${i + 1} of ${actors.length}` });
    reported = performance.now();
  }
}

class BodyMaker {
  private readonly splitter: Splitter;
  private readonly cooker: MeshCooker;
  private readonly workingParts: ReadonlySet<Object3D>;

  constructor(
    private readonly system: PhysicsWorld,
    private readonly play: PlayContext,
  ) {
    this.splitter = new Splitter(play.services, play.setup.pieces);
    this.cooker = new MeshCooker(system.engine);
    this.workingParts = workingPartsOf(play);
  }

  /** All that is amiss with the node goes in one line of the console. */
  async add(actor: Actor, settings: PhysicsSettings): Promise<void> {
    const { system, play } = this;
    const warn = (text: string): void => play.warn(`"${actor.label}": ${text}`, actor);
    if (settings.body === 'soft') return;
    const world = worldMatrixOf(actor.object, new Matrix4());
    const whole = partsOf(play.graph, actor.object, world);
    if (!isWithinReach(whole, world)) return warn('It is too large or too far away to simulate.');
    // A door in a static body has colliders of its own, or it would never open.
    const hasDoors = this.workingParts.size > 0 && standsFirm(actor.entries);
    const skips = hasDoors ? (below: Object3D) => this.workingParts.has(below) : undefined;
    const holdsDoor = (each: Object3D): boolean => this.workingParts.has(each) || each.children.some(holdsDoor);
    if (skips && holdsDoor(actor.object) && !partsOf(play.graph, actor.object, world, skips).length) return;

    const body = new Body(system.engine, play, actor, bodyKindOf(settings));
    const parts = partsOf(play.graph, actor.object, body.ownMatrix, skips);
    const plan = planColliders(settings, parts, body.ownMatrix);
    const faults = new Set([
      ...bodyFaults(settings, world),
      ...fallingTriggerFaults(contextOf(play.graph.format, actor.node!), settings),
    ]);
    const wasExact = settings.trigger && settings.body === 'static' && /^(auto|convex)$/.test(settings.shape);
    if (wasExact && plan.some(({ type }) => type === 'hull')) faults.add(TRIGGER_HULL);
    if (settings.shape === 'pieces' && parts.length > 1 && plan[0]!.type !== 'triangles')
      this.inform(actor, `Its ${parts.length} meshes share its hulls, ${hullsEach(settings, parts)} each.`);
    for (const [i, planned] of plan.entries()) plan[i] = await this.withPieces(actor, planned);

    const material = system.solids.material(settings.friction, settings.restitution);
    const onFailure = (): void => void (world.determinant() && faults.add(FLAT_HULL));
    for (const collider of collidersFor(this.cooker, plan, onFailure))
      system.solids.attach(body.rigid, collider, material, settings.trigger);
    if (body.dynamic) body.setMass(settings.mass);
    system.addBody(body, { isAuthored: true });
    if (faults.size) warn([...faults].join(' '));
  }

  private async withPieces(actor: Actor, unsplit: Planned): Promise<Planned> {
    const { planned, seconds } = await this.splitter.applyTo(unsplit, (triangles) => {
      if (triangles > SLOW_TRIANGLES) this.inform(actor, `Splitting its ${triangles} triangles may take a while.`);
      this.play.services.post({ type: 'progress', text: `Splitting ${actor.label} into convex pieces` });
    });
    if (seconds && planned.type === 'pieces')
      this.inform(actor, `It was split into ${planned.pieces!.length} convex pieces in ${seconds.toFixed(1)} s.`);
    return planned;
  }

  private inform({ label, node }: Actor, text: string): void {
    this.play.services.output.log({ level: 'info', text: `"${label}": ${text}`, node: node?.handle });
  }
}
