// Warnings for whatever a run cannot play as the document describes it.
import { getOrInsert } from '../collections';
import { asList, asObject, asString } from '../document/json';
import { Facet } from '../facet';
import { bodyMakerOf, bodyNodeOf } from '../model/components/bodies';
import { physics } from '../model/components/physics';
import { COMPONENTS } from '../model/components/registry';
import { prefabLinkOf } from '../model/nodes/instances';
import { missingShapeOf } from '../scene/objects/builder';
import type { Actor, PlayContext } from './context/play-context';
import { startedPhysics } from './physics/physics-world';

/** Whether `maker`'s bodies use `actor`'s mesh as a collider. Undefined if `maker` belongs to another feature. */
export const COLLIDER_TESTS = new Facet<(play: PlayContext, maker: Actor, actor: Actor) => boolean | undefined>(
  'runtime',
);

export function reportBadSettings(play: PlayContext): void {
  const checked = COMPONENTS.all.filter(({ isUncheckedInPlay }) => !isUncheckedInPlay);
  for (const actor of play.actors) {
    if (actor.node.value.userData === undefined) continue;
    play.warnAbout(actor, ...checked.flatMap((component) => component.problems(actor.entries)));
  }
}

/** One line for each missing shape, however many nodes have it. */
export function reportMissingShapes(play: PlayContext): void {
  const users = new Map<string, Set<Actor>>();
  const note = (actor: Actor, reason: string | undefined): void => {
    if (reason) getOrInsert(users, reason, () => new Set()).add(actor);
  };
  for (const actor of play.actors) {
    note(actor, asString(actor.entries('missingMesh')));
    for (const part of play.graph.partsOf(actor.object)) note(actor, missingShapeOf(part));
  }
  for (const [reason, actors] of users) {
    const solid = [...actors].filter((actor) => isCollider(play, actor));
    const [first, ...others] = solid.length ? solid : actors;
    const named = `"${first!.label}"${others.length ? ` and ${others.length} more` : ''}`;
    const link = prefabLinkOf(first!.node!.value);
    if (link)
      play.failCollider(
        `${named} cannot play, because ${link} is missing, or is no scene that can be read. Problems and "scenewright check" say which.`,
        first!,
      );
    else if (solid.length)
      play.failCollider(`The collider of ${named} is missing, and a box stands in. ${reason}`, first!);
    else play.warn(`A box stands in for ${named}. ${reason}`, first);
  }
}

/** Whether what the node draws is a body's shape, or a part of one. */
function isCollider(play: PlayContext, actor: Actor): boolean {
  const { graph } = play;
  const actorAt = (node: Actor['node']) => node && play.actorOfNode(node);
  const maker = actorAt(bodyMakerOf(graph.format, actor.node!));
  if (maker) return COLLIDER_TESTS.all.every((test) => test(play, maker, actor) ?? true);
  if (physics.isOn(actor.entries) || startedPhysics(play)?.solids.nearestTo(actor)?.actor === actor) return true;
  const body = actorAt(bodyNodeOf(graph.format, actor.node!));
  return body !== undefined && !('isMesh' in body.object);
}

/** userData entries that threepp plays and this player does not. */
const UNSIMULATED = ['character', 'particles', 'flock', 'granular'];

/** Says what is left out, so that a scene never plays wrongly without a word. */
export function reportUnsimulated(play: PlayContext): void {
  const counts = UNSIMULATED.flatMap((key) => {
    const count = play.actors.filter(({ entries }) => asString(entries(key)).includes('=')).length;
    return count ? [`${key} (${count})`] : [];
  });
  if (counts.length) play.warn(`Play does not simulate these, and leaves them out: ${counts.join(', ')}.`);
  const scripts = Object.values(asObject(play.setup.file.scripts)).flatMap((each) => asList(each)).length;
  if (scripts) play.warn(`Play runs Python, and leaves out the three.js editor's ${scripts} JavaScript script(s).`);
  reportLinkedComponents(play);
}

/** One line for each linked model whose parts have components. Only those of nodes play. */
function reportLinkedComponents(play: PlayContext): void {
  const seen = new Set(['']);
  for (const actor of play.actors) {
    const { threeppAsset, modelRef } = actor.node?.value ?? {};
    const link = asString(asObject(threeppAsset).path ?? modelRef);
    if (seen.has(link)) continue;
    seen.add(link);
    const parts = play.graph.partsOf(actor.object).slice(1);
    const found = COMPONENTS.all.filter(({ isOn }) =>
      parts.some(({ userData }) => isOn((key) => asObject(userData)[key])),
    );
    if (!found.length) continue;
    const labels = found.map(({ label }) => label).join(', ');
    const remedy = modelRef ? 'Add them to the entity' : 'Import the file in place of the link';
    play.warn(`The components inside ${link} do not play: ${labels}. ${remedy}.`, actor);
  }
}
