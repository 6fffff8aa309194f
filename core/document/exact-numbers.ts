// Numbers that a double cannot hold, such as 76561198000000001 or 1e400.
//
// Values hold the nearest double, as `JSON.parse` gives it, and `parseJson` remembers the text beside its container.
// Whatever copies, compares or writes values first calls `withExactNumbers`, which puts an exact number in each such
// place. That is a tagged string, so it survives cloning and posting, and every writer of JSON text unwraps it.
import { getOrInsert } from '../collections';
import {
  isObject,
  mapMembers,
  memberOf,
  putMember,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
  type Step,
} from './json';

type Container = Json[] | JsonObject;

/** A noncharacter, which Unicode reserves for a program's internal use, and a fixed random word. */
const TAG = '\ufdd0exact-7c1e94b2:';
const TAGGED = new RegExp(`"${TAG}([-+.\\de]+)"`, 'gi');
const NUMBER = /^-?(\d+)(?:\.(\d+))?(?:e([-+]?\d+))?$/i;
/** Finds 16 digits in a row, or a long exponent. It avoids `{16}` because V8 searches the unrolled pattern faster. */
const LONG_NUMBER = new RegExp(`${'[\\d.]'.repeat(16)}|\\d[eE][-+\\d]\\d\\d+(?![\\w-])`, 'g');
/** Engines read the numbers under these keys as floats, so outside `userData` their extra digits are not kept. */
const COORDINATE_KEYS = new Set([
  ...['matrix', 'position', 'rotation', 'quaternion', 'scale', 'array', 'times', 'values'],
  ...['heights', 'weights', 'origin', 'center', 'size', 'controlPoints', 'widths', 'color', 'tint', 'min', 'max'],
]);

const texts = new WeakMap<Container, Map<string, string>>();

export const exactNumber = (text: string): string => TAG + text;

/** The text of an exact number, or nothing for any other value. */
export const exactText = (value: Json | undefined): string | undefined =>
  typeof value === 'string' && value.startsWith(TAG) ? value.slice(TAG.length) : undefined;

/** Equal for texts of one number, however they are spelled. */
export function normalizedNumber(text: string): string {
  const [, whole = '', fraction = '', exponent = '0'] = NUMBER.exec(text) ?? [];
  const digits = (whole + fraction).replace(/^0+/, '');
  let end = digits.length;
  while (digits[end - 1] === '0') end--;
  const power = BigInt(exponent) + BigInt(digits.length - fraction.length);
  return end ? `${text.startsWith('-') ? '-' : ''}0.${digits.slice(0, end)}e${power}` : '0';
}

/** Whether writing the nearest double would give another number. */
function isBeyondDouble(text: string): boolean {
  const number = Number(text);
  if (String(number) === text || !NUMBER.test(text)) return false;
  if (!Number.isFinite(number)) return true;
  // From 1e21 on a double is written with an exponent, which other programs do not read as an integer.
  return /^-?\d{22,}$/.test(text) || normalizedNumber(String(number)) !== normalizedNumber(text);
}

/** C prints a double with 17 digits, so 0.1 comes out as 0.10000000000000001. */
function isPrintedDouble(text: string): boolean {
  return text.includes('.') && normalizedNumber(Number(text).toPrecision(17)) === normalizedNumber(text);
}

/** As `JSON.parse`. @param isUserData Whether the whole text lies inside a `userData`. */
export function parseJson(text: string, isUserData = false): Json {
  const value = JSON.parse(text) as Json;
  const spans = typeof value === 'object' ? spansBeyondDouble(text, isUserData ? () => true : userDataTest(text)) : [];
  if (!spans.length) return value;
  // Parsing again with `[n]` in place of the nth long number gives each one's path. Inside a string, that is harmless.
  const pieces = spans.map(([start], i) => `${text.slice(spans[i - 1]?.[1] ?? 0, start)}[${i}]`);
  const remember = (container: Json | undefined, shadow: Json | undefined): void => {
    if (typeof container !== 'object' || !container) return;
    for (const step of Array.isArray(container) ? container.keys() : Object.keys(container)) {
      const [member, twin] = [memberOf(container, step), memberOf(shadow, step)];
      if (typeof member !== 'number') remember(member, twin);
      else if (Array.isArray(twin)) setText(container, step, text.slice(...spans[twin[0] as number]!));
    }
  };
  remember(value, JSON.parse(pieces.join('') + text.slice(spans.at(-1)![1])) as Json);
  return value;
}

