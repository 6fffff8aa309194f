import type { Draft } from '../../document/draft';
import { formatPath } from '../../document/json';
import { innermostNode, labelOf, type Format, type Place } from '../nodes/format';
import { ENTITY_KEYS } from './entities';
import { faultsOf, type Fault } from './validation';
import { WORLD_KEYS } from './versions';

export const faultsIn = ({ kind, root }: Format): Fault[] => (kind === 'scene' ? [] : faultsOf(kind, root.value));

/** Such as `id of "Crate" is taken already`. */
export function describeFault(format: Format, fault: Fault): string {
  const { record, path } = placeOf(format, fault);
  return `${formatPath(path)}${record.parent ? ` of "${labelOf(format, record)}"` : ''} ${fault.complaint}`;
}

/** Makes every repair that needs no judgement. */
export function repair(format: Format, draft: Draft): void {
  const faults = faultsIn(format).map((fault) => ({ ...fault, ...placeOf(format, fault) }));
  // From the end, because a member that goes shifts those after it.
  for (const { record, path, repair } of faults.reverse()) {
    const order = record.kind === 'entity' ? ENTITY_KEYS : record.parent ? [] : WORLD_KEYS;
    if (repair?.value !== undefined) draft.set(record, path, repair.value, [order]);
    else if (repair) draft.remove(record, path);
  }
}

function placeOf(format: Format, { path }: Fault): Place {
  const holder = innermostNode(format, path.slice(0, -1));
  return { record: holder.record, path: [...holder.path, path.at(-1)!] };
}
