// Finds spans in UTF-8 text that JSON.parse has already accepted, so nothing here checks syntax.

const QUOTE = 0x22;
const BACKSLASH = 0x5c;
const COMMA = 0x2c;
export const OPEN_OBJECT = 0x7b;
export const OPEN_LIST = 0x5b;
const CLOSE_OBJECT = 0x7d;
const CLOSE_LIST = 0x5d;

const isSpace = (byte: number | undefined): boolean => byte !== undefined && byte <= 0x20;
export const isCloser = (byte: number | undefined): boolean => byte === CLOSE_OBJECT || byte === CLOSE_LIST;

export function skipSpace(bytes: Uint8Array, at: number): number {
  while (isSpace(bytes[at])) at++;
  return at;
}

export function skipSpaceBackwards(bytes: Uint8Array, end: number): number {
  while (isSpace(bytes[end - 1])) end--;
  return end;
}

/** Skips the white space, and the comma if there is one, that follow an opening bracket or a member. */
export function skipGap(bytes: Uint8Array, at: number): number {
  at = skipSpace(bytes, at);
  return bytes[at] === COMMA ? skipSpace(bytes, at + 1) : at;
}

export function skipString(bytes: Uint8Array, at: number): number {
  // A loop is faster for short strings such as keys, and `indexOf` for long ones such as embedded images.
  for (const near = at++ + 64; at < near; at++) {
    if (bytes[at] === QUOTE) return at + 1;
    if (bytes[at] === BACKSLASH) at++;
  }
  for (;;) {
    const quote = bytes.indexOf(QUOTE, at);
    let escapes = 0;
    while (bytes[quote - escapes - 1] === BACKSLASH) escapes++;
    at = quote + 1;
    if (escapes % 2 === 0) return at;
  }
}

/** A cache of the byte lengths of long lists and objects, by their offset in the buffer, so none is scanned twice. */
export type Lengths = Map<number, number>;

const MIN_CACHED_LENGTH = 2048;

export function skipValue(bytes: Uint8Array, at: number, lengths?: Lengths): number {
  const first = bytes[at];
  if (first === QUOTE) return skipString(bytes, at);
  if (first === OPEN_OBJECT || first === OPEN_LIST) return skipContainer(bytes, at, lengths);
  while (at < bytes.length && bytes[at] !== COMMA && !isCloser(bytes[at]) && !isSpace(bytes[at])) at++;
  return at;
}

function skipContainer(bytes: Uint8Array, at: number, lengths: Lengths | undefined): number {
  const known = lengths?.get(bytes.byteOffset + at);
  if (known) return at + known;
  const starts: number[] = [];
  for (const { length } = bytes; at < length;) {
    const byte = bytes[at]!;
    if (byte === QUOTE) at = skipString(bytes, at);
    else if (byte < OPEN_LIST) at++;
    else if (byte === OPEN_OBJECT || byte === OPEN_LIST) starts.push(at++);
    else if (isCloser(bytes[at++])) {
      const start = starts.pop()!;
      if (at - start >= MIN_CACHED_LENGTH) lengths?.set(bytes.byteOffset + start, at - start);
      if (!starts.length) break;
    }
  }
  return at;
}
