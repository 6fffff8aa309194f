// The three-way merge. It derives meshes again, but runs no script and no generator.
import type { JsonObject } from '../../document/json';
import { parseFile } from '../../document/parse';
import { UserError } from '../../errors';
import { deriveAgain } from '../../model/derive/derive';
import { kindOf } from '../../model/formats/kind';
import { presentFile, type OpenFile } from '../../model/formats/open';
import type { Format } from '../../model/nodes/format';
import { inputsOf } from '../diff/made';
import { requireComparable } from '../records/match';
import { idOf } from '../records/records';
import { repeatedValueAt } from '../records/repeated-values';
import { sameValue } from '../records/same';
import type { Choices, Dispute } from './conflict';
import { planDeletions } from './deletions';
import { settleDiagnostics, type SideVersion } from './diagnostics';
import { planEntries } from './entries';
import { explain, type Conflict } from './explain';
import { matchVersions } from './identities';
import { noteNewIds } from './ids';
import { SIDES, VERSIONS, type Item, type Items, type Side } from './items';
import { planDerived, planOutputs, type Derivations } from './made-content';
import { oldLightsAdded, upgradeNewLights } from './old-lights';
import { mergeOwnValues, withKeysOf } from './own-values';
import { planParents } from './parents';
import { Plan } from './plan';
import { planMentions } from './references';
import type { FieldDispute } from './values';
import { layOut, writePlan } from './write';

export interface MergeOutcome {
  /** Includes the conflicts that `choices` has resolved. */
  conflicts: Conflict[];
  /** What the merge did that the user may not expect. */
  notes: string[];
}

/**
 * Turns `ours` into the merged file. Ours wins each conflict that has no choice.
 * @param base Absent where both sides have added the file.
 */
export function merge(base: Format | undefined, ours: OpenFile, theirs: Format, choices: Choices = {}): MergeOutcome {
  requireComparable(ours.format, theirs);
  const { items, conflictLog } = matchVersions({ base, ours: ours.format, theirs }, choices);
  const plan = new Plan(items, conflictLog);
  planOutputs(plan);
  const derivations = planDerived(plan);
  planDeletions(plan);
  planParents(plan);
  planEntries(plan, (item) => valueOf(plan, item, derivations) ?? items.ownValue(item, 'ours'));
  noteNewIds(plan);
  const writeMentions = planMentions(plan);
  const layout = layOut(plan);
  const conflicts = explain(items, conflictLog.disputes);

  const { document, format } = ours;
  const lights = oldLightsAdded(plan);
  const readSides = sidesOf(items, ours);
  let find!: ReturnType<typeof writePlan>;
  document.edit('Merge', (draft) => {
    find = writePlan(draft, plan, layout);
    writeMentions(draft, find);
    plan.references.follow(draft, find);
    upgradeNewLights(
      draft,
      plan,
      lights.flatMap((item) => find(item) ?? []),
    );
  });
  if (kindOf(format.tree.root.value) !== format.kind)
    throw new UserError(`Together, the two sides remove what makes this file a ${format.kind}. Merge them as text.`);
  const outdated = [...derivations.inputs].flatMap(([item, inputs]) => {
    const node = find(item);
    return node && !sameValue(inputs, inputsOf(format, node)) ? [node] : [];
  });
  deriveAgain(ours, [...new Set([...outdated, ...derivations.mixed.flatMap((item) => find(item) ?? [])])]);
  // An open conflict may be the very cause of a diagnostic.
  if (conflicts.every(({ key }) => choices[key])) conflicts.push(...settleDiagnostics(ours, readSides, choices));
  return { conflicts, notes: plan.notes };
}

/** @returns A function that gives the two sides as they were before the merge changed ours. */
function sidesOf(items: Items, { document, format }: OpenFile): () => Record<Side, SideVersion> {
  const [text, records, { theirs }] = [document.utf8(), format.tree.records(), items.formats];
  return () => {
    const ids = new Map(records.map((record) => [record.handle, items.of(record)!.id]));
    return {
      ours: { format: presentFile(parseFile(text).value, [...ids.keys()]), idOf: ({ handle }) => ids.get(handle)! },
      theirs: { format: theirs, idOf: (record) => items.of(record)!.id },
    };
  };
}

/** Works out an item's own value, and notes it in the plan. Nothing if it stays as ours has it. */
function valueOf(plan: Plan, item: Item, { inputs, derived }: Derivations): JsonObject | undefined {
  const { items, conflictLog } = plan;
  const whole = plan.whole.get(item);
  const only = !item.ours ? 'theirs' : !item.theirs ? 'ours' : whole;
  const keepsId = item.ours && idOf(items.formats.ours, item.ours) === item.id;
  const isPlain = keepsId && !items.hasNewIds && !plan.taken.has(item) && !plan.dropped.has(item);
  if (isPlain && (only ? only === 'ours' : item.base && !items.isEdited(item, 'theirs'))) return undefined;

  const decide = (dispute: FieldDispute) => {
    const [path] = dispute.paths;
    // Deriving again will settle it.
    const isDerived =
      inputs.size > 0 &&
      SIDES.every((side) => {
        const origin = derived[side].originOf(item[side], { path: path!, value: dispute.values[side] });
        return origin && inputs.has(items.of(origin.owner)!);
      });
    if (isDerived) return 'ours';
    return (
      plan.references.sideFor(item, path!) ??
      conflictLog.decide(primaryDispute(items, item, dispute) ?? { kind: 'field', item, ...dispute })
    );
  };
  const value = only ? items.ownValue(item, only)! : mergeOwnValues(items, item, plan.taken.get(item), decide);
  plan.values.set(item, withKeysOf(value, {}, plan.dropped.get(item) ?? []));
  return plan.values.get(item);
}

/** Each copy of a repeated value goes the way that its primary one does. */
function primaryDispute(items: Items, item: Item, { paths }: FieldDispute): Dispute | undefined {
  const place = paths.length === 1 ? repeatedValueAt(items.formats.ours, item.ours, paths[0]) : undefined;
  const owner = place && items.of(place.root);
  if (!owner?.base || !owner.theirs) return undefined;
  const lists = VERSIONS.map((version) => place!.list.valuesOf(items.formats[version]!, owner[version]!));
  const [base, ours, theirs] = lists.map((list) => (list.length === lists[0]!.length ? list[place!.index] : undefined));
  if (new Set([undefined, base, ours, theirs]).size < 4) return undefined;
  return {
    kind: 'field',
    item: owner,
    paths: [['userData', place!.list.entry, place!.index]],
    values: { ours, theirs },
  };
}
