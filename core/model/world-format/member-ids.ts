// The ids of entities, lights, water and rivers: the random ones that we make, and those that Bloom counts out.
import type { Draft } from '../../document/draft';
import { asObject, numberIn } from '../../document/json';
import type { Format } from '../nodes/format';

/** For each kind of member, how its ids start, and the key of `metadata` that Bloom counts on from. */
const NAMING: Readonly<Record<string, { prefix: string; counter: string }>> = {
  entity: { prefix: 'ent', counter: 'nextEntityId' },
  light: { prefix: 'light', counter: 'nextLightId' },
  water: { prefix: 'water', counter: 'nextWaterId' },
  river: { prefix: 'river', counter: 'nextRiverId' },
};
export const COUNTER_KEYS = Object.values(NAMING).map(({ counter }) => counter);
export const counterOf = (kind: string): string | undefined => NAMING[kind]?.counter;

const LETTERS = 'abcdefghijklmnopqrstuvwxyz';
const RANDOM_LENGTH = 8;

/** Such as `ent_k3x9a2bq`. Random, so that branches do not collide. The letter keeps it clear of Bloom's counter. */
export function newId(kind: string): string {
  const characters = [...crypto.getRandomValues(new Uint32Array(RANDOM_LENGTH))].map((n, i) =>
    i ? (n % 36).toString(36) : LETTERS[n % LETTERS.length],
  );
  return `${NAMING[kind]!.prefix}_${characters.join('')}`;
}

/** The 7 of `ent_0007`. NaN for an id that no counter has made. */
export const countIn = (id: string): number => Number(/^(?:ent|light|water|river)_(\d{1,12})$/.exec(id)?.[1]);

export const isRandomId = (id: string): boolean => /^(ent|light|water|river)_[a-z][a-z\d]{7}$/.test(id);

/** Whether a program generated the id, so that it cannot appear in other text by chance. */
export const isGeneratedId = (id: string): boolean => countIn(id) >= 0 || isRandomId(id);

/** The number that Bloom gives out next. */
export function nextCount({ root }: Format, kind: string): number {
  return Math.max(1, Math.trunc(numberIn(asObject(root.value.metadata)[counterOf(kind) ?? ''])) || 1);
}

/** Bloom does not check that an entity's id is free, so its counter must stay past one that is typed in. */
export function countPast(format: Format, draft: Draft, id: string): void {
  if (format.kind === 'world' && id.startsWith('ent_') && countIn(id) >= nextCount(format, 'entity'))
    draft.set(format.root, ['metadata', counterOf('entity')!], String(countIn(id) + 1));
}
