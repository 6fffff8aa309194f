import { UserError } from '../errors';

export type Json = null | boolean | number | string | Json[] | JsonObject;
export interface JsonObject {
  [key: string]: Json | undefined;
}
export type Step = string | number;
export type Path = readonly Step[];

export function isObject(value: unknown): value is JsonObject {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** Reads own members only, so that keys such as `constructor` and `__proto__` are ordinary data. */
export function memberOf(container: Json | undefined, step: Step): Json | undefined {
  if (Array.isArray(container)) return typeof step === 'number' ? container[step] : undefined;
  return isObject(container) && Object.hasOwn(container, step) ? container[step] : undefined;
}

export function putMember(container: Json[] | JsonObject, step: Step, value: Json): void {
  Object.defineProperty(container, step, { value, writable: true, enumerable: true, configurable: true });
}

/** A copy of a list or an object, with each member changed. Any other value stays as it is. */
export function mapMembers<T extends Json | undefined>(value: T, change: (member: Json, step: Step) => Json): T {
  if (Array.isArray(value)) return value.map(change) as T;
  if (!isObject(value)) return value;
  const members = Object.entries(value).map(([key, member]) => [
    key,
    member === undefined ? member : change(member, key),
  ]);
  return Object.fromEntries(members) as T;
}

export function valueAt(root: Json | undefined, path: Path): Json | undefined {
  return path.reduce(memberOf, root);
}

export const asObject = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const asList = (value: Json | undefined): Json[] => (Array.isArray(value) ? value : []);
export const objectsIn = (value: Json | undefined): JsonObject[] => asList(value).filter(isObject);
export const asString = (value: Json | undefined): string => (typeof value === 'string' ? value : '');
export const asNumber = (value: Json | undefined, fallback: number): number =>
  typeof value === 'number' && Number.isFinite(value) ? value : fallback;

/** A number, or the one that a string spells. `Number` itself throws on an object with a `toString` key. */
export function numberIn(value: Json | undefined): number {
  return typeof value === 'number' || typeof value === 'string' ? Number(value) : NaN;
}

/** The value if it is a list of finite numbers, at least `length` long. */
export function asNumbers(value: Json | undefined, length: number): number[] | undefined {
  if (!Array.isArray(value) || value.length < length) return undefined;
  // `every` would box each number of each node's matrix.
  for (let i = 0; i < value.length; i++) if (!Number.isFinite(value[i])) return undefined;
  return value as number[];
}

/** Refuses NaN and the infinities anywhere in `value`, because JSON has no way to spell them. */
export function requireFinite(value: unknown): void {
  // `Object.values` would box each number of a model's vertices.
  if (Array.isArray(value)) value.forEach(requireFinite);
  else if (typeof value === 'object' && value) Object.values(value).forEach(requireFinite);
  else if (typeof value === 'number' && !Number.isFinite(value)) {
    throw new UserError(`${value} cannot be stored. Use a finite number.`);
  }
}

/** Deep equality that ignores the order of keys. `samePrimitive` compares what is not two lists or two objects. */
export function sameJson(a: Json | undefined, b: Json | undefined, samePrimitive = strictlyEqual): boolean {
  if (Array.isArray(a) && Array.isArray(b))
    return a.length === b.length && a.every((item, i) => sameJson(item, b[i], samePrimitive));
  if (!isObject(a) || !isObject(b)) return samePrimitive(a, b);
  return Object.keys({ ...a, ...b }).every((key) => sameJson(memberOf(a, key), memberOf(b, key), samePrimitive));
}

const strictlyEqual = (a: Json | undefined, b: Json | undefined): boolean => a === b;

/** A path as people write it: `entities[2].transform`. */
export function formatPath(path: Path): string {
  return path.map((step, i) => (typeof step === 'number' ? `[${step}]` : i ? `.${step}` : step)).join('');
}
