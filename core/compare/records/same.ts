// What counts as no change: key order, the spelling of numbers, and their trip through 32 bits.
import { exactText, hasOnlyDoubles, normalizedNumber, withExactNumbers } from '../../document/exact-numbers';
import { isObject, memberOf, type Json, type JsonObject } from '../../document/json';
import { shortestText } from '../../model/components/number-text';

export type Value = Json | undefined;

/**
 * Whether two different strings name one thing, as an id does before and after it is renewed.
 * @param place The keys from the record to the strings, with dots between them.
 */
export type SameText = (before: string, after: string, place: string) => boolean;

/** Inside `userData`, keys such as `uuid` and `matrix` have no special meaning. */
export const isUserData = (place: string): boolean => /(^|\.)userData(\.|$)/.test(place);

/** A difference above this is a real change, even if both numbers round to one 32-bit float. */
const MAX_ROUNDING_ERROR = 0.005;

export function sameNumber(a: number, b: number): boolean {
  if (a === b) return true;
  const distance = Math.abs(a - b);
  if (!(distance < MAX_ROUNDING_ERROR)) return false;
  if (distance <= 4 * Number.EPSILON * Math.abs(a)) return true;
  const narrow = Math.fround(a);
  if (narrow !== Math.fround(b)) return false;
  // Two doubles may round to one float and still both be meant, as two latitudes are.
  return [narrow, Number(shortestText(narrow))].some((rounded) => rounded === a || rounded === b);
}

/** The user's numbers count to the last digit, but threepp widens a 32-bit 0.26 to 0.25999999046325684. */
function sameUserNumber(a: number, b: number): boolean {
  const isWidened = (wide: number, short: number): boolean =>
    Math.fround(short) === wide && Number(shortestText(wide)) === short;
  return isWidened(a, b) || isWidened(b, a);
}

function sameString(a: string, b: string, sameText: SameText | undefined, place: string): boolean {
  const [one, other] = [exactText(a), exactText(b)];
  if (one && other) return normalizedNumber(one) === normalizedNumber(other);
  return sameText !== undefined && sameText(a, b, place);
}

export function sameValue(a: Value, b: Value, sameText?: SameText, place = ''): boolean {
  if (a === b) return true;
  if (typeof a === 'number') return typeof b === 'number' && (isUserData(place) ? sameUserNumber : sameNumber)(a, b);
  if (typeof a === 'string') return typeof b === 'string' && sameString(a, b, sameText, place);
  if (!Array.isArray(a)) return isObject(a) && isObject(b) && sameMembers(a, b, undefined, sameText, place);
  if (!Array.isArray(b) || a.length !== b.length) return false;
  if (!hasOnlyDoubles(a, b)) [a, b] = [withExactNumbers(a, place.split('.')), withExactNumbers(b, place.split('.'))];
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i] && !sameValue(a[i], b[i], sameText, place)) return false;
  return true;
}

/** It runs once for each node of a file, so it allocates next to nothing. */
export function sameMembers(
  a: JsonObject,
  b: JsonObject,
  skipped: object | undefined,
  sameText?: SameText,
  place = '',
): boolean {
  if (!hasOnlyDoubles(a, b))
    [a, b] = [withExactNumbers(a, place.split('.'), skipped), withExactNumbers(b, place.split('.'), skipped)];
  let unmatched = 0;
  for (const key in a) {
    const value = a[key];
    if (value !== b[key]) {
      if (skipped && Object.hasOwn(skipped, key)) {
        if (b[key] === undefined) continue;
      } else if (!sameValue(value, memberOf(b, key), sameText, place ? `${place}.${key}` : key)) return false;
    }
    unmatched++;
  }
  for (const key in b) if (a[key] !== undefined || !skipped || !Object.hasOwn(skipped, key)) unmatched--;
  return unmatched === 0;
}
