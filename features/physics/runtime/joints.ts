import { contextOf, warningsOf } from '../../../core/model/components/context';
import { IMPULSE_SECONDS } from '../../../core/model/components/joint';
import { NodeNames } from '../../../core/model/components/node-names';
import { worldMatrixOf, type NodeActor, type PlayContext } from '../../../core/runtime/context/play-context';
import { isWithinReach } from '../../../core/runtime/physics/parts';
import { type PhysicsWorld } from '../../../core/runtime/physics/physics-world';
import { joint } from '../model/joint';
import { framesOf, readStart } from '../model/joint-start';

export function addJoints(play: PlayContext, { physics }: { physics: PhysicsWorld }): void {
  addJointsOf(play, physics, play.actors);
}

export function addJointsOf(play: PlayContext, physics: PhysicsWorld, actors: readonly NodeActor[]): void {
  const { format } = play.graph;
  const names = new NodeNames(format);
  for (const actor of actors.filter(({ entries }) => joint.isOn(entries))) {
    const refusal = addJoint(play, physics, names, actor);
    // The document's diagnostics explain a refusal better, where there are any.
    const known = warningsOf(joint, contextOf(format, actor.node, names)).map(({ text }) => text);
    const reason = known.length ? known.join(' ') : refusal;
    if (reason) play.warn(`The joint "${actor.label}"${refusal ? ' is left out.' : ':'} ${reason}`, actor);
  }
}

/** @returns Why not, if it cannot be made. */
function addJoint(play: PlayContext, physics: PhysicsWorld, names: NodeNames, actor: NodeActor) {
  const settings = joint.read(actor.entries);
  const other = names.picked(actor.node, joint.fields.body);
  const a = physics.solids.nearestTo(actor);
  const b = other && physics.solids.nearestTo(play.actorOfNode(other));
  if (!a || (settings.body && !b)) return 'One of its bodies is not being simulated.';
  if (a === b) return 'Both of its sides are one body.';
  if ([a, b].every((side) => !side || physics.engine.isStatic(side.rigid))) return 'Neither of its sides can move.';
  const world = worldMatrixOf(actor.object);
  if (!isWithinReach([], world)) return 'It is too far away to simulate.';

  const start = readStart(actor.entries, settings.type);
  const options = { ...settings, maxforce: settings.maxforce * IMPULSE_SECONDS, startAngle: start.turn.x };
  physics.addJoint([a.rigid, b?.rigid], framesOf(world.elements, start), options, actor);
  return undefined;
}
