// Finds a script's fields by reading its text. Running the class body would be running a file's code on selection.
import { integer, number, text, toggle, type Field } from './fields';
import { codeOnly, STRING, unescaped } from './python-text';

interface ScriptClass {
  name: string;
  methods: Set<string>;
  fields: Map<string, Field>;
}

const TOKEN = new RegExp(String.raw`${STRING}|#.*|\\\n|[^]`, 'g');
const ASSIGNMENT = /^(?!(?:try|else|except|finally)\s*:)(\p{L}[\p{L}\d_]*)\s*(?::\s*([^=]+?)\s*)?=\s*([^=][^]*)$/u;

/** @param fileStem Of a script file, which picks the class of that name. */
export function scriptFields(source: string, fileStem?: string): Record<string, Field> {
  const chosen = chooseClass(classesIn(source), fileStem);
  return Object.fromEntries(chosen?.fields ?? []);
}

export function scriptClassName(source: string, fileStem?: string): string | undefined {
  return chooseClass(classesIn(source), fileStem)?.name;
}

/** Why Play would find no class to use, as far as the text shows. */
export function classProblem(source: string, fileStem?: string): string | undefined {
  if (!/\bclass\s/.test(codeOnly(source)))
    return 'This script defines no class, so Play cannot start it. Put start(self, obj) and update(self, dt) in one.';
  const classes = classesIn(source);
  if (classes.length < 2 || chooseClass(classes, fileStem)) return undefined;
  const names = classes.map(({ name }) => name).join(', ');
  return `Play cannot tell which class to use: ${names}. Let only one have update().`;
}

/** The same choice that `_loader.py` makes at Play. */
function chooseClass(classes: ScriptClass[], fileStem: string | undefined): ScriptClass | undefined {
  const only = (list: ScriptClass[]): ScriptClass | undefined => (list.length === 1 ? list[0] : undefined);
  const plain = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, '');
  const having = (...names: string[]) => classes.filter(({ methods }) => names.some((name) => methods.has(name)));
  const named = (spell: (name: string) => string): ScriptClass | undefined =>
    fileStem === undefined ? undefined : classes.find(({ name }) => spell(name) === spell(fileStem));
  const driven = [having('update'), having('start', 'stop'), having('fixed_update')].find((list) => list.length);
  return named((name) => name.toLowerCase()) ?? named(plain) ?? only(classes) ?? only(driven ?? []);
}

function classesIn(source: string): ScriptClass[] {
  const classes: ScriptClass[] = [];
  let current: ScriptClass | undefined;
  let bodyIndent: number | undefined;
  for (const line of logicalLines(source)) {
    const statement = line.trim();
    if (!statement) continue;
    const indent = line.length - line.trimStart().length;
    if (indent === 0) {
      const [, name, bases = ''] = /^class\s+([\p{L}\d_]+)\s*(?:\(([^)]*)\))?/u.exec(statement) ?? [];
      const base = classes.find((other) => bases.split(',').some((word) => word.trim() === other.name));
      current = name ? { name, methods: new Set(base?.methods), fields: new Map(base?.fields) } : undefined;
      if (current) classes.push(current);
      bodyIndent = undefined;
    } else if (current && indent === (bodyIndent ??= indent)) {
      const method = /^def\s+(\w+)/.exec(statement)?.[1];
      if (method) current.methods.add(method);
      const [, name, annotation, literal] = ASSIGNMENT.exec(statement) ?? [];
      const field = name && literal && fieldFor(name, literal, annotation);
      if (field) current.fields.set(name, field);
      else if (name) current.fields.delete(name);
    }
  }
  return classes;
}

/** Lines without their comments, joined where a bracket, a string or a backslash carries on. */
function logicalLines(source: string): string[] {
  const lines = [''];
  let depth = 0;
  for (const [token] of source
    .replace(/^\ufeff/, '')
    .replace(/\r\n?/g, '\n')
    .matchAll(TOKEN)) {
    if ('([{'.includes(token)) depth++;
    else if (')]}'.includes(token)) depth = Math.max(0, depth - 1);
    if (token === '\n' && !depth) lines.push('');
    else if (!token.startsWith('#') && token !== '\\\n') lines[lines.length - 1] += token;
  }
  return lines;
}

function fieldFor(label: string, literal: string, annotation: string | undefined): Field | undefined {
  if (literal === 'True' || literal === 'False') return toggle({ label, default: literal === 'True' });
  const [, , quoted] = /^(["'])((?:(?!\1)[^\\\n]|\\.)*)\1$/.exec(literal) ?? [];
  if (quoted !== undefined) return text({ label, default: unescaped(quoted) });
  const digits = literal.replace(/(?<=[\da-f])_|(?<=^[-+])\s+/gi, '');
  if (!/^[-+]?[\d.]/.test(digits) || !Number.isFinite(Number(digits))) return undefined;
  const isWhole = /^([-+]?\d+|0[xob].+)$/i.test(digits) && annotation !== 'float';
  return (isWhole ? integer : number)({ label, default: Number(digits) });
}
