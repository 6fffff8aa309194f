// The result has the materials, geometries and textures that its nodes need, and none that has lost its last user.
import { addTo } from '../../collections';
import { eachReference, idOf, isEntry, usersOf } from '../records/records';
import type { Value } from '../records/same';
import { bySide, recordOf, SIDES, VERSIONS, type Item, type Side } from './items';
import type { Plan } from './plan';

/** @param valueOf Is asked once for each item that is in the result, and for no other. */
export function planEntries(plan: Plan, valueOf: (item: Item) => Value): void {
  const { items, parents } = plan;
  const entries = items.all.filter((item) => isEntry(recordOf(item)) && (item.ours ?? item.theirs));
  const idsOf = (item: Item): string[] =>
    VERSIONS.flatMap((version) => (item[version] ? [idOf(items.formats.ours, item[version])] : []));
  const ids = new Set(entries.flatMap(idsOf));
  const users = bySide((side) => usersOf(items.formats[side], ids));
  const isUsedIn = (item: Item, side: Side): boolean => idsOf(item).some((id) => users[side].has(id));
  /** Whether a node uses the entry, directly or through other entries. A self-reference does not count. */
  const isNeededIn = (item: Item, side: Side): boolean => {
    const reached = new Set(idsOf(item).flatMap((id) => users[side].get(id) ?? []));
    for (const user of reached) {
      if (!isEntry(user)) return true;
      users[side].get(idOf(items.formats[side], user))?.forEach((next) => reached.add(next));
    }
    return false;
  };

  // Entries that were unused already are not ours to tidy.
  const isSpare = (item: Item): boolean =>
    SIDES.some((side) => item[side] && !isNeededIn(item, side)) && !plan.made.has(item);
  const kept = new Set([
    items.all[0]!,
    ...[...parents.keys()].filter(
      (item) => !isEntry(recordOf(item)) || isSpare(item) || (item.base && plan.presence.get(item)),
    ),
  ]);
  const byId = new Map<string, Item[]>();
  // An entry stays deleted if the deleting side still refers to it, since that dangling reference is its own choice.
  for (const item of entries)
    if (!item.base || SIDES.every((side) => item[side] ?? !isUsedIn(item, side))) addTo(byId, item.id, item);
  for (const item of kept) eachReference(valueOf(item), (id) => byId.get(id)?.forEach((entry) => kept.add(entry)));

  for (const item of entries) {
    if (kept.has(item)) parents.set(item, items.parentIn(item, item.ours ? 'ours' : 'theirs')!);
    else parents.delete(item);
  }
}
