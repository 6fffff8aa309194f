// Derived meshes and generator output are never merged. One side's are taken whole.
import { addTo } from '../../collections';
import type { Json } from '../../document/json';
import { derivingOn } from '../../model/derive/derive';
import { outputOf } from '../../model/derive/generated-output';
import { labelOf, nodesUnder } from '../../model/nodes/format';
import { TRANSFORM_KEYS } from '../../model/scene-format/scene-transform';
import { DerivedIndex, inputsOf } from '../diff/made';
import { differences } from '../records/parts';
import { isEntry, referencesOf } from '../records/records';
import { sameValue } from '../records/same';
import { otherSide, recordOf, SIDES, VERSIONS, type Item, type Side, type Version } from './items';
import type { Plan } from './plan';

/** Only where both sides have the node. Otherwise its content goes or stays with it. */
const sharedNodes = ({ items }: Plan): Item[] =>
  items.formats.ours.kind === 'scene' ? items.all.filter(({ ours, theirs }) => ours?.kind === 'node' && theirs) : [];

export function planOutputs(plan: Plan): void {
  const { items, conflictLog } = plan;
  const outputIn = (owner: Item, version: Version): Item[] => {
    const [format, node] = [items.formats[version], owner[version]];
    const output = format && node?.value.children ? outputOf(format, node) : undefined;
    return output ? nodesUnder(format!, output).map((one) => items.of(one)!) : [];
  };
  for (const owner of sharedNodes(plan)) {
    if (plan.made.has(owner)) continue;
    const output = new Set(VERSIONS.flatMap((version) => outputIn(owner, version)));
    if (!SIDES.every((side) => [...output].some((item) => items.isTouched(item, side)))) continue;
    const isAlike = (item: Item): boolean =>
      items.parentIn(item, 'ours') === items.parentIn(item, 'theirs') &&
      !differences(items.ownValue(item, 'ours'), items.ownValue(item, 'theirs'), items.sameText).length;
    if ([...output].every(isAlike)) continue;
    const side = conflictLog.decide({ kind: 'output', item: owner });
    for (const item of output) {
      plan.made.add(item);
      plan.presence.set(item, Boolean(item[side]));
      plan.whole.set(item, side);
      plan.place(item, side);
    }
    plan.notes.push(
      `Regenerate "${labelOf(items.formats.ours, owner.ours!)}" to get output that follows from the merged generator.`,
    );
  }
}

export interface Derivations {
  /** The inputs behind the content that each node receives. If the merged inputs differ, the content is rebuilt. */
  inputs: Map<Item, Json>;
  /** Nodes whose content may hold something of the other side's, and is derived again whatever their inputs. */
  mixed: Item[];
  derived: Record<Side, DerivedIndex>;
}

export function planDerived(plan: Plan): Derivations {
  const { items } = plan;
  const { base, ours, theirs } = items.formats;
  const derived = {
    base: base && new DerivedIndex(base),
    ours: new DerivedIndex(ours),
    theirs: new DerivedIndex(theirs),
  };
  const inputs = new Map<Item, Json>();
  const mixed: Item[] = [];
  const owners = sharedNodes(plan).filter((item) =>
    SIDES.some((side) => derivingOn(items.formats[side], item[side]!).length),
  );
  const content = new Map<Item, Item[]>();
  for (const version of owners.length ? VERSIONS : [])
    for (const [record, { owner }] of derived[version]?.origins ?? [])
      addTo(content, items.of(owner)!, items.of(record)!);

  for (const owner of owners.filter((item) => !plan.made.has(item))) {
    const inputsIn = (version: Version): Json =>
      items.formats[version] ? inputsOf(items.formats[version], owner[version]) : [];
    const side = SIDES.find((one) => !sameValue(inputsIn('base'), inputsIn(one)));
    // With equal inputs, any change to the content was made by hand.
    if (!side) continue;
    inputs.set(owner, inputsIn(side));
    const made = content.get(owner) ?? [];
    const isAgreed = sameValue(inputsIn('ours'), inputsIn('theirs'));
    if (!isAgreed && made.some((item) => recordOf(item).key === 'textures' && items.isTouched(item, otherSide(side))))
      mixed.push(owner);
    for (const item of made) {
      plan.made.add(item);
      if (isEntry((item.base ?? item.ours ?? item.theirs)!)) plan.whole.set(item, side);
      else {
        plan.presence.set(item, Boolean(item[side]));
        plan.take(
          item,
          items.isTouched(item, side) ? ['geometry', ...(movesIn(plan, item, side) ? TRANSFORM_KEYS : [])] : [],
          side,
        );
      }
    }
  }
  if (inputs.size) mixed.push(...SIDES.flatMap((side) => copiesOfRebuilt(plan, side)));
  return { inputs, mixed, derived };
}

/** A duplicate shares its original's entries. The other side knew of no duplicate, and rebuilt them in place. */
function copiesOfRebuilt({ items, made }: Plan, side: Side): Item[] {
  const [format, other] = [items.formats[side], otherSide(side)];
  const changed = items.all.filter((item) => item.base && isEntry(item.base) && items.isTouched(item, other));
  const rebuilt = new Set(changed.filter((item) => made.has(item)).map(({ id }) => id));
  const namesRebuilt = (item: Item, version: Version): boolean =>
    [...referencesOf(items.ownValue(item, version))].some((id) => rebuilt.has(id));
  // A material is given new drawn textures in place too.
  for (const item of changed) if (namesRebuilt(item, 'base')) rebuilt.add(item.id);
  return items.all.filter((item) => {
    const node = item[other] ? undefined : item[side];
    if (node?.kind !== 'node' || !derivingOn(format, node).length) return false;
    return nodesUnder(format, node).some((part) => namesRebuilt(items.of(part)!, side));
  });
}

function movesIn({ items }: Plan, item: Item, side: Side): boolean {
  return !item.base || !sameValue(items.ownValue(item, 'base')!.matrix, items.ownValue(item, side)?.matrix);
}
