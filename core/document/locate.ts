import type { Path } from './json';
import type { Position } from './unreadable';
import { skipSpace, type Lengths } from './scan';
import { indexOfStep, splitContainer, type TextContainer } from './source-text';

export interface TextRange {
  start: Position;
  end: Position;
}

const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const MAX_RANGE_BYTES = 120;

/** Where each path's value starts in valid JSON text. A path that leads nowhere gives its nearest ancestor. */
export function locatePaths(utf8: Uint8Array, paths: readonly Path[]): TextRange[] {
  const split = new Map<Uint8Array, TextContainer | undefined>();
  const lengths: Lengths = new Map();
  const root = utf8.subarray(skipSpace(utf8, 0));
  const spans = paths.map((path) => {
    let value: Uint8Array = root;
    for (const step of path) {
      if (!split.has(value)) split.set(value, splitContainer(value, lengths));
      const container = split.get(value);
      const next = container?.members[indexOfStep(container, step)]?.value;
      if (!(next instanceof Uint8Array)) break;
      value = next;
    }
    const mark = value.subarray(0, MAX_RANGE_BYTES);
    const lineEnd = mark.findIndex((byte) => byte === LINE_FEED || byte === CARRIAGE_RETURN);
    const start = value.byteOffset - utf8.byteOffset;
    return [start, start + (lineEnd < 0 ? mark.length : lineEnd)] as const;
  });
  const positions = positionsOf(utf8, spans.flat());
  return spans.map(([start, end]) => ({ start: positions.get(start)!, end: positions.get(end)! }));
}

/** One pass for all offsets. Columns count UTF-16 units, as editors do. */
function positionsOf(utf8: Uint8Array, offsets: number[]): Map<number, Position> {
  const positions = new Map<number, Position>();
  let [at, line, column] = [0, 1, 1];
  for (const offset of offsets.sort((a, b) => a - b)) {
    for (; at < offset; at++) {
      const byte = utf8[at]!;
      if (byte === LINE_FEED || (byte === CARRIAGE_RETURN && utf8[at + 1] !== LINE_FEED)) {
        line++;
        column = 1;
      } else if (byte >= 0xf0) column += 2;
      else if ((byte & 0xc0) !== 0x80) column++;
    }
    positions.set(offset, { line, column });
  }
  return positions;
}
