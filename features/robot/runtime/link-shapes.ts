// What each link of a simulated robot collides as.
import { Matrix4 } from 'three';
import { entryOf, type Actor, type PlayContext } from '../../../core/runtime/context/play-context';
import { instancesOf, type Part } from '../../../core/runtime/physics/parts';
import { articulation } from '../model/components';
import type { Robot } from '../model/table';

/** In the link's own frame. */
export interface LinkShape extends Part {
  /** Whether the link has a placeholder box for a missing mesh. */
  isStandIn?: boolean;
}

export type LinkShapes = Map<Actor, LinkShape[]>;

export const isColliderActor = (actor: Actor): boolean => entryOf(actor, 'collider') === true;

/** Each link's collision shapes, or else all its meshes. */
export function shapesInScene(play: PlayContext, { links, joints }: Robot<Actor>, takesVisuals: boolean): LinkShapes {
  const ends = new Set([...links, ...joints].map(({ node }) => node));
  const gather = (actor: Actor, matrix: Matrix4, isTaken: boolean): LinkShape[] => [
    ...(isTaken ? instancesOf(actor.object, matrix) : []),
    ...play
      .childrenOf(actor)
      .filter((child) => !ends.has(child) && !articulation.isOn(child.entries))
      .flatMap((child) =>
        gather(child, matrix.clone().multiply(child.object.matrix), isTaken || isColliderActor(child)),
      ),
  ];
  const hasStandIn = (actor: Actor): boolean =>
    Boolean(entryOf(actor, 'missingMesh')) ||
    play.childrenOf(actor).some((child) => !ends.has(child) && hasStandIn(child));
  return new Map(
    links.map(({ node }) => {
      const isStandIn = hasStandIn(node);
      return [node, gather(node, new Matrix4(), takesVisuals).map((part) => ({ ...part, isStandIn }))];
    }),
  );
}

export const hasShapes = (shapes: LinkShapes): boolean => [...shapes.values()].some(({ length }) => length > 0);

/** A robot collides as its visual meshes only if it has no collision shapes. */
export function isLinkCollider(play: PlayContext, robot: Actor, actor: Actor): boolean {
  const isWithin = (each: Actor | undefined): boolean =>
    each !== undefined && (isColliderActor(each) || isWithin(play.parentOf(each)));
  const holdsAny = (each: Actor): boolean => isColliderActor(each) || play.childrenOf(each).some(holdsAny);
  return isWithin(actor) || !holdsAny(robot);
}
