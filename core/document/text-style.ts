import { UserError } from '../errors';
import { fromUtf8 } from './bytes';
import { escapeJsonUnit } from './encoding';
import { isObject, type Json } from './json';

/** Spells a number that is stored under `key`, directly or in a list. */
export type NumberSpelling = (value: number, key: string | undefined) => string;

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

export function detectStyle(utf8: Uint8Array, spellNumber: NumberSpelling = String): TextStyle {
  const sample = fromUtf8(utf8.subarray(0, SAMPLE_BYTES)).trim();
  const layout = sample.replace(/"(?:[^"\\]|\\.)*(?:"|\\?$)/g, '""');
  const [, lineEnd = '', indent = ''] = /(\r\n|\r|\n)([ \t]*)[^ \t\r\n]/.exec(layout) ?? [];
  const colon = /""([ \t]*:[ \t]*)/.exec(layout)?.[1] ?? ': ';
  return {
    lineEnd,
    indent,
    colon,
    comma: /[\d"](,[ \t]*)[-\d"]/.exec(layout)?.[1] ?? (colon.endsWith(' ') ? ', ' : ','),
    inlineLists: !/\[[ \t]*[\r\n]\s*[-\d]/.test(layout),
    escapesNonAscii: /\\u(?!00[0-7])/.test(sample) && !/[\u0080-\uffff]/.test(sample),
    spellNumber,
  };
}

/**
 * The one writer of new text.
 * @param indent That of the line the value starts on, or `undefined` to keep the whole value on that line.
 */
export function writeValue(value: Json, style: TextStyle, indent: string | undefined, key?: string): string {
  if (typeof value === 'string') return writeString(value, style);
  if (typeof value === 'number') {
    if (!Number.isFinite(value)) throw new UserError(`${value} cannot be stored. Use a finite number.`);
    return style.spellNumber(value, key);
  }
  if (Array.isArray(value)) {
    const outer = staysInline(value, style) ? undefined : indent;
    const items = value.map((item) => writeValue(item, style, deeper(outer, style), key));
    return `[${layOut(items, style, outer)}]`;
  }
  if (!isObject(value)) return String(value);
  const members = Object.entries(value).flatMap(([name, member]) =>
    member === undefined ? [] : [writeHead(name, style) + writeValue(member, style, deeper(indent, style), name)],
  );
  return `{${layOut(members, style, indent)}}`;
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

function deeper(indent: string | undefined, style: TextStyle): string | undefined {
  return indent === undefined ? undefined : indent + style.indent;
}

function layOut(items: string[], style: TextStyle, indent: string | undefined): string {
  if (indent === undefined || !style.lineEnd || !items.length) return items.join(style.comma);
  const newLine = style.lineEnd + indent + style.indent;
  return newLine + items.join(`,${newLine}`) + style.lineEnd + indent;
}
