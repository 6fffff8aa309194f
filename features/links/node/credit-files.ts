import { CREDIT_SUFFIX } from '../../../core/model/credits/provenance';
import type { FileAccess } from '../../../core/model/files/assets';
import { isFileIn, type Moves } from './files';

/** A file's credit lies beside it, under its name, and would be lost if it stayed behind. */
export async function creditMoves({ pairs }: Moves, files: FileAccess): Promise<[string, string][]> {
  const moves: [string, string][] = [];
  for (const [from, to] of pairs.map((pair) => pair.map((file) => file + CREDIT_SUFFIX) as [string, string])) {
    const isLeft = !pairs.some(([other]) => other === from) && (await isFileIn(files, from));
    if (isLeft && !(await isFileIn(files, to))) moves.push([from, to]);
  }
  return moves;
}
