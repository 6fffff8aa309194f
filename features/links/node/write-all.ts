import path from 'node:path';
import { messageOf, UserError } from '../../../core/errors';

export interface Rewrite {
  /** Its path after the move. */
  file: string;
  before: Uint8Array;
  after: Uint8Array;
}

/**
 * Writes all of the files or none.
 * @param replace Gives false, and writes nothing, if the file does not hold `before`.
 * @param finish Runs last. If it fails, the files are put back too.
 */
export async function writeAll(
  rewrites: readonly Rewrite[],
  replace: (file: string, before: Uint8Array, after: Uint8Array) => Promise<boolean>,
  finish?: () => Promise<void>,
): Promise<void> {
  const written: Rewrite[] = [];
  try {
    for (const rewrite of rewrites) {
      if (!(await replace(rewrite.file, rewrite.before, rewrite.after)))
        throw new UserError(`${path.basename(rewrite.file)} was changed meanwhile. Try it again.`);
      written.push(rewrite);
    }
    await finish?.();
  } catch (error) {
    const kept: string[] = [];
    for (const { file, before, after } of written)
      if (!(await replace(file, after, before).catch(() => false))) kept.push(file);
    const left = kept.length ? ` These could not be restored, and have the new links: ${kept.join(', ')}.` : '';
    throw new UserError(messageOf(error).replace(', or save elsewhere', '') + left);
  }
}
