import type { SystemDefinition } from './context/system';

type Ordered = Pick<SystemDefinition, 'name' | 'provides' | 'after'>;

const isLast = ({ after }: Ordered): boolean => after?.includes('*') ?? false;

function waitsFor(system: Ordered, other: Ordered): boolean {
  if (system === other) return false;
  if (isLast(system) && !isLast(other)) return true;
  return [other.name, ...(other.provides ?? [])].some((name) => system.after?.includes(name));
}

/** Sorts systems so that each follows those in its `after`. Otherwise they keep their order. */
export function inRunOrder<T extends Ordered>(systems: readonly T[]): T[] {
  const [waiting, ordered] = [new Set(systems), [] as T[]];
  while (waiting.size) {
    const rest = [...waiting];
    const next = rest.find((system) => !rest.some((other) => waitsFor(system, other)));
    if (!next) throw new Error(`These systems wait for each other: ${rest.map(({ name }) => name).join(', ')}.`);
    waiting.delete(next);
    ordered.push(next);
  }
  return ordered;
}
