import { CREDIT_SUFFIX } from '../../../core/model/credits/provenance';
import { isFileIn, keyOf, type Moves, type Workspace } from './files';

/**
 * A file's credit lies beside it, under its name, and would be lost if it stayed behind.
 * @param refuse Told of a new name that has a credit already, which would be taken for the file's.
 */
export async function creditMoves({ pairs }: Moves, workspace: Workspace, refuse: (message: string) => void) {
  const moves: [string, string][] = [];
  for (const [from, to] of pairs.map((pair) => pair.map((file) => file + CREDIT_SUFFIX) as [string, string])) {
    if (pairs.some(([other]) => other === from) || !(await isFileIn(workspace, from))) continue;
    if (keyOf(from) === keyOf(to) || !(await isFileIn(workspace, to))) moves.push([from, to]);
    else
      refuse(`${workspace.show(from)} cannot follow its file, since ${workspace.show(to)} exists. Keep the right one.`);
  }
  return moves;
}
