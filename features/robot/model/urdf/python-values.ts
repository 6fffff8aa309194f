// The values of xacro's expressions, which are Python's. An int is a bigint, because `link${2}` and `link${2.0}` differ.
import { UserError } from '../../../../core/errors';

export type Callable = (args: Value[], named: Map<string, Value>) => Value;
export type Value = null | boolean | bigint | number | string | Value[] | Map<Value, Value> | Callable;

const MAX_LENGTH = 1e6;

export function textOf(value: Value, isNested = false): string {
  if (typeof value === 'string') return isNested ? `'${value}'` : value;
  if (typeof value === 'number') return Number.isInteger(value) ? value.toFixed(1) : String(value);
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  if (Array.isArray(value)) return `[${value.map((item) => textOf(item, true)).join(', ')}]`;
  if (value instanceof Map)
    return `{${[...value].map((pair) => pair.map((v) => textOf(v, true)).join(': ')).join(', ')}}`;
  return value === null ? 'None' : typeof value === 'function' ? 'a function' : String(value);
}

export function bounded<T extends string | Value[]>(value: T): T {
  if (value.length > MAX_LENGTH) throw new UserError('The result is too long.');
  return value;
}

const isNumeric = (value: Value | undefined): boolean => /^(number|bigint|boolean)$/.test(typeof value);

export function numberOf(value: Value | undefined): number {
  if (!isNumeric(value)) throw new UserError(`${textOf(value ?? null, true)} is not a number.`);
  return Number(value);
}

export function itemsOf(value: Value | undefined): Value[] {
  if (Array.isArray(value)) return value;
  if (value instanceof Map) return [...value.keys()];
  if (typeof value === 'string') return [...value];
  throw new UserError(`${textOf(value ?? null, true)} is not a list.`);
}

export const isTrue = (value: Value): boolean =>
  typeof value === 'object' && value ? itemsOf(value).length > 0 : Boolean(value);

/** What xacro makes of a property's text. */
export function literalOf(value: Value): Value {
  if (typeof value !== 'string') return value;
  if (/^'[^]*'$/.test(value)) return value.slice(1, -1);
  const word = value.trim();
  if (/^[-+]?\d+$/.test(word)) return BigInt(word);
  if (/^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(word)) return Number(word);
  return /^([Tt]rue|[Ff]alse)$/.test(value) ? /^t/i.test(value) : value;
}

export const areEqual = (a: Value, b: Value): boolean =>
  isNumeric(a) && isNumeric(b) ? Number(a) === Number(b) : textOf(a, true) === textOf(b, true);

export function orderOf(a: Value, b: Value): number {
  if (typeof a === 'string' && typeof b === 'string') return Number(a > b) - Number(a < b);
  return numberOf(a) - numberOf(b);
}

const contains = (a: Value, b: Value): boolean =>
  typeof b === 'string' ? b.includes(textOf(a)) : itemsOf(b).some((item) => areEqual(item, a));

export const COMPARISONS: Record<string, (a: Value, b: Value) => boolean> = {
  '==': areEqual,
  '!=': (a, b) => !areEqual(a, b),
  is: areEqual,
  'is not': (a, b) => !areEqual(a, b),
  '<': (a, b) => orderOf(a, b) < 0,
  '<=': (a, b) => orderOf(a, b) <= 0,
  '>': (a, b) => orderOf(a, b) > 0,
  '>=': (a, b) => orderOf(a, b) >= 0,
  in: contains,
  'not in': (a, b) => !contains(a, b),
};

const ARITHMETIC: Record<string, (a: number, b: number) => number> = {
  '+': (a, b) => a + b,
  '-': (a, b) => a - b,
  '*': (a, b) => a * b,
  '/': (a, b) => a / b,
  '//': (a, b) => Math.floor(a / b),
  '%': (a, b) => a - b * Math.floor(a / b),
  '**': (a, b) => a ** b,
};

export function calculate(operator: string, a: Value, b: Value): Value {
  if (operator === '+' && typeof a === 'string' && typeof b === 'string') return bounded(a + b);
  if (operator === '+' && Array.isArray(a) && Array.isArray(b)) return bounded([...a, ...b]);
  if (operator === '*' && typeof b === 'bigint' && (typeof a === 'string' || Array.isArray(a))) {
    if (a.length * Number(b) > MAX_LENGTH || b > MAX_LENGTH) throw new UserError('The result is too long.');
    const copies = Array.from({ length: Number(b) }, () => a);
    return typeof a === 'string' ? (copies as string[]).join('') : copies.flat();
  }
  if (operator === '%' && typeof a === 'string') return formatted(a, Array.isArray(b) ? [...b] : [b]);
  const result = ARITHMETIC[operator]!(numberOf(a), numberOf(b));
  if (!Number.isFinite(result)) throw new UserError(Number(b) ? 'The result is not a number.' : 'It divides by zero.');
  const isWhole = typeof a !== 'number' && typeof b !== 'number' && operator !== '/' && Number.isInteger(result);
  return isWhole ? BigInt(result) : result;
}

function formatted(pattern: string, values: Value[]): string {
  return pattern.replace(/%(0?)(\d{0,2})(?:\.(\d\d?))?([%sdifg])/g, (_, zero, width, digits: string, kind) => {
    if (kind === '%') return '%';
    const value = values.shift() ?? null;
    const decimals = kind === 'f' ? Number(digits ?? 6) : 0;
    const shown = (number: number): string => (kind === 'f' ? number : Math.trunc(number)).toFixed(decimals);
    const text = kind === 's' || kind === 'g' ? textOf(value) : shown(numberOf(value));
    return text.padStart(Number(width), zero ? '0' : ' ');
  });
}

export function itemAt(owner: Value, key: Value): Value {
  const found = owner instanceof Map ? owner.get(key) : itemsOf(owner).at(numberOf(key));
  if (found === undefined) throw new UserError(`There is no item ${textOf(key, true)}.`);
  return found;
}
