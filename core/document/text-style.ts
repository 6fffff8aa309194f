import { fromUtf8 } from './bytes';
import { escapeJsonUnit } from './encoding';
import { exactText } from './exact-numbers';
import { isObject, requireFinite, type Json, type Path } from './json';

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
 */
export function writeValue(value: Json, style: TextStyle, indent: string | undefined, path: Path = []): string {
  if (typeof value === 'string') return exactText(value) ?? writeString(value, style);
  if (typeof value === 'number') {
    requireFinite(value);
    return style.spellNumber(value, path);
  }
  if (Array.isArray(value)) {
    const outer = staysInline(value, style) ? undefined : indent;
    const items = value.map((item) => writeValue(item, style, deeper(outer, style), path));
    return `[${layOut(items, style, outer)}]`;
  }
  if (!isObject(value)) return String(value);
  const members = Object.entries(value).flatMap(([name, member]) =>
    member === undefined
      ? []
      : [writeHead(name, style) + writeValue(member, style, deeper(indent, style), [...path, name])],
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
