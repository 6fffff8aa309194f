import { Euler } from 'three';
import type { Actor, PlayContext } from '../context/play-context';
import { EULER_ORDERS, NODE, type SharedMemory } from './shared-memory';

const MAX_MAGNITUDE = 1e15;
const euler = new Euler();

interface Held {
  readonly actor: Actor;
  /** Where its numbers start in Python's heap. */
  readonly at: number;
  /** The actor's revision when Python's copy was last in sync with it. */
  revision: number;
}

/** Keeps Python's copies of transforms in sync with the objects. A node that no script has asked for costs nothing. */
export class HeldPoses {
  private readonly held = new Map<number, Held>();
  private readonly warned = new WeakSet<Actor>();

  constructor(
    private readonly play: PlayContext,
    private readonly memory: SharedMemory,
  ) {}

  hold(actor: Actor, address: number): void {
    const { heap } = this.memory.views;
    const { format } = this.play.graph;
    const { node } = actor;
    const held = { actor, at: address >>> 3, revision: 0 };
    this.held.set(actor.index, held);
    heap[held.at + NODE.order] = EULER_ORDERS.indexOf(node ? format.eulerOrder : 'XYZ');
    this.send(held);
    if (!node || actor.revision > 0) return;
    // The angles that the inspector shows, and not merely equivalent ones.
    for (const part of [NODE.euler, NODE.agreed]) heap.set(format.transformOf(node).rotation, held.at + part);
  }

  release(index: number): void {
    this.held.delete(index);
  }

  sendMoved(): void {
    for (const held of this.held.values()) if (held.revision !== held.actor.revision) this.send(held);
  }

  receiveWritten(): void {
    const { heap } = this.memory.views;
    for (const held of this.held.values()) this.take(held, heap);
  }

  receive(actor: Actor): void {
    const held = this.held.get(actor.index);
    if (held) this.take(held, this.memory.views.heap);
  }

  /** Updates the matrix even if `matrix_auto_update` is off. */
  updateMatrix(actor: Actor): void {
    this.receive(actor);
    actor.object.updateMatrix();
    this.play.markMoved(actor);
    this.held.get(actor.index)!.revision = actor.revision;
  }

  private send(held: Held): void {
    const { heap } = this.memory.views;
    const { at, actor } = held;
    const { position, quaternion, scale } = actor.object;
    position.toArray(heap, at + NODE.position);
    quaternion.toArray(heap, at + NODE.quaternion);
    scale.toArray(heap, at + NODE.scale);
    euler.setFromQuaternion(quaternion, EULER_ORDERS[heap[at + NODE.order]!]);
    heap[at + NODE.euler] = euler.x + 0;
    heap[at + NODE.euler + 1] = euler.y + 0;
    heap[at + NODE.euler + 2] = euler.z + 0;
    markSynced(held, heap);
  }

  private take(held: Held, heap: Float64Array): void {
    const { at, actor } = held;
    const hasNewAngles = differ(heap, at + NODE.euler, at + NODE.agreed, 4);
    const hasOtherChanges = differ(heap, at, at + NODE.seen, NODE.euler);
    if (!hasNewAngles && !hasOtherChanges) return;
    for (let i = at; i < at + NODE.order; i++) if (!(Math.abs(heap[i]!) < MAX_MAGNITUDE)) return this.refuse(held);

    const { object } = actor;
    if (hasOtherChanges) {
      object.position.fromArray(heap, at + NODE.position);
      object.scale.fromArray(heap, at + NODE.scale);
    }
    if (hasNewAngles) {
      const from = at + NODE.euler;
      euler.set(heap[from]!, heap[from + 1]!, heap[from + 2]!, EULER_ORDERS[heap[at + NODE.order]!]);
      object.quaternion.setFromEuler(euler, false).toArray(heap, at + NODE.quaternion);
    } else object.quaternion.fromArray(heap, at + NODE.quaternion).normalize();
    if (!actor.isFrozen) object.updateMatrix();
    actor.previous = undefined;
    this.play.markMoved(actor);
    markSynced(held, heap);
  }

  private refuse(held: Held): void {
    const { actor } = held;
    const text = `A script gave "${actor.label}" a transform that is not finite, so it stays where it was.`;
    if (!this.warned.has(actor)) this.play.warn(text, actor);
    this.warned.add(actor);
    this.send(held);
  }
}

function differ(heap: Float64Array, a: number, b: number, length: number): boolean {
  for (let i = 0; i < length; i++) if (heap[a + i] !== heap[b + i]) return true;
  return false;
}

function markSynced(held: Held, heap: Float64Array): void {
  // For so few numbers a loop is quicker than `copyWithin`.
  for (let i = held.at; i < held.at + NODE.seen; i++) heap[i + NODE.seen] = heap[i]!;
  held.revision = held.actor.revision;
}
