import type { PlayContext } from '../../../../core/runtime/context/play-context';
import { defineRequests, type Requests } from '../../../../core/runtime/context/requests';
import { addressOf } from '../../../../core/runtime/physics/engine';
import { startedPhysics } from '../../../../core/runtime/physics/physics-world';
import type { Solid } from '../../../../core/runtime/physics/solids';
import type { Touch } from '../../../../core/runtime/physics/touches';

type EventKind = 'collision' | 'trigger' | 'break';

/** The script's node, its method, the other node, and for a collision nine numbers. */
type Event<Other> = [node: number, method: string, other: Other, numbers: number[]];

/** Queues callbacks until the frame's scripts run. A list keeps both edges of a touch that lasts less than a frame. */
export function eventRequests(play: PlayContext): Requests {
  const queues: Record<EventKind, Event<Solid | undefined>[]> = { collision: [], trigger: [], break: [] };
  const queue = (kind: EventKind, event: Event<Solid | undefined>): void => {
    queues[kind].push(event);
    play.hasEvents = true;
  };
  return defineRequests({
    /** @returns Whether there is anything to listen to. */
    listen(node: number, kind: EventKind): boolean {
      const [physics, actor] = [startedPhysics(play), play.at(node)!];
      if (!physics) return false;
      if (kind === 'break')
        return Boolean(
          physics.jointOf(actor)?.breakListeners.push(() => queue('break', [node, 'on_break', undefined, []])),
        );
      const solid = physics.solids.nearestTo(actor);
      if (!solid) return false;
      const hear = ({ phase, other, point, normal, impulse }: Touch): void => {
        if (phase === 'stay') return;
        const numbers = phase === 'enter' ? [...point, ...normal, ...impulse] : Array<number>(9).fill(0);
        queue(kind, [node, `on_${kind}_${phase}`, physics.solids.at(other), numbers]);
      };
      if (kind === 'collision') physics.touches.onContact(solid.rigid, hear);
      else physics.touches.triggers.listen(solid.rigid, hear);
      return true;
    },
    take_events(): Event<number | null>[] {
      const solids = startedPhysics(play)?.solids;
      // A script may have removed the other body since the touch.
      const ownerOf = (other?: Solid) =>
        other && solids?.at(addressOf(other.rigid)) === other ? other.owner.index : null;
      const events = Object.values(queues).flatMap((queued) => queued.splice(0));
      play.hasEvents = false;
      return events.map(([node, method, other, numbers]) => [node, method, ownerOf(other), numbers]);
    },
  });
}
