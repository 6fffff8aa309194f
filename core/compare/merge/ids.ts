// The id that each item has in the result. No two get the same, unless one side had that problem already.
import { asObject } from '../../document/json';
import { labelOf } from '../../model/nodes/format';
import { countIn } from '../../model/world-format/member-ids';
import { familyOf, idKeyOf, idOf, isEntry } from '../records/records';
import { formerId, RENUMBERED, successorId } from '../records/renumbering';
import type { ConflictLog } from './conflict';
import { otherSide, recordOf, type Item, type Items, type Side, type Version } from './items';
import type { Plan } from './plan';

/** @returns The items that lost an id to another, with the side that had given it to them. */
export function settleIds(items: Items, conflictLog: ConflictLog): Map<Item, Side> {
  const { formats } = items;
  const { kind } = formats.ours;
  const idIn = (item: Item, version: Version): string | undefined => item[version] && idOf(formats.ours, item[version]);
  // A world's lists share their ids, because an entry that names one does not say of which list.
  const tagged = (item: Item, id = item.id): string => (kind === 'scene' ? `${familyOf(recordOf(item))} ${id}` : id);
  for (const item of items.all) {
    const [base, ours, theirs] = [idIn(item, 'base'), idIn(item, 'ours'), idIn(item, 'theirs')];
    item.id = (ours === base || ours === undefined ? (theirs ?? base) : ours)!;
    // A scene's uuids are not typed in, and the file's own id is merged with its other values.
    if (kind === 'scene' || !item.index || !base || !ours || !theirs || new Set([base, ours, theirs]).size < 3)
      continue;
    const side = formerId(theirs)
      ? 'ours'
      : formerId(ours)
        ? 'theirs'
        : conflictLog.decide({ kind: 'field', item, paths: [['id']], values: { ours, theirs } });
    item.id = idIn(item, side)!;
  }

  const members = items.all.slice(1).filter(({ id }) => id);
  const isOnlyFrom = (item: Item, side: Side): boolean =>
    idIn(item, side) === item.id && idIn(item, otherSide(side)) !== item.id;
  const inOurs = new Map(members.filter((item) => isOnlyFrom(item, 'ours')).map((item) => [tagged(item), item]));
  const clashes = members.flatMap((item) => {
    const rival = isOnlyFrom(item, 'theirs') && inOurs.get(tagged(item));
    return rival ? [{ ours: rival, theirs: item, id: item.id }] : [];
  });
  const losers = new Map<Item, Side>();
  const taken = new Set(clashes.length ? members.map((item) => tagged(item)) : []);
  const giveWay = (item: Item, side: Side): void => {
    if (losers.has(item)) return;
    let { id } = item;
    while (taken.has(tagged(item, id))) id = successorId(formats[side], item[side]!, id);
    losers.set(item, side);
    taken.add(tagged(item, (item.id = id)));
  };
  for (const { ours, theirs, id } of clashes) {
    const isCounted = !ours.base && !theirs.base && countIn(id) >= 0;
    const [oursIsDeleted, theirsIsDeleted] = [ours.base && !ours.theirs, theirs.base && !theirs.ours];
    // An upgrade takes a light from one list to another.
    if ([oursIsDeleted, theirsIsDeleted].includes(true) && recordOf(ours).kind !== recordOf(theirs).kind) continue;
    // An item that the other side has deleted gives up the id.
    if (oursIsDeleted) giveWay(ours, 'ours');
    else if (kind === 'scene' || isCounted || theirsIsDeleted) {
      giveWay(theirs, 'theirs');
      // A prefab has no metadata to note this in, so the old id must come to mean nothing.
      if (kind === 'prefab' && isCounted) giveWay(ours, 'ours');
    } else if (conflictLog.decide({ kind: 'id', item: theirs, rival: ours, id }) === 'ours') giveWay(theirs, 'theirs');
    else giveWay(ours, 'ours');
  }
  return losers;
}

/** Tells the user of each new id, and notes it in a world for the merges that follow. */
export function noteNewIds({ items, values, notes, parents }: Plan): void {
  const file = items.all[0]!;
  for (const [item, side] of items.renumbered) {
    const [format, record] = [items.formats[side], item[side]!];
    if (!parents.has(item) || isEntry(record)) continue;
    const whose = `${side === 'ours' ? 'our' : 'their'} "${labelOf(format, record)}"`;
    notes.push(`Both sides used the ${idKeyOf(format)} ${idOf(format, record)}, so ${whose} is now ${item.id}.`);
    if (format.kind !== 'world' || !formerId(item.id)) continue;
    const value = values.get(file) ?? items.ownValue(file, 'ours')!;
    values.set(file, { ...value, metadata: { ...asObject(value.metadata), [RENUMBERED + item.id]: 'true' } });
  }
}
