import { requireAbility, type Node } from '../nodes/format';
import type { Work } from '../nodes/work';
import { entriesOf, type EntryChanges } from './component';
import { COMPONENTS } from './registry';

/** Writes a node's userData entries. A component that this removes takes the children that it made with it. */
export function storeEntries({ format, draft }: Work, node: Node, changes: EntryChanges): void {
  requireAbility(format, node, 'components');
  const entries = entriesOf(format, node);
  const makers = COMPONENTS.all.filter((component) => component.madeBy && component.isOn(entries));
  const watchers = COMPONENTS.all.map((component) => component.watchEntries?.(format, draft, node));
  for (const [key, value] of Object.entries(changes)) format.setEntry(draft, node, key, value);
  for (const finish of watchers) finish?.();
  const orphans = makers.flatMap((component) => (component.isOn(entries) ? [] : component.madeBy!(format, node)));
  if (orphans.length) format.delete(draft, orphans);
}
