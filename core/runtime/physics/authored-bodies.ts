// Makes a body for each node that has the Physics component.
import { type Object3D } from 'three';
import { bodyMakerOf, standsFirm } from '../../model/components/bodies';
import { contextOf } from '../../model/components/context';
import { bodyKindOf, physics, type PhysicsSettings } from '../../model/components/physics';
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

export async function addAuthoredBodies(system: PhysicsWorld, play: PlayContext): Promise<void> {
  const { format } = play.graph;
  const actors = play.actorsWith(physics).filter(({ node }) => !bodyMakerOf(format, node));
  const [splitter, cooker] = [new Splitter(play.services, play.setup.pieces), new MeshCooker(system.engine)];
  const workingParts = workingPartsOf(play);
  const inform = ({ label, node }: Actor, text: string): void =>
    play.services.output.log({ level: 'info', text: `"${label}": ${text}`, node: node?.handle });

  async function addBody(actor: NodeActor, settings: PhysicsSettings): Promise<void> {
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
      inform(actor, `Its ${parts.length} meshes share its hulls, ${hullsEach(settings, parts)} each.`);
    for (const [i, planned] of plan.entries()) plan[i] = await withPieces(actor, planned);

    const material = system.solids.material(settings.friction, settings.restitution);
    const onFailure = (): void => void (world.determinant() && problems.add(FLAT_HULL));
    for (const collider of collidersFor(cooker, plan, onFailure))
      system.solids.attach(body.rigid, collider, material, settings.trigger);
    if (body.dynamic) body.setMass(settings.mass);
    system.addBody(body, { isAuthored: true });
    play.warnAbout(actor, ...problems);
  }

  async function withPieces(actor: Actor, unsplit: Planned): Promise<Planned> {
    const { planned, seconds } = await splitter.applyTo(unsplit, (triangles) => {
      if (triangles > SLOW_TRIANGLES) inform(actor, `Splitting its ${triangles} triangles may take a while.`);
      play.services.post({ type: 'progress', text: `Splitting ${actor.label} into convex pieces` });
    });
    if (seconds && planned.type === 'pieces')
      inform(actor, `It was split into ${planned.pieces!.length} convex pieces in ${seconds.toFixed(1)} s.`);
    return planned;
  }

  let reported = performance.now();
  for (const [i, actor] of actors.entries()) {
    await addBody(actor, physics.read(actor.entries));
    if (performance.now() - reported < PROGRESS_MILLISECONDS) continue;
    play.services.post({ type: 'progress', text: `Cooking colliders, ${i + 1} of ${actors.length}` });
    reported = performance.now();
  }
}
