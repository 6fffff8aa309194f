import { applyEdits, modify, parse, type ParseError } from 'jsonc-parser';
import { UserError } from '../../../core/errors';

export const EXTRA_PATHS = 'python.analysis.extraPaths';

/**
 * Adds a folder to the text of a settings.json, and keeps all that is there.
 * @param inherited The user's wider setting, which a new entry here would hide.
 */
export function withExtraPath(settings: string, folder: string, inherited: readonly unknown[]): string {
  const errors: ParseError[] = [];
  const values: unknown = parse(settings, errors, { allowTrailingComma: true, allowEmptyContent: true }) ?? {};
  const isObject = typeof values === 'object' && !Array.isArray(values);
  const paths = isObject ? (values as Record<string, unknown>)[EXTRA_PATHS] : undefined;
  if (errors.length || !isObject || (paths !== undefined && !Array.isArray(paths)))
    throw new UserError('.vscode/settings.json has an error, so it was left as it is. Correct it and try again.');
  if (paths?.includes(folder)) return settings;
  const indent = /^[ \t]+/m.exec(settings)?.[0] ?? '    ';
  const formattingOptions = {
    insertSpaces: !indent.startsWith('\t'),
    tabSize: indent.startsWith('\t') ? 4 : indent.length,
  };
  const edits = paths
    ? modify(settings, [EXTRA_PATHS, -1], folder, { formattingOptions })
    : modify(settings, [EXTRA_PATHS], [...new Set([...inherited, folder])], { formattingOptions });
  return applyEdits(settings, edits);
}
