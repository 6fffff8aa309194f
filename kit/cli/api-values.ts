import { UserError } from '../../core/errors';
import { keyCodeOf } from '../../core/runtime/context/keys';

const LARGEST = 1e15;

/** Types do not catch NaN, and PhysX would spread one to all that it touches. */
export function requireNumbers<T extends readonly number[]>(name: string, values: T, length: number): T {
  const isFine = (value: unknown): boolean => typeof value === 'number' && Math.abs(value) < LARGEST;
  if (Array.isArray(values) && values.length === length && values.every(isFine)) return values;
  throw new UserError(`${name} takes a list of ${length} finite numbers, not ${String(values)}.`);
}

export function keyCodesOf(names: readonly string[]): Set<string> {
  const codes = names.map(keyCodeOf);
  const unknown = codes.indexOf(undefined);
  if (unknown >= 0) throw new UserError(`Keys have names such as W, 1, SPACE or LEFT, not "${names[unknown]}".`);
  return new Set(codes as string[]);
}