function spansBeyondDouble(text: string, isInUserData: (offset: number) => boolean): [start: number, end: number][] {
  const spans: [number, number][] = [];
  let nextQuote = -1;
  LONG_NUMBER.lastIndex = 0;
  while (LONG_NUMBER.test(text)) {
    let [start, end] = [LONG_NUMBER.lastIndex - 1, LONG_NUMBER.lastIndex];
    // A large file is mostly coordinates, so each list of them is passed over whole.
    if (start > nextQuote) {
      const keyEnd = text.lastIndexOf('"', start);
      nextQuote = (text.indexOf('"', start) + 1 || text.length + 1) - 1;
      const key = text.slice(text.lastIndexOf('"', keyEnd - 1) + 1, keyEnd);
      if (COORDINATE_KEYS.has(key) && /^"\s*:/.test(text.slice(keyEnd, keyEnd + 8)) && !isInUserData(start)) {
        LONG_NUMBER.lastIndex = nextQuote;
        continue;
      }
    }
    while (/[-+.\de]/i.test(text.charAt(start - 1))) start--;
    while (/[-+.\de]/i.test(text.charAt(end))) end++;
    LONG_NUMBER.lastIndex = end;
    if (/[\s:,[]/.test(text.charAt(start - 1)) && isBeyondDouble(text.slice(start, end))) spans.push([start, end]);
  }
  return spans;
}

/** Makes a test of whether an offset lies inside a `userData`. Call it with ascending offsets. */
function userDataTest(text: string): (offset: number) => boolean {
  const KEY = '"userData"';
  let [next, end] = [text.indexOf(KEY), 0];
  return (offset) => {
    while (next >= 0 && next < offset) {
      let depth = 0;
      for (end = next + KEY.length; end < text.length; end++) {
        const mark = text[end];
        if (mark === '"') while (++end < text.length && text[end] !== '"') end += text[end] === '\\' ? 1 : 0;
        else if (mark === '{' || mark === '[') depth++;
        else if (mark === '}' || mark === ']' ? --depth <= 0 : mark === ',' && !depth) break;
      }
      next = text.indexOf(KEY, end);
    }
    return offset < end;
  };
}

function setText(container: Container, step: Step, text: string): void {
  getOrInsert(texts, container, () => new Map()).set(String(step), text);
}

/**
 * Keeps the remembered texts true when a member changes.
 * @param json The member's new text, unless it has gone.
 * @param shift How far the later items of a list have moved.
 */
export function noteChange(container: Container, step: Step, json: string | undefined, shift = 0): void {
  const known = texts.get(container);
  if (shift <= 0) known?.delete(String(step));
  if (known && shift) {
    const moved = (index: number): string => String(index < Number(step) ? index : index + shift);
    texts.set(container, new Map([...known].map(([index, text]) => [moved(Number(index)), text])));
  }
  if (json && /^[-\d]/.test(json) && isBeyondDouble(json)) setText(container, step, json);
}

/** False if two containers' own members may differ beyond what their doubles show. */
export const hasOnlyDoubles = (a: Container, b: Container): boolean => !texts.has(a) && !texts.has(b);

/** One member, as an exact number if it needs to be. It does not look inside the member. */
export function exactMember(container: Json | undefined, step: Step, isUserData = true): Json | undefined {
  const member = memberOf(container, step);
  const text = typeof member === 'number' ? texts.get(container as Container)?.get(String(step)) : undefined;
  if (text === undefined || Number(text) !== member) return member;
  return isUserData || !isPrintedDouble(text) ? exactNumber(text) : member;
}

/**
 * The value itself if it holds no such number, and otherwise a copy.
 * @param path From a record to the value.
 * @param skipped Keys of the value that are left out of the search.
 */
export function withExactNumbers<T extends Json | undefined>(value: T, path: Path = [], skipped?: object): T {
  const isUserData = path.includes('userData');
  const isCoordinates = !isUserData && COORDINATE_KEYS.has(String(path.findLast((step) => typeof step === 'string')));
  return (isCoordinates && !isObject(value) ? value : exactCopy(value, isUserData, skipped)) as T;
}

function exactCopy(value: Json | undefined, isUserData: boolean, skipped?: object): Json | undefined {
  if (typeof value !== 'object' || !value) return value;
  const hasTexts = texts.has(value);
  let copy: Container | undefined;
  const visit = (step: Step, member: Json | undefined): void => {
    if (typeof member !== 'object' && !hasTexts) return;
    if (!isUserData && !isObject(member) && COORDINATE_KEYS.has(step as string)) return;
    const exact = exactCopy(exactMember(value, step, isUserData), isUserData || step === 'userData');
    if (exact !== member) putMember((copy ??= Array.isArray(value) ? [...value] : { ...value }), step, exact!);
  };
  if (Array.isArray(value)) value.forEach((item, i) => visit(i, item));
  else for (const key in value) if (!skipped || !Object.hasOwn(skipped, key)) visit(key, value[key]);
  return copy ?? value;
}

/** As `valueAt`, with exact numbers. @param path From a record's value. */
export function exactValueAt(root: JsonObject, path: Path): Json | undefined {
  const value = valueAt(root, path);
  if (typeof value !== 'number') return withExactNumbers(value, path);
  const key = String(path.findLast((step) => typeof step === 'string'));
  if (COORDINATE_KEYS.has(key) && !path.includes('userData')) return value;
  return exactMember(valueAt(root, path.slice(0, -1)), path.at(-1)!, path.includes('userData'));
}

/** With the nearest double for each exact number, for code that calculates with the value. */
export function withDoubles<T extends Json | undefined>(value: T): T {
  return exactText(value) ? (Number(exactText(value)) as T) : mapMembers(value, withDoubles);
}

/** Parses a value of `userData`. */
export function parseExact(text: string): Json {
  const value = parseJson(text, true);
  return isBeyondDouble(text.trim()) ? exactNumber(text.trim()) : withExactNumbers(value, ['userData']);
}

/** As `JSON.stringify`, for a value that may hold exact numbers. */
export const stringifyExact = (value: Json): string => JSON.stringify(value).replace(TAGGED, '$1');

/** `value`, with each double that only rounds an exact number of `current` replaced by that exact number. */
export function keepingDigits(value: Json | undefined, current: Json | undefined): Json | undefined {
  if (typeof value === 'number') return Number(exactText(current)) === value ? current : value;
  return mapMembers(value, (member, step) => keepingDigits(member, memberOf(current, step))!);
}
