// Values and counts as a change list spells them.
import { exactText } from '../../document/exact-numbers';
import { isObject } from '../../document/json';
import type { Field, FieldValue } from '../../model/components/fields';
import { shortestText } from '../../model/components/number-text';
import type { Wording } from './change';
import type { Value } from './same';

const MAX_VALUE_LENGTH = 60;
const MAX_NAMES = 3;
export const UNSET = 'not set';

export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString('en-US')} ${noun}${count === 1 ? '' : 's'}`;

/** A distance or an angle, which needs no more than three decimals unless it is tiny. */
export const rounded = (value: number): string =>
  String(Math.abs(value) < 0.1 ? Number(value.toPrecision(2)) : Number(value.toFixed(3)));

export function listed(names: readonly string[], count = names.length): string {
  const shown = count > MAX_NAMES + 1 ? [...names.slice(0, MAX_NAMES), `${count - MAX_NAMES} more`] : names;
  return shown.length > 1 ? `${shown.slice(0, -1).join(', ')} and ${shown.at(-1)}` : shown.join();
}

/** A label inside a sentence. Abbreviations keep their capitals. */
export const lowered = (label: string): string => label.replace(/^\p{Lu}(?=\p{Ll})/u, (letter) => letter.toLowerCase());

const clipped = (text: string): string =>
  text.length > MAX_VALUE_LENGTH ? `${text.slice(0, MAX_VALUE_LENGTH)}…` : text;

export function spelled(value: Value, spellNumber: (number: number) => string = shortestText): string {
  if (value === undefined) return UNSET;
  if (typeof value === 'number') return spellNumber(value);
  if (typeof value === 'string') {
    if (exactText(value)) return clipped(exactText(value)!);
    if (value.startsWith('data:')) return `embedded data (${Math.ceil((0.75 * value.length) / 1000)} kB)`;
    return JSON.stringify(clipped(value));
  }
  if (Array.isArray(value)) {
    if (value.length > 16) return counted(value.length, 'item');
    return clipped(`[${value.map((item) => spelled(item, spellNumber)).join(', ')}]`);
  }
  if (!isObject(value)) return String(value);
  const members = Object.entries(value).slice(0, 12);
  return clipped(`{${members.map(([key, member]) => `${key}: ${spelled(member, spellNumber)}`).join(', ')}}`);
}

/** `mass 1 → 12.5 kg` */
export function fromTo(label: string, from: string, to: string, unit = ''): Wording {
  const ending = unit && unit !== '°' ? ` ${unit}` : unit;
  return { text: `${label} ${from} → ${to}${ending}`.trimStart(), from: from + ending, to: to + ending };
}

export function valueChange(label: string, before: Value, after: Value): Wording {
  if (Array.isArray(before) && Array.isArray(after) && before.length === after.length && after.length > 16) {
    const count = after.filter((item, i) => item !== before[i]).length;
    return { text: `${label}: ${count.toLocaleString('en-US')} of ${counted(after.length, 'value')} changed` };
  }
  const spelling = [shortestText, String].find((spell) => spelled(before, spell) !== spelled(after, spell));
  return spelling ? fromTo(label, spelled(before, spelling), spelled(after, spelling)) : { text: `${label} changed` };
}

export function fieldChange(field: Field, before: FieldValue, after: FieldValue): Wording {
  const shown = (value: FieldValue): string => {
    if (typeof value === 'boolean') return value ? 'on' : 'off';
    if (typeof value === 'number') return shortestText(value);
    if (field.type === 'color') return value;
    return field.options && Object.hasOwn(field.options, value)
      ? field.options[value]!
      : value
        ? spelled(value)
        : 'none';
  };
  const spell = shown(before) === shown(after) ? String : shown;
  return fromTo(lowered(field.label), spell(before), spell(after), field.unit);
}

/** None for equal values. */
export const changeOf = (field: Field, before: FieldValue, after: FieldValue): Wording[] =>
  before === after ? [] : [fieldChange(field, before, after)];

/** One change that shows in several fields. */
export function together(wordings: Wording[]): Wording | undefined {
  return wordings.length > 1 ? { text: wordings.map(({ text }) => text).join(', ') } : wordings[0];
}
