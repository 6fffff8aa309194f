// Applies each side's deletions. One is a conflict if the other side has changed the item or begun to use it.
import { addTo, groupBy } from '../../collections';
import type { JsonObject } from '../../document/json';
import { isDrawnTexture } from '../../model/derive/entries';
import { eachReference, isEntry } from '../records/records';
import { otherSide, SIDES, type Item, type Side } from './items';
import type { Plan } from './plan';

/** One item's new mentions of what the other side has deleted. */
interface Use {
  user: Item;
  used: Item;
  key: string;
}

export function planDeletions(plan: Plan): void {
  for (const deleter of SIDES) planDeletionsBy(plan, deleter);
}

function planDeletionsBy(plan: Plan, deleter: Side): void {
  const { items, conflictLog } = plan;
  const keeper = otherSide(deleter);
  const deleted = new Set(
    items.all.filter((item) => item.base && !item[deleter] && item[keeper] && !plan.made.has(item)),
  );
  if (!deleted.size) return;
  const uses = newUses(plan, deleter, deleted);
  const usesOf = groupBy(uses, ({ used }) => used);
  const entries = new Map([...deleted].filter(({ base }) => isEntry(base!)).map((item) => [item.id, item]));
  const claimed = new Set<Item>();

  const dispute = (top: Item, region: Item[]): void => {
    // A node's material and geometry went with it, so a change to them is a change to it.
    const owned = new Set(region);
    for (const item of owned)
      eachReference(items.ownValue(item, 'base'), (id) => entries.has(id) && owned.add(entries.get(id)!));
    const arrivals = region
      .flatMap((item) => items.childrenIn(item, keeper))
      .filter(
        (child) =>
          !owned.has(child) && plan.isWanted(child) && items.parentIn(child, keeper) !== items.parentIn(child, 'base'),
      );
    const edited = [...owned].filter((item) => !claimed.has(item) && items.isTouched(item, keeper));
    const own = region.flatMap((item) => (isEntry(item.base!) ? [] : (usesOf.get(item) ?? [])));
    for (const item of owned) claimed.add(item);
    if (!arrivals.length && !edited.length && !own.length) return;

    const users = [...new Set(own.map(({ user }) => user))];
    const choice = conflictLog.choice({
      kind: 'deletion',
      item: top,
      deleter,
      changed: [...edited, ...arrivals],
      users,
    });
    if (choice === keeper || (!choice && keeper === 'ours')) {
      for (const item of region) plan.presence.set(item, true);
      // What the deleter took out first, as Ungroup does, goes back in.
      for (const child of region.flatMap((item) => items.childrenIn(item, keeper)))
        if (child[deleter]) plan.place(child, keeper);
    } else refuse(plan, deleter, own, Boolean(choice));
  };

  const regionOf = (item: Item): Item[] => [
    item,
    ...items.childrenIn(item, 'base').flatMap((child) => (deleted.has(child) ? regionOf(child) : [])),
  ];
  for (const item of deleted)
    if (!isEntry(item.base!) && !deleted.has(items.parentIn(item, 'base')!)) dispute(item, regionOf(item));
  for (const entry of entries.values()) if (!claimed.has(entry)) dispute(entry, [entry]);

  const byUser = groupBy(uses, ({ user, used }) => (isEntry(used.base!) ? user : undefined));
  for (const [user, own] of byUser) {
    const choice = conflictLog.choice({
      kind: 'use',
      item: user,
      deleter,
      used: [...new Set(own.map(({ used }) => used))],
    });
    if ((choice ?? 'ours') === deleter) refuse(plan, deleter, own, Boolean(choice));
  }
}

/** Until the user has chosen, an addition stays, with the entries that it needs. */
function refuse(plan: Plan, deleter: Side, uses: Use[], isChosen: boolean): void {
  for (const { user, key } of uses) {
    if (user[deleter]) plan.take(user, [key], deleter);
    else if (isChosen && isEntry(user[otherSide(deleter)]!)) addTo(plan.dropped, user, key);
    else if (isChosen) plan.presence.set(user, false);
  }
}

function newUses(plan: Plan, deleter: Side, deleted: ReadonlySet<Item>): Use[] {
  const keeper = otherSide(deleter);
  const { items } = plan;
  // A generated texture is never a conflict: it stays as long as anything uses it.
  const byId = new Map(
    [...deleted].filter(({ id, base }) => id && !isDrawnTexture(base!.value)).map((item) => [item.id, item]),
  );
  const mentions = (value: JsonObject | undefined): Map<Item, string> => {
    const found = new Map<Item, string>();
    for (const key in value)
      eachReference({ [key]: value[key] }, (id) => byId.has(id) && found.set(byId.get(id)!, key));
    return found;
  };
  const isDoomed = (item: Item | undefined): boolean =>
    Boolean(item && (deleted.has(item) || (!item[deleter] && isDoomed(items.parentIn(item, keeper)))));
  const canUse = (user: Item): boolean => Boolean(user[keeper]) && !plan.made.has(user) && !isDoomed(user);
  const byName = plan.references.all.flatMap(({ user, targets }) => {
    const used = targets[keeper];
    return used && deleted.has(used) && used !== targets.base && canUse(user) ? [{ user, used, key: 'userData' }] : [];
  });
  const byMention = items.all.flatMap((user) => {
    if (!user[keeper] || (user.base && !items.isEdited(user, keeper)) || !canUse(user)) return [];
    const [before, beside] = (['base', deleter] as const).map((version) => mentions(items.ownValue(user, version)));
    return [...mentions(items.ownValue(user, keeper))].flatMap(([used, key]) =>
      before!.has(used) || beside!.has(used) ? [] : [{ user, used, key }],
    );
  });
  return [...byMention, ...byName];
}
