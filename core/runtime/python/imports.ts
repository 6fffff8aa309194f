// Reads the import statements of Python source, without running it.
import { codeOnly } from '../../model/components/python-text';

const FROM_IMPORT =
  /(?:^|[;:])[ \t]*from[ \t]+(\.*)[ \t]*([\p{L}\p{N}_.]*)[ \t]+import\b(\s*\([^)]*|(?:\\\r?\n|[^\n;])*)/gmu;
const PLAIN_IMPORT = /(?:^|[;:])[ \t]*import[ \t]+((?:\\\r?\n|[^\n;])+)/gm;
const NAME = /^[\p{L}_][\p{L}\p{N}_.]*/u;
const STRING_LITERAL = /"([^"\n]{1,200})"|'([^'\n]{1,200})'/g;

export interface Import {
  /** The dots of a relative import. */
  dots: number;
  /** A dotted name. Its last step may be a member, as in `from a import b`. */
  steps: string[];
  /** It is in no block, so it runs whenever its source does. */
  isCertain: boolean;
}

export const stringsIn = (text: string): Set<string> =>
  new Set([...text.matchAll(STRING_LITERAL)].map(([, double, single]) => double ?? single!));

/** The first word of each item in a list such as `a as b, c`. */
const namesIn = (list: string): string[] =>
  list.split(',').flatMap((item) => NAME.exec(item.replace(/[(\\]/g, '').trim())?.[0] ?? []);

/** Where a source imports by a string, any string that reads like a module's name counts. */
export function importsIn(text: string): Import[] {
  const [code, imports] = [codeOnly(text), [] as Import[]];
  const add = (statement: string, name: string, dots = 0): void =>
    void imports.push({ dots, steps: name.split('.').filter(Boolean), isCertain: /^\w/.test(statement) });
  for (const [statement, list] of code.matchAll(PLAIN_IMPORT)) for (const name of namesIn(list!)) add(statement, name);
  for (const [statement, dots, from, list] of code.matchAll(FROM_IMPORT))
    for (const name of ['', ...namesIn(list!)]) add(statement, `${from}.${name}`, dots!.length);
  if (/import_module|__import__/.test(code))
    for (const name of stringsIn(text)) if (NAME.exec(name)?.[0] === name) add('', name);
  return imports.filter(({ steps }) => steps.length);
}
