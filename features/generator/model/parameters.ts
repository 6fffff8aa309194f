// A generator's parameters are its module-level constants. They are read from the text, and never by running it.
import type { Field, Fields, FieldValue, Values } from '../../../core/model/components/fields';
import { scriptFields } from '../../../core/model/components/script-fields';

const LONG_STRING = /("""|''')[^]*?\1/g;

interface Constant {
  name: string;
  field: Field;
  /** From 0. */
  line: number;
}

/** A module's assignments read like those of a class body. */
const fieldsIn = (body: string): Fields => scriptFields(`class Module:\n${body.replace(/^/gm, ' ')}`);
const linesOf = (source: string): string[] => source.replace(/^\ufeff/, '').split(/\r\n?|\n/);

function constantsOf(source: string): Constant[] {
  const code = linesOf(source)
    .join('\n')
    .replace(LONG_STRING, (text) => `""${text.replace(/[^\n]/g, '')}""`);
  const fields = fieldsIn(linesOf(source).join('\n'));
  const found = linesOf(code).flatMap((text, line) =>
    /^\s/.test(text) ? [] : Object.keys(fieldsIn(text)).map((name) => ({ name, line })),
  );
  // A name that is assigned again, such as a counter, is no parameter.
  const changes = (name: string): boolean =>
    found.filter((other) => other.name === name).length > 1 ||
    new RegExp(String.raw`^\s*${name}\s*([-+*/%|&^]|//|\*\*)=`, 'mu').test(code);
  return found.flatMap(({ name, line }) =>
    Object.hasOwn(fields, name) && !changes(name) ? [{ name, line, field: fields[name]! }] : [],
  );
}

export function parametersOf(source: string): Fields {
  return Object.fromEntries(constantsOf(source).map(({ name, field }) => [name, field]));
}

/** The source with these values in place of its own. Every line keeps its number, for tracebacks. */
export function withParameters(source: string, values: Values): string {
  const lines = linesOf(source);
  for (const { name, field, line } of constantsOf(source)) {
    const value = values[name] ?? field.default;
    if (value !== field.default) lines[line] = `${name} = ${literalOf(field, value)}`;
  }
  return lines.join('\n');
}

function literalOf({ type }: Field, value: FieldValue): string {
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  const text = JSON.stringify(value);
  return type === 'number' && /^-?\d+$/.test(text) ? `${text}.0` : text;
}
