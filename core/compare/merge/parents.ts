// Where each item goes, so that the result is a tree.
import { TRANSFORM_KEYS } from '../../model/scene-format/scene-transform';
import { differences } from '../records/parts';
import { bySide, otherSide, SIDES, VERSIONS, type Item, type Side } from './items';
import { withKeysOf } from './own-values';
import type { Plan } from './plan';

export function planParents(plan: Plan): void {
  const { items, conflictLog, parents } = plan;
  const [file, ...rest] = items.all as [Item, ...Item[]];
  const sides = new Map<Item, Side>();
  const put = (item: Item, side: Side): void => {
    sides.set(item, side);
    parents.set(item, items.parentIn(item, side)!);
  };
  for (const item of rest) if (plan.isWanted(item)) put(item, sideFor(plan, item));

  /** The cycle or the missing parent that cuts an item off from the root, if any. */
  const breakAbove = (item: Item, rooted: Set<Item>): { ring?: Item[]; orphan?: Item } | undefined => {
    const chain = new Set<Item>();
    for (let one = item; !rooted.has(one); one = parents.get(one)!) {
      if (chain.has(one)) return { ring: [...chain].slice([...chain].indexOf(one)) };
      chain.add(one);
      if (parents.get(one) !== file && !parents.has(parents.get(one)!)) return { orphan: one };
    }
    for (const one of chain) rooted.add(one);
    return undefined;
  };
  const rooted = new Set([file]);
  const switched = new Set<Item>();
  const change = (item: Item): void => {
    const side = otherSide(sides.get(item)!);
    switched.add(item);
    plan.place(item, side);
    put(item, side);
  };
  const canChange = (item: Item): boolean =>
    !switched.has(item) &&
    SIDES.every((side) => item[side]) &&
    items.parentIn(item, 'ours') !== items.parentIn(item, 'theirs');
  for (const item of rest) {
    for (let problem; parents.has(item) && (problem = breakAbove(item, rooted));) {
      const { ring, orphan } = problem;
      if (orphan) {
        if (canChange(orphan)) change(orphan);
        else parents.delete(orphan);
        continue;
      }
      const movable = ring!.filter(canChange);
      const culprit = movable.find((one) => sides.get(one) === 'theirs') ?? movable[0] ?? ring![0]!;
      const winner = conflictLog.decide({ kind: 'cycle', item: culprit });
      const losers = movable.filter((one) => sides.get(one) !== winner);
      if (movable.length) (losers.length ? losers : movable).forEach(change);
      // Neither side's parent breaks the cycle, so the node goes under the root and is not lost.
      else parents.set(culprit, items.of(items.formats.ours.root)!);
    }
  }
}

function sideFor(plan: Plan, item: Item): Side {
  const { items } = plan;
  if (!item.ours || !item.theirs) return item.ours ? 'ours' : 'theirs';
  const [was, mine, other] = VERSIONS.map((version) => items.parentIn(item, version));
  const decided = plan.placed.get(item);
  if (decided ?? mine === other) return decided ?? 'ours';

  // Reparenting rewrites a pose, so the other side's new pose would be read under a parent that it was not made for.
  const poseIn = (version: 'base' | Side) => withKeysOf({}, items.ownValue(item, version) ?? {}, TRANSFORM_KEYS);
  const moves = bySide((side) => differences(poseIn('base'), poseIn(side)).map(({ path }) => path.join()));
  const movesCollide = moves.ours.some((part) => moves.theirs.includes(part));
  if (!movesCollide && (mine === was || other === was)) return mine === was ? 'theirs' : 'ours';
  const side = plan.conflictLog.decide({ kind: 'place', item });
  plan.place(item, side);
  return side;
}
