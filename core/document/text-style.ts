import { fromUtf8 } from './bytes';
import { escapeJsonUnit } from './encoding';
import { exactText } from './exact-numbers';
import { isObject, requireFinite, type Json, type Path } from './json';
import { MAX_JSON_DEPTH, requireFileSize, tooDeep } from './limits';

/** Spells a number. The path leads to it, or to its list, from the record that is being changed. */
export type NumberSpelling = (value: number, path: Path) => string;

/** How a file lays out its text, so that what we add looks like the rest. */
export interface TextStyle {
  /** Empty for a file on one line. */
  lineEnd: string;
  indent: string;
  colon: string;
  /** Between items that share a line. */
  comma: string;
  /** Whether a list of plain values stays on one line. */
  inlineLists: boolean;
  escapesNonAscii: boolean;
  spellNumber: NumberSpelling;
}

const SAMPLE_BYTES = 65_536;
/** A list of more numbers than a matrix has is data, such as vertices, and takes one line in any file. */
const MAX_LAID_OUT_NUMBERS = 16;
/** A longer list ignores the file's spelling of numbers, which in a threepp file doubles its size. */
const MAX_RESPELLED_NUMBERS = 1_000_000;
const NUMBERS_PER_PIECE = 65_536;

export function detectStyle(utf8: Uint8Array, spellNumber: NumberSpelling = String): TextStyle {
  const sample = fromUtf8(utf8.subarray(0, SAMPLE_BYTES));
  const layout = sample.replace(/"(?:[^"\\]|\\.)*(?:"|\\?$)/g, '""').trim();
  const margin = /^\s*?([ \t]*)\S/.exec(sample)?.[1] ?? '';
  const [, lineEnd = '', indent = ''] = /(\r\n|\r|\n)([ \t]*)[^ \t\r\n]/.exec(layout) ?? [];
  const colon = /""([ \t]*:[ \t]*)/.exec(layout)?.[1] ?? ': ';
  return {
    lineEnd,
    indent: indent.startsWith(margin) ? indent.slice(margin.length) : indent,
    colon,
    comma: /[\d"](,[ \t]*)[-\d"]/.exec(layout)?.[1] ?? (colon.endsWith(' ') ? ', ' : ','),
    inlineLists: !/\[[ \t]*[\r\n]\s*[-\d]/.test(layout),
    escapesNonAscii: /\\u(?!00[0-7])/.test(sample.replaceAll('\\\\', '')) && !/[\u0080-\uffff]/.test(sample),
    spellNumber,
  };
}

/**
 * The one writer of new text.
 * @param indent That of the line the value starts on, or `undefined` to keep the whole value on that line.
 * @throws UserError as soon as the text is too long or too deep for a file.
 */
export function writeValue(value: Json, style: TextStyle, indent: string | undefined, start: Path = []): string {
  const pieces: string[] = [];
  let length = 0;
  /** Follows the value that is being written. */
  const path = [...start];

  function write(value: Json, indent: string | undefined, depth: number): void {
    if (typeof value === 'string') return add(exactText(value) ?? writeString(value, style));
    if (typeof value === 'number') {
      requireFinite(value);
      return add(style.spellNumber(value, path));
    }
    if (typeof value !== 'object' || !value) return add(String(value));
    if (depth > MAX_JSON_DEPTH) throw tooDeep();
    const isList = Array.isArray(value);
    if (isList && isNumberData(value)) return writeNumbers(value);

    const staysOnLine = indent === undefined || !style.lineEnd || (isList && staysInline(value, style));
    const inner = staysOnLine ? undefined : indent + style.indent;
    const opening = staysOnLine ? '' : style.lineEnd + inner;
    const separator = staysOnLine ? style.comma : `,${opening}`;
    let count = 0;
    add(isList ? '[' : '{');
    for (const [key, member] of isList ? value.entries() : Object.entries(value)) {
      if (member === undefined && !isList) continue;
      add((count++ ? separator : opening) + (typeof key === 'string' ? writeHead(key, style) : ''));
      if (!isList) path.push(key);
      write(member ?? null, inner, depth + 1);
      if (!isList) path.pop();
    }
    add((count && !staysOnLine ? style.lineEnd + indent : '') + (isList ? ']' : '}'));
  }

  function writeNumbers(list: readonly number[]): void {
    const comma = style.inlineLists ? style.comma : ',';
    const spell: NumberSpelling = list.length > MAX_RESPELLED_NUMBERS ? String : style.spellNumber;
    for (let at = 0; at < list.length; at += NUMBERS_PER_PIECE) {
      const spelled = list.slice(at, at + NUMBERS_PER_PIECE).map((number) => spell(number, path));
      add((at ? comma : '[') + spelled.join(comma));
    }
    add(']');
  }

  function add(text: string): void {
    requireFileSize((length += text.length));
    pieces.push(text);
  }

  write(value, indent, 0);
  return pieces.join('');
}

export function writeHead(key: string, style: TextStyle): string {
  return writeString(key, style) + style.colon;
}

export function staysInline(list: readonly Json[], style: TextStyle): boolean {
  return style.inlineLists && !list.some(isObject);
}

function writeString(text: string, style: TextStyle): string {
  const quoted = JSON.stringify(text);
  return style.escapesNonAscii ? quoted.replace(/[\u0080-\uffff]/g, escapeJsonUnit) : quoted;
}

const isNumberData = (list: readonly Json[]): list is number[] =>
  list.length > MAX_LAID_OUT_NUMBERS && list.every(Number.isFinite);
