// What counts as no change: key order, the spelling of numbers, and their trip through 32 bits.
import { shortestText } from '../components/number-text';
import { isObject, memberOf, type Json, type JsonObject } from '../document/json';

export type Value = Json | undefined;

/** Whether two different strings name one thing, as an id does before and after it is renewed. */
export type SameText = (before: string, after: string, key: string) => boolean;

/** Beyond this a 32-bit float is so coarse that its rounding is a real change. */
const LARGEST_NOISE = 0.005;

export function sameNumber(a: number, b: number): boolean {
  if (a === b) return true;
  const distance = Math.abs(a - b);
  if (!(distance < LARGEST_NOISE)) return false;
  if (distance <= 4 * Number.EPSILON * Math.abs(a)) return true;
  const narrow = Math.fround(a);
  if (narrow !== Math.fround(b)) return false;
  // Two doubles may round to one float and still both be meant, as two latitudes are.
  return [narrow, Number(shortestText(narrow))].some((rounded) => rounded === a || rounded === b);
}

export function sameValue(a: Value, b: Value, sameText?: SameText, key = ''): boolean {
  if (a === b) return true;
  if (typeof a === 'number') return typeof b === 'number' && sameNumber(a, b);
  if (typeof a === 'string') return typeof b === 'string' && sameText !== undefined && sameText(a, b, key);
  if (!Array.isArray(a)) return isObject(a) && isObject(b) && sameMembers(a, b, undefined, sameText);
  if (!Array.isArray(b) || a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !sameValue(a[i], b[i], sameText, key)) return false;
  return true;
}

/** It runs once for each node of a file, so it allocates nothing. */
export function sameMembers(a: JsonObject, b: JsonObject, skipped: object | undefined, sameText?: SameText): boolean {
  let unmatched = 0;
  for (const key in a) {
    const value = a[key];
    if (value !== b[key]) {
      if (skipped && Object.hasOwn(skipped, key)) {
        if (b[key] === undefined) continue;
      } else if (!sameValue(value, memberOf(b, key), sameText, key)) return false;
    }
    unmatched++;
  }
  for (const key in b) if (a[key] !== undefined || !skipped || !Object.hasOwn(skipped, key)) unmatched--;
  return unmatched === 0;
}
