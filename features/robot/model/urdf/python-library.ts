// The functions and methods that xacro lets an expression call.
import { UserError } from '../../../../core/errors';
import type { Callable, Value } from './python-values';
import { areEqual, bounded, calculate, isTrue, itemsOf, literalOf, numberOf, orderOf, textOf } from './python-values';

const real =
  (work: (...numbers: number[]) => number): Callable =>
  (args) => {
    const result = work(...args.map(numberOf));
    if (!Number.isFinite(result)) throw new UserError('The result is not a number.');
    return result;
  };
const whole =
  (work: (value: number) => number): Callable =>
  ([value = null]) =>
    BigInt(work(numberOf(literalOf(value))));
const sorted = (args: Value[]): Value[] => (args.length === 1 ? itemsOf(args[0]) : args).toSorted(orderOf);
const roundToEven = (value: number): number =>
  Math.abs(value % 1) === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);

// prettier-ignore
const AS_IN_JAVASCRIPT = [
  'sin', 'cos', 'tan', 'asin', 'acos', 'atan', 'atan2', 'sinh', 'cosh', 'tanh', 'sqrt', 'exp', 'log2', 'log10', 'pow', 'hypot',
] as const;

const MATH: Record<string, Value> = {
  ...Object.fromEntries(AS_IN_JAVASCRIPT.map((name) => [name, real(Math[name].bind(Math))])),
  pi: Math.PI,
  tau: 2 * Math.PI,
  e: Math.E,
  inf: Infinity,
  log: real((value, base = Math.E) => Math.log(value) / Math.log(base)),
  fabs: real(Math.abs),
  fmod: real((a, b) => a % b),
  copysign: real((a, b) => (b < 0 ? -1 : 1) * Math.abs(a)),
  radians: real((degrees) => degrees * (Math.PI / 180)),
  degrees: real((radians) => radians * (180 / Math.PI)),
  floor: whole(Math.floor),
  ceil: whole(Math.ceil),
  trunc: whole(Math.trunc),
};

const BUILT_IN: Record<string, Value> = {
  True: true,
  False: false,
  None: null,
  int: whole(Math.trunc),
  float: ([value = null]) => numberOf(literalOf(value)),
  str: ([value = '']) => textOf(value),
  bool: ([value = null]) => isTrue(value),
  list: ([value = []]) => itemsOf(value),
  tuple: ([value = []]) => itemsOf(value),
  dict: ([pairs = []], named) => new Map([...(pairs instanceof Map ? pairs : (pairs as [Value, Value][])), ...named]),
  len: ([value]) => BigInt(itemsOf(value).length),
  abs: ([value = null]) => calculate('*', value, numberOf(value) < 0 ? -1n : 1n),
  min: (args) => sorted(args)[0] ?? null,
  max: (args) => sorted(args).at(-1) ?? null,
  sorted,
  sum: ([values]) => itemsOf(values).reduce((sum, value) => calculate('+', sum, value), 0n),
  any: ([values]) => itemsOf(values).some(isTrue),
  all: ([values]) => itemsOf(values).every(isTrue),
  zip(args) {
    const lists = args.map(itemsOf);
    const length = lists.length ? Math.min(...lists.map((list) => list.length)) : 0;
    return Array.from({ length }, (_, i) => lists.map((list) => list[i]!));
  },
  enumerate: ([values, start = 0n]) => itemsOf(values).map((value, i) => [calculate('+', start, BigInt(i)), value]),
  reversed: ([values]) => itemsOf(values).toReversed(),
  isinstance: ([value = null, types = null]) =>
    (Array.isArray(types) ? types : [types]).some((type) => isInstance(value, type)),
  map: ([work, values]) => itemsOf(values).map((value) => call(work!, [value])),
  round: ([value, digits]) =>
    digits === undefined ? BigInt(roundToEven(numberOf(value))) : Number(numberOf(value).toFixed(numberOf(digits))),
  range(args) {
    const [from = 0, to = 0, step = 1] = (args.length === 1 ? [0, ...args] : args).map(numberOf);
    const places = bounded(new Array<Value>(Math.max(Math.ceil((to - from) / step), 0)));
    return Array.from(places, (_, i) => BigInt(from + i * step));
  },
};

