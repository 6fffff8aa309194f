import { getOrInsert } from '../core/collections';
import { UserError } from '../core/errors';
import type { LevelEvents } from './types';

type Type = keyof LevelEvents;
type Listener<T extends Type> = (event: LevelEvents[T]) => void;

// prettier-ignore
const TYPES: readonly Type[] = [
  'step', 'triggerenter', 'triggerexit', 'collisionenter', 'collisionexit', 'statechange', 'reload',
];

export class Events {
  private readonly listeners = new Map<Type, Set<Listener<never>>>();

  on<T extends Type>(type: T, listener: Listener<T>): () => void {
    if (!TYPES.includes(type)) throw new UserError(`There is no event "${type}". Choose from ${TYPES.join(', ')}.`);
    getOrInsert(this.listeners, type, () => new Set()).add(listener);
    return () => this.off(type, listener);
  }

  off<T extends Type>(type: T, listener: Listener<T>): void {
    this.listeners.get(type)?.delete(listener);
  }

  isHeard(...types: Type[]): boolean {
    return types.some((type) => this.listeners.get(type)?.size);
  }

  /** As in the DOM, a listener's error is reported and stops nothing, since it would leave a step half done. */
  emit<T extends Type>(type: T, event: LevelEvents[T]): void {
    for (const listener of [...(this.listeners.get(type) ?? [])]) {
      try {
        (listener as Listener<T>)(event);
      } catch (error) {
        reportError(error);
      }
    }
  }

  clear(): void {
    this.listeners.clear();
  }
}
