// Reads and writes some items of a long list without splitting it, which for a million heights would take seconds.
import { fromUtf8, joinBytes, toUtf8 } from './bytes';
import { isCloser, OPEN_LIST, skipGap, skipValue } from './scan';

type Span = [start: number, end: number];

/** @param items In ascending order. @returns Nothing if the text is not a list that long. */
function spansOf(list: Uint8Array, items: readonly number[]): Span[] | undefined {
  if (list[0] !== OPEN_LIST) return undefined;
  const spans: Span[] = [];
  for (let index = 0, end = 1; spans.length < items.length; index++) {
    const start = skipGap(list, end);
    if (isCloser(list[start])) return undefined;
    end = skipValue(list, start);
    if (index === items[spans.length]) spans.push([start, end]);
  }
  return spans;
}

/** The text of a list that holds only those items, each spelled as it is. */
export function pickItems(list: Uint8Array, items: readonly number[]): Uint8Array | undefined {
  const spans = spansOf(list, items);
  return spans && toUtf8(`[${spans.map((span) => fromUtf8(list.subarray(...span))).join()}]`);
}

/** @param picked As `pickItems` gives it. */
export function withItems(list: Uint8Array, items: readonly number[], picked: Uint8Array): Uint8Array {
  const sources = spansOf(picked, [...items.keys()])!;
  const pieces: Uint8Array[] = [];
  let done = 0;
  spansOf(list, items)!.forEach(([start, end], i) => {
    pieces.push(list.subarray(done, start), picked.subarray(...sources[i]!));
    done = end;
  });
  pieces.push(list.subarray(done));
  return joinBytes(pieces);
}
