// Makes a body for each node that has the Physics component.
import { type Object3D } from 'three';
import { asString } from '../../document/json';
import { bodyMakerOf, standsFirm } from '../../model/components/bodies';
import { contextOf } from '../../model/components/context';
import { bodyKindOf, physics } from '../../model/components/physics';
import {
  bodyProblems,
  fallingTriggerProblems,
  FLAT_HULL,
  TRIGGER_HULL,
} from '../../model/components/physics-diagnostics';
import { worldMatrixOf, type Actor, type NodeActor, type PlayContext } from '../context/play-context';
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

export class BodyMaker {
  private readonly splitter: Splitter;
  private cooker: MeshCooker | undefined;
  private workingParts = new Set<Object3D>();

  constructor(
    private readonly system: PhysicsWorld,
    private readonly play: PlayContext,
  ) {
    this.splitter = new Splitter(play.services, play.setup.pieces);
  }

  /** Of those actors, the ones that are to get a body here. */
  among(actors: readonly NodeActor[]): NodeActor[] {
    return actors.filter(({ entries, node }) => physics.isOn(entries) && !bodyMakerOf(this.play.graph.format, node));
  }

  /** For the document's own nodes. */
  async addAll(): Promise<void> {
    const { play } = this;
    const actors = this.among(play.actors);
    this.workingParts = workingPartsOf(play);
    let reported = performance.now();
    for (const [i, actor] of actors.entries()) {
      await this.prepare(actor);
      this.add(actor);
      if (performance.now() - reported < PROGRESS_MILLISECONDS) continue;
      play.services.post({ type: 'progress', text: `Cooking colliders, ${i + 1} of ${actors.length}` });
      reported = performance.now();
    }
  }

  /** Loads what `add` needs, for this actor or for a copy of it. */
  async prepare({ entries, object }: NodeActor): Promise<void> {
    if (!asString(entries(physics.key)).includes('pieces')) return;
    const world = worldMatrixOf(object);
    await this.splitter.prepare(planColliders(physics.read(entries), partsOf(this.play.graph, object, world), world));
  }

  add(actor: NodeActor): void {
    const { play, system, workingParts } = this;
    const [{ format }, settings] = [play.graph, physics.read(actor.entries)];
    const cooker = (this.cooker ??= new MeshCooker(system.engine));
    if (settings.body === 'soft') return;
    const world = worldMatrixOf(actor.object);
    const whole = partsOf(play.graph, actor.object, world);
    if (!isWithinReach(whole, world)) return play.warnAbout(actor, 'It is too large or too far away to simulate.');
    // A door in a static body has colliders of its own, or it would never open.
    const hasDoors = workingParts.size > 0 && standsFirm(actor.entries);
    const skips = hasDoors ? (below: Object3D) => workingParts.has(below) : undefined;
    const holdsDoor = (each: Object3D): boolean => workingParts.has(each) || each.children.some(holdsDoor);
    if (skips && holdsDoor(actor.object) && !partsOf(play.graph, actor.object, world, skips).length) return;

    const body = new Body(system.engine, play, actor, bodyKindOf(settings));
    const parts = partsOf(play.graph, actor.object, body.ownMatrix, skips);
    const plan = planColliders(settings, parts, body.ownMatrix);
    const problems = new Set([
      ...bodyProblems(settings, world),
      ...fallingTriggerProblems(contextOf(format, actor.node), settings),
    ]);
    const wasExact = settings.trigger && settings.body === 'static' && /^(auto|convex)$/.test(settings.shape);
    if (wasExact && plan.some(({ type }) => type === 'hull')) problems.add(TRIGGER_HULL);
    if (settings.shape === 'pieces' && parts.length > 1 && plan[0]!.type !== 'triangles')
      this.inform(actor, `Its ${parts.length} meshes share its hulls, ${hullsEach(settings, parts)} each.`);
    for (const [i, planned] of plan.entries()) plan[i] = this.withPieces(actor, planned);

    const material = system.solids.material(settings.friction, settings.restitution);
    const onFailure = (): void => void (world.determinant() && problems.add(FLAT_HULL));
    for (const collider of collidersFor(cooker, plan, onFailure))
      system.solids.attach(body.rigid, collider, material, settings.trigger);
    if (body.dynamic) body.setMass(settings.mass);
    system.addBody(body, { isAuthored: true });
    play.warnAbout(actor, ...problems);
  }

  private withPieces(actor: Actor, unsplit: Planned): Planned {
    const { planned, seconds } = this.splitter.applyTo(unsplit, (triangles) => {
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
