// Tells the simulation of the nodes that the user has moved, or has taken out of the level.
import { Quaternion, Vector3, type Object3D } from 'three';
import type { Handle } from '../../core/document/record-tree';
import { worldMatrixOf, type Actor, type PlayContext } from '../../core/runtime/context/play-context';
import { startedPhysics } from '../../core/runtime/physics/physics-world';
import type { UserChanges } from './played-objects';

const ZERO = new Vector3();

export class SimulatedChanges implements UserChanges {
  private readonly warned = new Set<Actor>();
  /** With whether each was visible. */
  private readonly takenActors = new Map<Actor, boolean>();

  constructor(private readonly play: PlayContext) {}

  moved(handle: Handle, { matrix }: Object3D): void {
    const { play } = this;
    const [actor, physics] = [play.actorOfNode({ handle }), startedPhysics(play)];
    play.setMatrix(actor, matrix);
    actor.previous = undefined;
    for (const each of physics ? this.actorsUnder(actor) : []) {
      const body = physics!.bodyOf(each);
      if (body?.actor !== each) this.warnIfSolid(each);
      else if (body.kind !== 'kinematic') {
        const [position, quaternion] = [new Vector3(), new Quaternion()];
        worldMatrixOf(each.object).decompose(position, quaternion, new Vector3());
        body.teleport(position, quaternion);
        if (body.dynamic) body.drive('wake', ZERO);
      }
    }
  }

  taken(handle: Handle, isTaken: boolean): void {
    const { play, takenActors } = this;
    const [actor, physics] = [play.actorOfNode({ handle }), startedPhysics(play)];
    // Sensors see what is visible in the player's own copy.
    if (isTaken) takenActors.set(actor, actor.object.visible);
    actor.object.visible = !isTaken && takenActors.get(actor)!;
    if (!isTaken) takenActors.delete(actor);
    if (!physics) return;
    const under = new Set(this.actorsUnder(actor));
    const isOut = (each?: Actor): boolean =>
      each !== undefined && (takenActors.has(each) || isOut(play.parentOf(each)));
    for (const { rigid, actor: owner } of physics.solids.all()) {
      if (under.has(owner)) physics.solids.setSuspended(rigid, isOut(owner));
      const body = physics.bodyOf(owner);
      if (body?.actor !== owner || body.kind !== 'dynamic') continue;
      // What rested on it has gone to sleep, and would hang in the air.
      for (const action of under.has(owner) ? ['velocity', 'angular_velocity', 'wake'] : ['wake'])
        body.drive(action, ZERO);
    }
  }

  private actorsUnder(actor: Actor): Actor[] {
    return [actor, ...this.play.childrenOf(actor).flatMap((child) => this.actorsUnder(child))];
  }

  private warnIfSolid(actor: Actor): void {
    if (this.warned.has(actor) || startedPhysics(this.play)!.solids.nearestTo(actor)?.actor !== actor) return;
    this.warned.add(actor);
    const text =
      'It was moved during Play, and its collider stays behind. Move it before Play, or give it a kinematic body.';
    this.play.warnAbout(actor, text);
  }
}
