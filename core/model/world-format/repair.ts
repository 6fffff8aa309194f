import type { Draft } from '../../document/draft';
import { formatPath } from '../../document/json';
import { innermostNode, labelOf, type Format, type Place } from '../nodes/format';
import { ENTITY_KEYS } from './entities';
import { problemsOf, type Problem } from './validation';
import { WORLD_KEYS } from './versions';

export const problemsIn = ({ kind, root }: Format): Problem[] => (kind === 'scene' ? [] : problemsOf(kind, root.value));

/** Such as `id of "Crate" is taken already`. */
export function describeProblem(format: Format, problem: Problem): string {
  const { record, path } = placeOf(format, problem);
  return `${formatPath(path)}${record.parent ? ` of "${labelOf(format, record)}"` : ''} ${problem.complaint}`;
}

/** Makes every repair that needs no judgement. */
export function repair(format: Format, draft: Draft): void {
  const problems = problemsIn(format).map((problem) => ({ ...problem, ...placeOf(format, problem) }));
  // From the end, because a member that goes shifts those after it.
  for (const { record, path, repair } of problems.reverse()) {
    const order = record.kind === 'entity' ? ENTITY_KEYS : record.parent ? [] : WORLD_KEYS;
    if (repair?.value !== undefined) draft.set(record, path, repair.value, [order]);
    else if (repair) draft.remove(record, path);
  }
}

function placeOf(format: Format, { path }: Problem): Place {
  const holder = innermostNode(format, path.slice(0, -1));
  return { record: holder.record, path: [...holder.path, path.at(-1)!] };
}