/** A tuple is a list here, and a bool is also an int, as in Python. */
const IS_OF_TYPE: Record<string, (value: Value) => boolean> = {
  int: (value) => typeof value === 'bigint' || typeof value === 'boolean',
  float: (value) => typeof value === 'number',
  str: (value) => typeof value === 'string',
  bool: (value) => typeof value === 'boolean',
  list: Array.isArray,
  tuple: Array.isArray,
  dict: (value) => value instanceof Map,
};

function isInstance(value: Value, type: Value): boolean {
  const name = Object.keys(IS_OF_TYPE).find((each) => BUILT_IN[each] === type);
  if (!name) throw new UserError(`${textOf(type, true)} is not a type. Use ${Object.keys(IS_OF_TYPE).join(', ')}.`);
  return IS_OF_TYPE[name]!(value);
}

export const moduleOf = (members: Record<string, Value>): Map<Value, Value> => new Map(Object.entries(members));

export const LIBRARY = moduleOf({ ...MATH, ...BUILT_IN, math: moduleOf(MATH), python: moduleOf(BUILT_IN) });

export function call(callee: Value, args: Value[], named = new Map<string, Value>()): Value {
  if (typeof callee !== 'function') throw new UserError(`${textOf(callee, true)} is not a function.`);
  return callee(args, named);
}

function methodsOf(owner: Value): Record<string, Value> {
  if (owner instanceof Map) {
    return {
      get: ([key = null, fallback = null]) => owner.get(key) ?? fallback,
      keys: () => [...owner.keys()],
      values: () => [...owner.values()],
      items: () => [...owner],
    };
  }
  if (Array.isArray(owner)) {
    return {
      pop: ([at = -1n]) => owner.splice(numberOf(at), 1)[0] ?? null,
      count: ([value = null]) => BigInt(owner.filter((item) => areEqual(item, value)).length),
      index([value = null, from = 0n]) {
        const at = owner.findIndex((item, i) => i >= numberOf(from) && areEqual(item, value));
        if (at < 0) throw new UserError(`${textOf(value, true)} is not in the list.`);
        return BigInt(at);
      },
    };
  }
  if (typeof owner !== 'string') return {};
  return {
    lower: () => owner.toLowerCase(),
    upper: () => owner.toUpperCase(),
    strip([characters = ' \t\n']) {
      const isKept = (character: string): boolean => !textOf(characters).includes(character);
      return [...owner].slice([...owner].findIndex(isKept), [...owner].findLastIndex(isKept) + 1).join('');
    },
    split: ([at = null]) => (at === null ? owner.split(/\s+/).filter(Boolean) : owner.split(textOf(at))),
    join: ([items]) =>
      bounded(
        itemsOf(items)
          .map((item) => textOf(item))
          .join(owner),
      ),
    replace: ([old = '', fresh = '']) => bounded(owner.split(textOf(old)).join(textOf(fresh))),
    startswith: ([start = '']) => owner.startsWith(textOf(start)),
    endswith: ([end = '']) => owner.endsWith(textOf(end)),
    find: ([part = '']) => BigInt(owner.indexOf(textOf(part))),
    format(args) {
      let next = 0;
      return owner.replace(/\{(\d*)\}/g, (_, place: string) => textOf(args[place ? Number(place) : next++] ?? null));
    },
  };
}

/** A dictionary's keys can be read with a dot. */
export function memberOf(owner: Value, name: string): Value {
  if (owner instanceof Map && owner.has(name)) return owner.get(name)!;
  const found = moduleOf(methodsOf(owner)).get(name);
  if (found === undefined) throw new UserError(`There is no member "${name}".`);
  return found;
}
