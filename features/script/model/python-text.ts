// Reads and writes Python as text. None of it is run.
import { codeOnly } from '../../../core/model/components/python-text';

export const escaped = (value: string, quote: string): string =>
  value.replaceAll('\\', '\\\\').replaceAll(quote, `\\${quote}`).replaceAll('\n', '\\n');

/** The first part of each absolute import's name. */
export function importedModules(source: string): string[] {
  const statements = [...codeOnly(source).matchAll(/^[ \t]*(?:from[ \t]+(\S+)[ \t]+import\b|import[ \t]+(.+))/gm)];
  const names = statements.flatMap(([, from, list]) => (from ?? list!).split(','));
  return [...new Set(names.flatMap((name) => /^[\p{L}\d_]+/u.exec(name.trim())?.[0] ?? []))];
}
