// A version 1 light is an entity. If the other side has upgraded the world, it would stay one, and give no light.
import type { Draft } from '../../document/draft';
import type { JsonRecord } from '../../document/record-tree';
import { labelOf } from '../../model/nodes/format';
import { isOldLight, isOldWorld, lightFrom, lossesOf, WORLD_KEYS } from '../../model/world-format/versions';
import { listed } from '../records/words';
import { otherSide, SIDES, type Item } from './items';
import type { Plan } from './plan';

/** The version 1 lights that the side without the upgrade has added. Call it before the merge writes. */
export function oldLightsAdded({ items }: Plan): Item[] {
  const sides = SIDES.filter((side) => isOldWorld(items.formats[side]) && !isOldWorld(items.formats[otherSide(side)]));
  return sides.flatMap((side) =>
    items.all.filter(
      (item) => !item.base && !item[otherSide(side)] && item[side] && isOldLight(items.formats[side], item[side]),
    ),
  );
}

export function upgradeNewLights(draft: Draft, { items, notes }: Plan, entities: JsonRecord[]): void {
  const format = items.formats.ours;
  for (const entity of isOldWorld(format) ? [] : entities) {
    const losses = lossesOf(entity.value);
    if (losses.length) notes.push(`"${labelOf(format, entity)}" is now a version 2 light, without ${listed(losses)}.`);
    draft.removeRecord(entity);
    draft.insertRecord(format.root, 'lights', undefined, lightFrom(entity.value), [WORLD_KEYS]);
  }
}
