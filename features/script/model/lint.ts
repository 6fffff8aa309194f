// What a type checker cannot know: the scene's names, the keys, and which methods Play calls.
import { codeOnly, isOneTypoApart, unescaped } from '../../../core/model/components/python-text';
import { classProblem } from '../../../core/model/components/script-fields';
import { keyCodeOf } from '../../../core/runtime/context/keys';
import { escaped } from './python-text';

/** A `module` is imported by a script. */
export type SourceRole = 'script' | 'generator' | 'module';

export interface Span {
  start: number;
  end: number;
}

export interface Warning extends Span {
  message: string;
  /** A replacement for the span, as a quick fix. */
  fix?: string;
}

export interface SourceContext {
  role: SourceRole;
  /** The name of a script file, without `.py`. */
  fileStem?: string;
  /** Absent while no open scene uses the source. */
  nodeNames?: ReadonlySet<string>;
}

// prettier-ignore
const CALLBACKS = [
  'start', 'update', 'fixed_update', 'stop',
  'on_collision_enter', 'on_collision_exit', 'on_trigger_enter', 'on_trigger_exit', 'on_break',
];

export const KEY_NAMES = [
  ...'SPACE UP DOWN LEFT RIGHT ENTER TAB ESCAPE SHIFT CTRL'.split(' '),
  ...'ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789',
  ...[...'0123456789'].map((digit) => `KP${digit}`),
];

const CALL = String.raw`\b(get_object_by_name|is_key_down)\s*\(\s*(?:\w+\s*=\s*)?`;

export function warningsFor(source: string, { role, fileStem, nodeNames }: SourceContext): Warning[] {
  const code = codeOnly(source);
  const warnings: Warning[] = [];
  const ownNames = new Set(namesGivenIn(source));
  const isKnown = (name: string): boolean => nodeNames!.has(name) || ownNames.has(name);
  for (const { callee, value, ...span } of literalsAfter(source, code, CALL, String.raw`\s*,?\s*\)`)) {
    if (callee === 'is_key_down') {
      if (keyCodeOf(value)) continue;
      const message = `"${value}" is not a key name, so it is never down. Use a letter, a digit or a name such as SPACE.`;
      warnings.push({ ...span, message });
    } else if (nodeNames && !isKnown(value) && !value.split('/').every(isKnown)) {
      const near = [...nodeNames].find((name) => isOneTypoApart(name.toLowerCase(), value.toLowerCase()));
      const message = `The scene has no node named "${value}".${near ? ` Did you mean "${near}"?` : ''}`;
      warnings.push({ ...span, message, fix: near && escaped(near, source[span.start - 1]!) });
    }
  }
  if (role !== 'script' || !source.trim()) return warnings;
  const problem = classProblem(source, fileStem);
  const { index: start = 0, 0: line = '' } = /^class\b.*/m.exec(code) ?? /^.+/m.exec(source) ?? {};
  if (problem) warnings.push({ start, end: start + line.length, message: problem });
  return [...warnings, ...misspeltCallbacks(code)];
}

/** The names that a source gives to objects, which are in no file until it runs. */
export function namesGivenIn(source: string): string[] {
  return literalsAfter(source, codeOnly(source), String.raw`\.(name)\s*=\s*`, '').map(({ value }) => value);
}

/** The string argument that the cursor is in, if it takes a node's name or a key's. It need not be closed yet. */
export function argumentAt(source: string, offset: number) {
  const lineStart = source.slice(0, offset).lastIndexOf('\n') + 1;
  const [, quote, typed] = /(["'])((?:(?!\1)[^\\]|\\.)*)$/.exec(openString(source.slice(lineStart, offset))) ?? [];
  if (quote === undefined || typed === undefined) return undefined;
  const start = offset - typed.length;
  const callee = new RegExp(`${CALL}$`).exec(codeOnly(source.slice(0, start - 1)))?.[1];
  const rest = new RegExp(String.raw`^(?:[^${quote}\\\n]|\\.)*(?=${quote})`).exec(source.slice(offset))?.[0] ?? '';
  return callee
    ? { takes: callee === 'is_key_down' ? 'key' : 'node', quote, start, end: offset + rest.length }
    : undefined;
}

/** The end of a line, from the quote of its unclosed string on. */
function openString(line: string): string {
  return line.replace(/^(?:[^"'#]|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')*(?:#.*)?/, '');
}

/** Plain strings only: what an f-string or a numbered escape holds is not worked out. */
function literalsAfter(source: string, code: string, before: string, after: string) {
  return [...code.matchAll(new RegExp(`${before}"( *)"${after}`, 'dg'))].flatMap((match) => {
    const [start, end] = match.indices![2]!;
    const quoted = source.slice(start, end);
    const isPlain = !/\\[^nt\\"']/.test(quoted) && source[start] !== source[start - 1];
    return isPlain ? [{ callee: match[1]!, value: unescaped(quoted), start, end }] : [];
  });
}

function misspeltCallbacks(code: string): Warning[] {
  const plain = (name: string): string => name.toLowerCase().replaceAll('_', '').replace(/^on/, '');
  const letters = (word: string): string => [...word].sort().join('');
  const isMeant = (name: string, callback: string): boolean => {
    const [a, b] = [plain(name), plain(callback)];
    // Many real words are one letter from "stop" or "start".
    return a === b || (isOneTypoApart(a, b) && (b.length > 5 || letters(a) === letters(b)));
  };
  const methods = [...code.matchAll(/^[ \t]+def[ \t]+([A-Za-z]\w*)\s*\(\s*self\b/dgm)];
  return methods.flatMap((match) => {
    const name = match[1]!;
    const fix = CALLBACKS.includes(name) ? undefined : CALLBACKS.find((callback) => isMeant(name, callback));
    if (!fix || new RegExp(String.raw`\.${name}\b`).test(code)) return [];
    const [start, end] = match.indices![1]!;
    return [{ start, end, fix, message: `Play never calls ${name}(). Did you mean ${fix}()?` }];
  });
}
