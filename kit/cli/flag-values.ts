// The values of flags that several commands share.
import { messageOf } from '../../core/errors';
import { parseTyped, type Field, type FieldValue } from '../../core/model/components/fields';
import { keyCodeOf } from '../../core/runtime/context/keys';
import type { Size } from '../../protocol/studio';
import { UsageError } from './command';

/** Readers of the numbers among parsed flags. Each gives nothing for a flag that is absent. */
export function numbersIn<Name extends string>(values: Partial<Record<Name, unknown>>) {
  const read = (name: Name, expected: string, fits: (value: number) => boolean): number | undefined => {
    const typed = values[name];
    if (typeof typed !== 'string') return undefined;
    if (!typed.trim() || !fits(Number(typed))) throw new UsageError(`--${name} takes ${expected}, not "${typed}".`);
    return Number(typed);
  };
  return {
    read,
    duration: (name: Name) => read(name, 'a number of seconds above 0', (value) => value > 0 && value <= 1e6),
    count: (name: Name) => read(name, 'a whole number above 0', (value) => value > 0 && Number.isSafeInteger(value)),
    whole: (name: Name) => read(name, 'a whole number', Number.isSafeInteger),
  };
}

/** Of a list with commas. PowerShell takes `1,2,3` for an array, and passes it on as `1 2 3`. */
export const itemsOf = (typed: string): string[] => typed.trim().split(typed.includes(',') ? /\s*,\s*/ : /\s+/);

export function keyCodesOf(typed: string | undefined): string[] {
  return (typed === undefined ? [] : itemsOf(typed)).map((name) => {
    const code = keyCodeOf(name);
    if (!code) throw new UsageError(`--keys takes names such as W, 1, SPACE or LEFT, not "${name}".`);
    return code;
  });
}

const LONGEST_SIDE = 16384;

export function sizeOf(typed: string): Size {
  const [width = 0, height = 0] = /^(\d+)x(\d+)$/i.exec(typed)?.slice(1).map(Number) ?? [];
  if (Math.min(width, height) >= 1 && Math.max(width, height) <= LONGEST_SIDE) return { width, height };
  throw new UsageError(`--size takes WxH in pixels from 1 to ${LONGEST_SIDE}, such as 1280x720, not "${typed}".`);
}

/** @param isNumber The API was given a number, so a color's digits are decimal. */
export function valueFor(field: Field, typed: string, isNumber = false): FieldValue {
  try {
    const isHex = isNumber && field.type === 'color';
    return parseTyped(field, isHex ? `#${Number(typed).toString(16).padStart(6, '0')}` : typed);
  } catch (error) {
    throw new UsageError(messageOf(error));
  }
}

/** @param left What the usage calls the part before the equals sign. */
export function splitAssignment(assignment: string, left = 'KEY'): { key: string; typed: string } {
  const [, key, typed = ''] = /^([^=]+)=([^]*)$/.exec(assignment) ?? [];
  if (key === undefined) throw new UsageError(`"${assignment}" is not of the form ${left}=VALUE.`);
  return { key, typed };
}
