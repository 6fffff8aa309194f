import { UserError } from '../../errors';
import type { Format, Node } from '../nodes/format';
import { calculate } from './number-text';

export type FieldValue = number | boolean | string;
export type Values = Readonly<Record<string, FieldValue>>;

/** One setting of a component. The codec, the inspector, `check` and `set` all read this. */
export interface Field<T extends FieldValue = FieldValue> {
  type: 'number' | 'integer' | 'toggle' | 'choice' | 'text' | 'color' | 'node';
  label: string;
  default: T;
  hint?: string;
  unit?: string;
  min?: number;
  max?: number;
  /** What one press of an arrow key adds. It follows from the range if absent. */
  step?: number;
  /** From each stored word to its label. */
  options?: Readonly<Record<string, string>>;
  /** Options that are kept where a file has them, and otherwise not offered. */
  keptOptions?: readonly string[];
  /** For a flat string, where its text is not in the usual form. */
  decode?: (text: string) => FieldValue | undefined;
  encode?: (value: FieldValue) => string;
  /** Whether a text field may hold line breaks. */
  hasLines?: boolean;
  /** The heading that the inspector folds it under. */
  group?: string;
  /** Whether the inspector shows the field. It always does if this is absent. */
  shown?: (values: Values) => boolean;
  /** What the inspector calls it, where that depends on other values. `factor` multiplies the stored number. */
  shownAs?: (values: Values) => Partial<Pick<Field, 'label' | 'unit' | 'hint' | 'step'>> & { factor?: number };
}

/** Names another node. */
export interface NodeField extends Field<string> {
  pick: {
    /** A name may hold `;` and `=`, so it has a userData entry of its own. */
    entry: string;
    /** What to call an empty field. */
    none: string;
    /** Names are looked for below the node that has the field, and not in the whole document. */
    isBelow?: boolean;
    /** Narrows the picker's list. */
    offers?: (format: Format, candidate: Node, node: Node) => boolean;
  };
}

/** For `shownAs`, where radians are stored. */
export const IN_DEGREES = { unit: '°', factor: 180 / Math.PI, step: 1 };

export type Fields = Readonly<Record<string, Field>>;
export type ValuesOf<F extends Fields> = { [K in keyof F]: F[K]['default'] };

type Spec<T extends FieldValue> = Omit<Field<T>, 'type'>;

export const number = (spec: Spec<number>): Field<number> => ({ type: 'number', ...spec });
export const integer = (spec: Spec<number>): Field<number> => ({ type: 'integer', ...spec });
export const toggle = (spec: Spec<boolean>): Field<boolean> => ({ type: 'toggle', ...spec });
export const text = (spec: Spec<string>): Field<string> => ({ type: 'text', ...spec });
/** The value is `#rrggbb`, in sRGB. */
export const color = (spec: Spec<string>): Field<string> => ({ type: 'color', ...spec });

export function nodeRef({ label, hint, ...pick }: Pick<Field, 'label' | 'hint'> & NodeField['pick']): NodeField {
  return { type: 'node', default: '', label, hint, pick };
}

export const isNodeField = (field: Field): field is NodeField => field.type === 'node';

export function choice<T extends string>(spec: Spec<NoInfer<T>> & { options: Record<T, string> }): Field<T> {
  return { type: 'choice', ...spec };
}

/** What a field takes, to finish the sentence "It must be …". */
export function describeField({ type, min, max, options }: Field): string {
  if (type === 'toggle') return 'true or false';
  if (type === 'choice') return `one of ${Object.keys(options ?? {}).join(', ')}`;
  if (type === 'text') return 'text';
  if (type === 'node') return 'the name of a node';
  if (type === 'color') return 'a hex color such as #ff8800';
  const kind = type === 'integer' ? 'a whole number' : 'a number';
  if (min === undefined) return max === undefined ? kind : `${kind} of at most ${max}`;
  return max === undefined ? `${kind} of at least ${min}` : `${kind} from ${min} to ${max}`;
}

export function accepts(field: Field, value: FieldValue): boolean {
  if (typeof value !== typeof field.default) return false;
  if (field.type === 'choice') return Object.hasOwn(field.options ?? {}, value as string);
  if (field.type === 'color') return /^#[\da-f]{6}$/.test(value as string);
  if (typeof value !== 'number') return true;
  const inRange = value >= (field.min ?? -Infinity) && value <= (field.max ?? Infinity);
  return inRange && Number.isFinite(Math.fround(value)) && (field.type !== 'integer' || Number.isSafeInteger(value));
}

export function requireAccepted(field: Field, value: FieldValue): void {
  if (!accepts(field, value)) throw new UserError(`${field.label} must be ${describeField(field)}.`);
}

export function fieldIn<F extends Field>(fields: Readonly<Record<string, F>>, name: string, owner: string): F {
  if (!Object.hasOwn(fields, name)) throw new UserError(`${owner} has no field "${name}".`);
  return fields[name]!;
}

export function clamped({ min = -Infinity, max = Infinity }: Field, value: number): number {
  return Math.min(max, Math.max(min, value));
}

/** The values, with each number clamped to the range of its field. */
export function withinRanges<F extends Fields>(fields: F, values: ValuesOf<F>): ValuesOf<F> {
  const clampedValues = Object.entries<FieldValue>(values).map(([name, value]): [string, FieldValue] => [
    name,
    typeof value === 'number' ? clamped(fields[name]!, value) : value,
  ]);
  return Object.fromEntries(clampedValues) as ValuesOf<F>;
}

/** Reads a value as a person types it. */
export function parseTyped(field: Field, typed: string, readNumber = parseTypedNumber): FieldValue {
  let value: FieldValue = typed;
  if (field.type === 'toggle' && /^(true|false|1|0)$/i.test(typed)) value = /^(true|1)$/i.test(typed);
  if (field.type === 'color') value = parseTypedColor(typed);
  if (typeof field.default === 'number') value = readNumber(typed) ?? typed;
  if (!accepts(field, value)) throw new UserError(`${field.label} must be ${describeField(field)}, not "${typed}".`);
  return value;
}

/** As `parseTyped`, where a number may be a sum and may end in its unit. */
export function parseCalculated(field: Field, typed: string): FieldValue {
  const { unit = '' } = field;
  const withoutUnit = (sum: string): string => (sum.endsWith(unit) ? sum.slice(0, sum.length - unit.length) : sum);
  return parseTyped(field, typed, (sum) => calculate(withoutUnit(sum.trim())));
}

export function stepOf({ type, step, min = -Infinity, max = Infinity }: Field): number {
  return step ?? (type === 'integer' ? 1 : max - min <= 2 ? 0.05 : 0.1);
}

function parseTypedColor(typed: string): string {
  const digits = typed
    .trim()
    .toLowerCase()
    .replace(/^(#|0x)/, '');
  return `#${digits.length === 3 ? digits.replace(/./g, '$&$&') : digits}`;
}

/** Takes a decimal comma too. */
export function parseTypedNumber(typed: string): number | undefined {
  const plain = typed.trim().replace('−', '-').replace(',', '.');
  const value = Number(plain);
  return /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i.test(plain) && Number.isFinite(value) ? value : undefined;
}
