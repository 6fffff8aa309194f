// The three-way merge. It derives meshes again, but runs no script and no generator.
import { deriveAgain } from '../../derive/derive';
import { asObject, numberIn, type JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { labelOf, type Format } from '../../formats/format';
import { kindOf, type OpenFile } from '../../formats/open';
import { storedValues } from '../../robots/table';
import { causesOf } from '../made';
import { requireComparable } from '../match';
import { counterOf, idKeyOf, idOf, isEntry } from '../records';
import { jointAt } from '../robot-joints';
import { sameValue } from '../same';
import { Referee, type Choices, type Dispute } from './conflict';
import { planDeletions } from './deletions';
import { planEntries } from './entries';
import { explain, type Conflict } from './explain';
import { Items, SIDES, type Item } from './items';
import { planDerived, planOutputs, type Derivations } from './made-content';
import { mergeOwnValues, withKeysOf } from './own-values';
import { planParents } from './parents';
import { Plan } from './plan';
import type { FieldDispute } from './values';
import { layOut, writePlan } from './write';

export interface MergeOutcome {
  /** Those that `choices` has settled too. */
  conflicts: Conflict[];
  /** What the merge did that the user may not expect. */
  notes: string[];
}

/**
 * Turns `ours` into the merged file. At each conflict that has no choice, ours stands.
 * @param base Absent where both sides have added the file.
 */
export function merge(base: Format | undefined, ours: OpenFile, theirs: Format, choices: Choices = {}): MergeOutcome {
  requireComparable(ours.format, theirs);
  const items = new Items({ base, ours: ours.format, theirs });
  const plan = new Plan(items, new Referee(choices));
  planOutputs(plan);
  const derivations = planDerived(plan);
  planDeletions(plan);
  planParents(plan);
  planEntries(plan, (item) => valueOf(plan, item, derivations) ?? items.ownValue(item, 'ours'));
  countPastNewIds(plan);
  const layout = layOut(plan);
  const conflicts = explain(items, plan.referee.disputes);

  const { document, format } = ours;
  let find!: ReturnType<typeof writePlan>;
  document.edit('Merge', (draft) => (find = writePlan(draft, plan, layout)));
  if (kindOf(format.tree.root.value) !== format.kind)
    throw new UserError(`Together, the two sides remove what makes this file a ${format.kind}. Merge them as text.`);
  const outdated = [...derivations.causes].flatMap(([item, causes]) => {
    const node = find(item);
    return node && !sameValue(causes, causesOf(format, node)) ? [node] : [];
  });
  deriveAgain(ours, [...new Set([...outdated, ...derivations.mixed.flatMap((item) => find(item) ?? [])])]);
  return { conflicts, notes: plan.notes };
}

/** Works out an item's own value, and notes it in the plan. Nothing if it stays as ours has it. */
function valueOf(plan: Plan, item: Item, { causes, derived }: Derivations): JsonObject | undefined {
  const { items, referee } = plan;
  const whole = plan.whole.get(item);
  const only = !item.ours ? 'theirs' : !item.theirs ? 'ours' : whole;
  const keepsId = item.ours && idOf(items.formats.ours, item.ours) === item.id;
  const isPlain = keepsId && !items.hasNewIds && !plan.taken.has(item) && !plan.dropped.has(item);
  if (isPlain && (only ? only === 'ours' : item.base && !items.isEdited(item, 'theirs'))) return undefined;

  const decide = (dispute: FieldDispute) => {
    const [path] = dispute.paths;
    // Deriving again will settle it.
    const isDerived =
      causes.size > 0 &&
      SIDES.every((side) => {
        const origin = derived[side].originOf(item[side], { path: path!, value: dispute.values[side] });
        return origin && causes.has(items.of(origin.cause)!);
      });
    return isDerived
      ? 'ours'
      : referee.decide(jointDispute(items, item, dispute) ?? { kind: 'field', item, ...dispute });
  };
  const value = only ? items.ownValue(item, only)! : mergeOwnValues(items, item, plan.taken.get(item), decide);
  plan.values.set(item, withKeysOf(value, {}, plan.dropped.get(item) ?? []));
  return plan.values.get(item);
}

/** Each copy of a joint's value goes the way that `jointValues` does. */
function jointDispute(items: Items, item: Item, { paths }: FieldDispute): Dispute | undefined {
  const place = paths.length === 1 ? jointAt(items.formats.ours, item.ours, paths[0]) : undefined;
  const robot = place && items.of(place.root);
  if (!robot?.base || !robot.theirs) return undefined;
  const lists = (['base', ...SIDES] as const).map((version) => storedValues(items.formats[version]!, robot[version]!));
  const [base, ours, theirs] = lists.map((list) => (list.length === lists[0]!.length ? list[place!.index] : undefined));
  if (new Set([undefined, base, ours, theirs]).size < 4) return undefined;
  return { kind: 'field', item: robot, paths: [['userData', 'jointValues', place!.index]], values: { ours, theirs } };
}

function countPastNewIds(plan: Plan): void {
  const { items, values, notes } = plan;
  const { ours, theirs } = items.formats;
  const file = items.all[0]!;
  for (const [item, old] of items.renumbered) {
    if (!plan.parents.has(item)) continue;
    const record = item.theirs!;
    if (!isEntry(record))
      notes.push(
        `Both sides used the ${idKeyOf(ours)} ${old}, so their "${labelOf(theirs, record)}" is now ${item.id}.`,
      );
    const next = Number(/_(\d+)$/.exec(item.id)?.[1]) + 1;
    const value = values.get(file) ?? items.ownValue(file, 'ours')!;
    const metadata = asObject(value.metadata);
    if (ours.kind === 'world' && numberIn(metadata[counterOf(record)]) < next)
      values.set(file, { ...value, metadata: { ...metadata, [counterOf(record)]: String(next) } });
  }
}
