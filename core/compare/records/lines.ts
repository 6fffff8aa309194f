// Scripts and other long texts, line by line.
import { diffIndices } from 'node-diff3';

const CONTEXT = 2;

/** Each with its line end. */
export const linesOf = (text: string): string[] => text.match(/[^\n]*\n|[^\n]+/g) ?? [];

export interface DiffLine {
  sign: ' ' | '-' | '+' | '@';
  text: string;
}

/** The changed lines with a few round them, as in a unified diff. */
export function lineDiff(before: string, after: string): DiffLine[] {
  const olds = linesOf(before);
  const shown: DiffLine[] = [];
  const show = (sign: DiffLine['sign'], lines: string[]): void => {
    for (const line of lines) shown.push({ sign, text: line.replace(/\r?\n$/, '') });
  };
  const hunks = diffIndices(olds, linesOf(after));
  let at = -1;
  hunks.forEach(({ buffer1: [start, length], buffer2: [newStart], buffer1Content, buffer2Content }, i) => {
    const from = Math.max(start - CONTEXT, at, 0);
    if (from > at) show('@', [`line ${newStart - (start - from) + 1}`]);
    show(' ', olds.slice(from, start));
    show('-', buffer1Content);
    show('+', buffer2Content);
    at = Math.min(start + length + CONTEXT, hunks[i + 1]?.buffer1[0] ?? Infinity);
    show(' ', olds.slice(start + length, at));
  });
  return shown;
}
