// Merges the values of one item, with what its kind of record needs: keys that go together, counters, defaults.
import { asList, asNumbers, asObject, numberIn, type JsonObject, type Path } from '../../document/json';
import { entriesOf } from '../../model/components/component';
import { TRANSFORM_KEYS } from '../../model/scene-format/scene-transform';
import { COUNTER_KEYS } from '../../model/world-format/member-ids';
import { componentsOn, keysOwnedBy } from '../describe/components';
import { differences, withFieldOf } from '../records/parts';
import { sameValue, type Value } from '../records/same';
import { bySide, recordOf, type Item, type Items, type Side } from './items';
import { mergeHeights, mergeLayers } from './terrain';
import { mergeValues, type FieldDispute, type Rules, type Three } from './values';

/** The generator's name and the editor's camera never conflict. */
function isBookkeeping({ formats: { ours } }: Items, item: Item, path: Path): boolean {
  if (ours.kind !== 'scene' || path.length !== 2) return false;
  if (item.ours === ours.root) return path.join('.') === 'userData.editorView';
  return item.ours === ours.root.parent && /^metadata\.(generator|version)$/.test(path.join('.'));
}

const differ = (values: Three<JsonObject>, read: (value: JsonObject) => Value): boolean =>
  values.some((value) => !sameValue(read(value), read(values[0])));

/** Keys that must come from one side together, given how the three versions differ. */
function coupledKeys(item: Item, values: Three<JsonObject>): readonly string[] {
  const { kind, key } = recordOf(item);
  const allKeys = [...new Set(values.flatMap(Object.keys))];
  if (kind === 'terrain')
    return differ(values, ({ width, depth }) => [width ?? 0, depth ?? 0])
      ? ['width', 'depth', 'heights', 'layers']
      : [];
  if (kind === 'river')
    return differ(values, ({ controlPoints }) => asList(controlPoints).length) ? ['controlPoints', 'widths'] : [];
  if (kind === 'entity') return ['modelRef', 'prefabRef'];
  if (key === 'geometries')
    return differ(values, ({ type }) => type) ? allKeys.filter((name) => name !== 'name') : ['data'];
  if (key === 'skeletons') return ['bones', 'boneInverses'];
  if (kind !== 'node') return [];
  if (differ(values, ({ count }) => count)) return ['count', 'instanceMatrix', 'instanceColor'];
  const usesKeys = (value: JsonObject): boolean => !value.matrix && TRANSFORM_KEYS.some((name) => name in value);
  return values.some(usesKeys) &&
    values.some(({ matrix, quaternion }) => matrix ?? quaternion) &&
    differ(values, (value) => TRANSFORM_KEYS.slice(0, 4).filter((name) => name !== 'position' && name in value))
    ? TRANSFORM_KEYS
    : [];
}

/** `value`, with these keys as `source` has them. */
export const withKeysOf = (value: JsonObject, source: JsonObject, keys: readonly string[]): JsonObject =>
  keys.reduce((result, key) => asObject(withFieldOf(result, source, [key])), value);

/** @param taken Keys that are already decided. */
export function mergeOwnValues(
  items: Items,
  item: Item,
  taken: ReadonlyMap<string, Side> | undefined,
  decide: (dispute: FieldDispute) => Side,
): JsonObject {
  const given = { base: items.ownValue(item, 'base') ?? {}, ...bySide((side) => items.ownValue(item, side)!) };
  let { base, ours, theirs } = given;
  const take = (keys: readonly string[], side: Side): void => {
    const withKeys = (value: JsonObject) => withKeysOf(value, given[side], keys);
    [base, ours, theirs] = [withKeys(base), withKeys(ours), withKeys(theirs)];
  };
  for (const [key, side] of taken ?? []) take([key], side);

  const coupled = coupledKeys(item, [base, ours, theirs]);
  const picked = (value: JsonObject): JsonObject => withKeysOf({}, value, coupled);
  const isApart = (a: JsonObject, b: JsonObject): boolean =>
    differences(picked(a), picked(b), items.sameText).length > 0;
  if (coupled.length && isApart(base, ours) && isApart(base, theirs) && isApart(ours, theirs))
    take(
      coupled,
      decide({ paths: coupled.map((key) => [key]), values: { ours: picked(ours), theirs: picked(theirs) } }),
    );

  const isTerrain = recordOf(item).kind === 'terrain';
  const rules: Rules = {
    decide: (dispute) => (isBookkeeping(items, item, dispute.paths[0]!) ? 'ours' : decide(dispute)),
    sameText: items.sameText,
    isDefault: (path, side) => isDefault(items, item, path, side),
    special(path, values) {
      const place = path.length < 3 ? path.join('.') : '';
      if (isTerrain && place === 'heights') return mergeHeights(rules, values);
      if (isTerrain && place === 'layers') return mergeLayers(rules, values);
      if (items.formats.ours.kind === 'prefab' && /^bounds\.m(in|ax)$/.test(place))
        return cornerAroundBoth(place, values);
      const isCounter =
        items.formats.ours.kind === 'world' && !item.index && COUNTER_KEYS.some((key) => place === `metadata.${key}`);
      if (!isCounter || sameValue(values[0], values[1])) return undefined;
      return { value: numberIn(values[2]) > (numberIn(values[1]) || 0) ? values[2] : values[1] };
    },
  };
  return asObject(mergeValues(rules, [], [base, ours, theirs]));
}

/** Measuring a prefab takes its models, which a merge does not have. Its next edit makes the box tight again. */
function cornerAroundBoth(place: string, [base, ...sides]: Three): { value: Value } | undefined {
  const [ours, theirs] = sides.map((corner) => asNumbers(corner, 3));
  if (!ours || !theirs || sameValue(base, ours)) return undefined;
  return {
    value: ours.map((value, axis) => Math[place.endsWith('min') ? 'min' : 'max'](value, theirs[axis] ?? value)),
  };
}

/** Both sides may write out a component's defaults round the one setting that each has changed. */
function isDefault(items: Items, item: Item, path: Path, side: Side): boolean {
  const [format, node] = [items.formats[side], item[side]!];
  const key = String(path[1]);
  if (path[0] !== 'userData' || path.length !== 3 || !format.isNode(node)) return false;
  const entries = entriesOf(format, node);
  const component = componentsOn(format, node).find((one) => keysOwnedBy(one, entries).includes(key));
  if (!component) return false;
  const without = (name: string): Value => (name === key ? withFieldOf(entries(key), '', path, 2) : entries(name));
  const fields = component.fieldsOf(entries);
  return (
    Object.hasOwn(fields, path[2]!) &&
    sameValue({ ...component.valuesOf(entries, fields) }, { ...component.valuesOf(without, fields) })
  );
}
