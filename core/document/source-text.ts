import { getOrInsert } from '../collections';
import { fromUtf8, joinBytes, toUtf8 } from './bytes';
import type { Path, Step } from './json';
import {
  isCloser,
  OPEN_LIST,
  OPEN_OBJECT,
  skipGap,
  skipSpace,
  skipSpaceBackwards,
  skipString,
  skipValue,
  type Lengths,
} from './scan';

/** A value's text: the file's own bytes, until an edit needs to get inside it. */
export type TextValue = Uint8Array | TextContainer;

export interface TextMember {
  /** Absent in a list. */
  key?: string;
  /** The key as it is spelled, with its colon and spaces. Empty in a list. */
  head: string;
  value: TextValue;
}

export interface TextContainer {
  isList: boolean;
  members: TextMember[];
  /** The white space and commas around the members: `gaps[i]` precedes member i, and one more ends the container. */
  gaps: string[];
}

/** A file's UTF-8 text, split into members only along the paths that were asked for. */
export class SourceText {
  private readonly root: TextMember;
  private readonly margins: [Uint8Array, Uint8Array];
  private readonly lengths: Lengths = new Map();

  constructor(private readonly utf8: Uint8Array) {
    const start = skipSpace(utf8, 0);
    const end = skipSpaceBackwards(utf8, utf8.length);
    this.root = { head: '', value: utf8.subarray(start, end) };
    this.margins = [utf8.subarray(0, start), utf8.subarray(end)];
  }

  memberAt(path: Path): TextMember | undefined {
    let member: TextMember | undefined = this.root;
    for (const step of path) {
      const container: TextContainer | undefined = member && this.open(member);
      member = container?.members[indexOfStep(container, step)];
    }
    return member;
  }

  containerAt(path: Path): TextContainer | undefined {
    const member = this.memberAt(path);
    return member && this.open(member);
  }

  /** The indentation of the line on which the value at `path` starts. */
  indentAt(path: Path): string {
    for (let depth = path.length - 1; depth >= 0; depth--) {
      const container = this.containerAt(path.slice(0, depth));
      if (!container) continue;
      for (let i = indexOfStep(container, path[depth]!); i >= 0; i--) {
        const indent = indentAfter(container.gaps[i]!);
        if (indent !== undefined) return indent;
      }
    }
    return indentAfter(`\n${fromUtf8(this.margins[0])}`) ?? '';
  }

  /** The whole text as chunks, which later edits do not change. */
  pieces(): Uint8Array[] {
    return [this.margins[0], ...piecesOf(this.root.value), this.margins[1]];
  }

  private open(member: TextMember): TextContainer | undefined {
    const { value } = member;
    if (!(value instanceof Uint8Array)) return value;
    const container = splitContainer(value, value.buffer === this.utf8.buffer ? this.lengths : undefined);
    if (container) member.value = container;
    return container;
  }
}

export function bytesOf(value: TextValue): Uint8Array {
  return value instanceof Uint8Array ? value : joinBytes(piecesOf(value));
}

/** Of repeated keys the last one counts, as it does for JSON.parse. */
export function indexOfStep(container: TextContainer, step: Step): number {
  if (typeof step === 'number') return container.isList && step < container.members.length ? step : -1;
  return container.members.findLastIndex((member) => member.key === step);
}

/** The indentation of the line that a gap starts, or nothing if it starts none. */
export function indentAfter(gap: string): string | undefined {
  if (gap === ',') return undefined;
  return /[\r\n]([ \t]*)[^\r\n]*$/.exec(gap)?.[1];
}

/** Splits one level. The members' values are views of `bytes`. */
export function splitContainer(bytes: Uint8Array, lengths?: Lengths): TextContainer | undefined {
  if (bytes[0] !== OPEN_LIST && bytes[0] !== OPEN_OBJECT) return undefined;
  const container: TextContainer = { isList: bytes[0] === OPEN_LIST, members: [], gaps: [] };
  const text = (from: number, to: number): string => fromUtf8(bytes.subarray(from, to));
  for (let end = 1; ;) {
    const start = skipGap(bytes, end);
    const previous = container.gaps.at(-1) ?? '';
    container.gaps.push(equalsAscii(bytes, end, start, previous) ? previous : text(end, start));
    if (isCloser(bytes[start])) return container;
    if (container.isList) {
      end = skipValue(bytes, start, lengths);
      container.members.push({ head: '', value: bytes.subarray(start, end) });
    } else {
      const keyEnd = skipString(bytes, start);
      const valueStart = skipSpace(bytes, skipSpace(bytes, keyEnd) + 1);
      end = skipValue(bytes, valueStart, lengths);
      const key = JSON.parse(text(start, keyEnd)) as string;
      container.members.push({ key, head: text(start, valueStart), value: bytes.subarray(valueStart, end) });
    }
  }
}

/** Compares without decoding. Nearly every gap equals the one before it, and decoding each is slower than the scan. */
function equalsAscii(bytes: Uint8Array, from: number, to: number, ascii: string): boolean {
  if (to - from !== ascii.length) return false;
  for (let i = from; i < to; i++) if (bytes[i] !== ascii.charCodeAt(i - from)) return false;
  return true;
}

function piecesOf(root: TextValue): Uint8Array[] {
  const pieces: Uint8Array[] = [];
  const encoded = new Map<string, Uint8Array>();
  const write = (text: string) => pieces.push(getOrInsert(encoded, text, () => toUtf8(text)));
  const visit = (value: TextValue): void => {
    if (value instanceof Uint8Array) return void pieces.push(value);
    write(value.isList ? '[' : '{');
    value.members.forEach((member, i) => {
      write(value.gaps[i]! + member.head);
      visit(member.value);
    });
    write(value.gaps.at(-1)! + (value.isList ? ']' : '}'));
  };
  visit(root);
  return pieces;
}
