// Tells the simulation of the nodes that the user has moved, or has taken out of the scene.
import { Matrix4, Quaternion, Vector3 } from 'three';
import type { Handle } from '../../core/document/record-tree';
import { worldMatrixOf, type Actor, type PlayContext } from '../../core/runtime/context/play-context';
import type { Body } from '../../core/runtime/physics/body';
import { startedPhysics } from '../../core/runtime/physics/physics-world';
import type { UserChanges } from './played-objects';

const ZERO = new Vector3();

/** A change of scale below this share is rounding. */
const MAX_SCALE_ERROR = 1e-3;

export class SimulatedChanges implements UserChanges {
  private readonly warned = new Set<Actor>();
  /** With whether each was visible. */
  private readonly removedActors = new Map<Actor, boolean>();

  constructor(private readonly play: PlayContext) {}

  moved(handle: Handle, matrix: readonly number[]): void {
    const { play } = this;
    const [actor, physics] = [play.actorOfNode({ handle }), startedPhysics(play)];
    const { x, y, z } = actor.object.scale;
    play.setMatrix(actor, new Matrix4().fromArray(matrix));
    actor.previous = undefined;
    const isScaled = actor.object.scale
      .toArray()
      .some((now, i) => Math.abs(Math.abs(now / [x, y, z][i]!) - 1) > MAX_SCALE_ERROR);
    for (const each of physics ? this.actorsUnder(actor) : []) {
      if (this.removedActors.has(each)) continue;
      const body = physics!.bodyOf(each);
      if (isScaled)
        this.warnIfSolid(each, 'It was scaled during Play, and its collider keeps its size. Scale it before Play.');
      if (body?.actor !== each)
        this.warnIfSolid(
          each,
          'It was moved during Play, and its collider stays behind. Move it before Play, or give it a kinematic body.',
        );
      else if (body.kind !== 'kinematic') teleport(body);
    }
  }

  removed(nodes: ReadonlyMap<Handle, boolean>): void {
    const { play, removedActors } = this;
    for (const [handle, isRemoved] of nodes) {
      const actor = play.actorOfNode({ handle });
      // Sensors see what is visible in the player's own copy.
      if (isRemoved) removedActors.set(actor, actor.object.visible);
      actor.object.visible = !isRemoved && removedActors.get(actor)!;
      if (!isRemoved) removedActors.delete(actor);
    }
    const physics = startedPhysics(play);
    for (const { rigid, actor } of physics?.solids.all() ?? []) {
      const isRemoved = actor.node && nodes.get(actor.node.handle);
      if (isRemoved !== undefined) physics!.solids.setSuspended(rigid, isRemoved);
      const body = physics!.bodyOf(actor);
      if (body?.actor !== actor) continue;
      // A node above it may have moved meanwhile.
      if (isRemoved === false && body.kind === 'static') teleport(body);
      if (body.kind !== 'dynamic') continue;
      if (isRemoved) for (const action of ['velocity', 'angular_velocity']) body.drive(action, ZERO);
      // What rested on it has gone to sleep, and would hang in the air.
      body.drive('wake', ZERO);
    }
  }

  private actorsUnder(actor: Actor): Actor[] {
    return [actor, ...this.play.childrenOf(actor).flatMap((child) => this.actorsUnder(child))];
  }

  private warnIfSolid(actor: Actor, text: string): void {
    if (this.warned.has(actor) || startedPhysics(this.play)!.solids.nearestTo(actor)?.actor !== actor) return;
    this.warned.add(actor);
    this.play.warnAbout(actor, text);
  }
}

/** Puts a body where its node is. */
function teleport(body: Body): void {
  const [position, quaternion] = [new Vector3(), new Quaternion()];
  worldMatrixOf(body.actor.object).decompose(position, quaternion, new Vector3());
  body.teleport(position, quaternion);
  if (body.dynamic) body.drive('wake', ZERO);
}
