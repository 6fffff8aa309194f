// Carries a plan out on our side's text, so that all which stays keeps its bytes.
import { addTo } from '../../collections';
import type { Draft } from '../../document/draft';
import { asList, isObject, memberOf, sameJson, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { UserError } from '../../errors';
import { FILE_KEYS, OBJECT_KEYS } from '../../model/scene-format/key-order';
import { mergeOrder, ranksOf, unmoved } from '../records/order';
import { holderKeys, isEntry, isSingle } from '../records/records';
import type { Value } from '../records/same';
import { writeOwnValue } from '../records/write-value';
import { otherSide, recordOf, SIDES, type Item, type Version } from './items';
import type { Plan } from './plan';

/** One key of an item that holds records. */
interface Holding {
  key: string;
  children: Item[];
  /** What the key holds without any. */
  empty: Value;
}

/** The lists of the result. They are worked out before anything is written, since writing changes our version. */
export type Layout = Map<Item, Holding[]>;

export function layOut(plan: Plan): Layout {
  const { items, parents, conflictLog } = plan;
  const members = new Map<Item, Item[]>();
  for (const [item, parent] of parents) addTo(members, parent, item);

  const ordered = (item: Item, key: string): Item[] => {
    const wanted = new Set(members.get(item)?.filter((child) => recordOf(child).key === key));
    const listIn = (version: Version): Item[] =>
      items.childrenIn(item, version, key).filter((child) => wanted.has(child));
    const [base, ours, theirs] = [listIn('base'), listIn('ours'), listIn('theirs')];
    let order = plan.whole.has(item) ? undefined : mergeOrder(base, ours, theirs);
    if (!order) {
      const isFree = plan.made.has(item) || isEntry(recordOf(ours[0] ?? item));
      const side = plan.whole.get(item) ?? (isFree ? 'ours' : conflictLog.decide({ kind: 'order', item, key }));
      const [chosen, other] = [listIn(side), listIn(otherSide(side))];
      order = mergeOrder(
        other.filter((child) => chosen.includes(child)),
        chosen,
        other,
      )!;
    }
    return [...new Set([...order, ...wanted])];
  };
  const emptyOf = (item: Item, key: string): Value => {
    const formIn = (version: Version): Value[] =>
      !item[version] || items.childrenIn(item, version, key).length ? [] : [memberOf(item[version].value, key)];
    const [was, mine, other] = [formIn('base'), formIn('ours'), formIn('theirs')];
    const forms = was.length && sameJson(was[0], mine[0]) ? [...other, ...mine] : [...mine, ...other];
    if (forms.length) return forms[0];
    const [child] = SIDES.flatMap((side) => items.childrenIn(item, side, key));
    return items.formats.ours.kind === 'scene' ? undefined : isSingle(recordOf(child!)) ? null : [];
  };
  const layout: Layout = new Map();
  for (const item of [items.all[0]!, ...parents.keys()]) {
    const keys = holderKeys(items.formats.ours, recordOf(item)).filter((key) =>
      SIDES.some((side) => item[side] && key in item[side].value),
    );
    const holdings = keys.map((key) => {
      requireOneForm(item, key);
      const children = ordered(item, key);
      return { key, children, empty: children.length ? [] : emptyOf(item, key) };
    });
    if (holdings.length) layout.set(item, holdings);
  }
  return layout;
}

function requireOneForm(item: Item, key: string): void {
  const held = SIDES.map((side) => memberOf(item[side]?.value, key));
  if (held.some(Array.isArray) && held.some(isObject))
    throw new UserError(`"${key}" is a list on one side and an object on the other. Merge the file as text.`);
}

/** @returns How to find an item in the result. */
export function writePlan(draft: Draft, plan: Plan, layout: Layout): (item: Item) => JsonRecord | undefined {
  const { items, parents, values } = plan;
  const { tree } = draft;
  const handles = new Map<Item, number>();
  // A move makes new records, with the handles of the old.
  const current = (item: Item): JsonRecord | undefined => tree.find(item.ours?.handle ?? handles.get(item) ?? -1);
  const orderFor = (record: JsonRecord, item: Item) =>
    items.formats.ours.kind === 'scene'
      ? [record.kind === 'node' ? OBJECT_KEYS : FILE_KEYS]
      : [Object.keys(item.theirs?.value ?? {})];

  /** With all below it that is new too. */
  const newValue = (item: Item): JsonObject => {
    const own = values.get(item)!;
    const held = (layout.get(item) ?? []).map(({ key, children, empty }): [string, Value] => [
      key,
      children.length ? children.filter((child) => !child.ours).map(newValue) : empty,
    ]);
    const value = { ...own, ...Object.fromEntries(held) };
    const rankOf = ranksOf(Object.keys(item.theirs!.value));
    return Object.fromEntries(
      Object.entries(value).sort(([a], [b]) => (rankOf(a) ?? Infinity) - (rankOf(b) ?? Infinity) || 0),
    );
  };
  const adopt = (item: Item, record: JsonRecord): void => {
    handles.set(item, record.handle);
    for (const { key, children } of layout.get(item) ?? []) {
      const records = tree.recordsAt(record, key);
      children.filter((child) => !child.ours).forEach((child, i) => adopt(child, records[i]!));
    }
  };

  // From the top down, so that a node never moves into what is still inside it.
  const arrange = (item: Item): void => {
    for (const { key, children } of layout.get(item) ?? []) {
      const parent = current(item)!;
      const rankOf = ranksOf(tree.recordsAt(parent, key));
      const still = unmoved(children, (child) => current(child) && rankOf(current(child)!));
      let next: JsonRecord | undefined;
      for (const child of children.toReversed()) {
        const record = current(child);
        if (record)
          next = still.has(child) ? record : draft.moveRecord(record, parent, key, next, orderFor(parent, item));
        else if (isSingle(child.theirs!)) {
          draft.set(parent, [key], newValue(child), orderFor(parent, item));
          adopt(child, tree.recordsAt(parent, key)[0]!);
        } else adopt(child, (next = draft.insertRecord(parent, key, next, newValue(child), orderFor(parent, item))));
      }
      children.forEach(arrange);
    }
  };
  const singles = new Set(items.all.filter(({ ours }) => ours && isSingle(ours)));
  arrange(items.all[0]!);

  for (const item of items.all.slice(1)) {
    const record = parents.has(item) ? undefined : current(item);
    if (record && !singles.has(item)) draft.removeRecord(record);
  }
  for (const [item, holdings] of layout) {
    const record = current(item)!;
    for (const { key, empty } of holdings.filter(({ children }) => !children.length)) {
      // A list that still holds other values than records is kept.
      if (asList(record.value[key]).length) continue;
      if (empty === undefined) draft.remove(record, [key]);
      else draft.set(record, [key], empty, orderFor(record, item));
    }
  }
  for (const [item, value] of values)
    if (item.ours && (!item.index || parents.has(item))) writeOwnValue(draft, current(item)!, value);
  return current;
}
