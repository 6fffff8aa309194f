// An override is a list of fields. This finds those in which a part differs from its source, and applies them.
import { groupBy } from '../collections';
import { FIELD_KEYS, holdsSettings, isFlat } from '../compare/records/parts';
import { stableUuid } from '../digest';
import { exactMember, withExactNumbers } from '../document/exact-numbers';
import {
  asNumbers,
  asString,
  isObject,
  memberOf,
  objectsIn,
  putMember,
  sameJson,
  type Json,
  type JsonObject,
} from '../document/json';
import { splitFlat, withFlatValue } from '../model/components/flat-string';
import { sameAsFloats } from '../model/derive/entries';
import { NODE_MARKS, ORIGIN, PLACE, pointerOf, stepsOf, type Field } from '../model/nodes/instances';
import { TRANSFORM_PARTS, type TransformChange } from '../model/nodes/transform';
import { changeMatrix, hintOf, readMatrixAs } from '../model/scene-format/scene-transform';
import type { Table } from '../model/scene-format/shared-tables';

export interface Entry {
  table: Table;
  value: JsonObject;
}

/** The entries that sources bring, by uuid. */
export interface Entries {
  get(uuid: string): Entry | undefined;
  set(uuid: string, entry: Entry): unknown;
}

type Value = Json | undefined;
type Change = { steps: string[]; value: Json; pointer: string };

const NOT_FIELDS = new Set(['uuid', 'children', ORIGIN, PLACE, ...NODE_MARKS]);
/** Objects that count as empty while they are absent. */
const OPTIONAL = new Set(['/userData']);

/** A copy of `node` with the fields applied. An entry that they reach into is copied, under a uuid that follows from them. */
export function withFields(node: JsonObject, fields: readonly Field[], entries: Entries, lost: string[] = []) {
  function changed(base: Value, changes: readonly Change[], depth: number): Value {
    const whole = changes.findLast(({ steps }) => steps.length === depth);
    const deeper = changes.filter(({ steps }) => steps.length > depth);
    const value = whole ? (whole.value ?? undefined) : base;
    if (!deeper.length) return value;
    const path = deeper[0]!.steps.slice(0, depth);
    const members = groupBy(deeper, ({ steps }) => steps[depth]);
    const lose = (missed: readonly Change[]): void => void lost.push(...missed.map(({ pointer }) => pointer));

    if (isMatrix(path, value)) {
      const pose: TransformChange = {};
      for (const change of deeper) {
        const [part, numbers] = [
          TRANSFORM_PARTS.find((each) => each === change.steps[depth]),
          asNumbers(change.value, 3),
        ];
        if (part && numbers) pose[part] = numbers;
        else lose([change]);
      }
      return changeMatrix(value, readMatrixAs(value), pose);
    }
    const entry = typeof value === 'string' && !path.includes('userData') ? entries.get(value) : undefined;
    if (entry) {
      const uuid = stableUuid(JSON.stringify([value, deeper.map((each) => [each.steps.slice(depth), each.value])]));
      entries.set(uuid, { ...entry, value: { ...(changed(entry.value, deeper, depth) as JsonObject), uuid } });
      return uuid;
    }
    const joints = jointValuesAt(node, path, value);
    if (joints) {
      lose(deeper.filter(({ steps }) => steps.length > depth + 1 || !joints.has(steps[depth]!)));
      return [...joints].map(([name, old]) => asString(members.get(name)?.at(-1)?.value) || old).join(',');
    }
    if (typeof value === 'string' && isSettings(path, value)) {
      lose(deeper.filter(({ steps }) => steps.length > depth + 1));
      return deeper.reduce((flat, { steps, value }) => withFlatField(flat, steps[depth]!, value), value);
    }
    if (Array.isArray(value)) {
      const [list, keys] = [[...value], keysOf(value)];
      for (const [step, within] of members) {
        const at = keys.indexOf(step);
        if (at < 0) lose(within);
        else list[at] = changed(list[at], within, depth + 1) ?? null;
      }
      return list;
    }
    if (!isObject(value) && !(value === undefined && OPTIONAL.has(pointerOf(path)))) return (lose(deeper), value);
    const copy = { ...value };
    for (const [step, within] of members) {
      if (!depth && NOT_FIELDS.has(step)) lose(within);
      else {
        const member = changed(memberOf(copy, step), within, depth + 1);
        if (member === undefined) Reflect.deleteProperty(copy, step);
        else putMember(copy, step, member);
      }
    }
    return copy;
  }
  const changes = fields.map(([pointer, value]) => ({ pointer, value, steps: stepsOf(pointer) }));
  return changed(node, changes, 0) as JsonObject;
}

/** The two sides' entries that a string names, if the second is a copy of the first, changed or not. */
export type EntryPair = (before: string, after: string) => [before: JsonObject, after: JsonObject] | undefined;

/** The fields that make `after` of `before`. */
export function fieldsBetween(before: JsonObject, after: JsonObject, pairOf: EntryPair): Field[] {
  function between(old: Value, value: Value, path: string[]): Field[] {
    const isUserData = path.includes('userData');
    // The user's own numbers are compared by all their digits. threepp keeps any other as a 32-bit float.
    const isSame = () => (isUserData ? sameJson(withExactNumbers(old, path), value) : sameAsFloats(old, value));
    const whole = (): Field[] => (isSame() ? [] : [[pointerOf(path), value ?? null]]);
    const within = (pairs: [string, Value, Value][]) => pairs.flatMap(([step, a, b]) => between(a, b, [...path, step]));
    const membersOf = (a: Value, b: Value, skipped?: ReadonlySet<string>) =>
      within(
        Object.keys({ ...(a as JsonObject), ...(b as JsonObject) })
          .filter((key) => !skipped?.has(key))
          .map((key) => [key, isUserData ? exactMember(a, key) : memberOf(a, key), memberOf(b, key)]),
      );

    if (!path.length) return membersOf(old, value, NOT_FIELDS);
    if (isMatrix(path, old) && isMatrix(path, value)) return poseFields(old, value);
    if (typeof old === 'string' && typeof value === 'string') {
      const pair = isUserData ? undefined : pairOf(old, value);
      if (pair) return membersOf(...pair, NOT_FIELDS);
      const [olds, joints] = [jointValuesAt(before, path, old), jointValuesAt(before, path, value)];
      if (olds && joints)
        return within(
          [...joints].flatMap(([name, text]): [string, Value, Value][] =>
            Number(olds.get(name)) === Number(text) ? [] : [[name, olds.get(name), text]],
          ),
        );
      if (!isSettings(path, old) || !isSettings(path, value)) return whole();
      return membersOf(Object.fromEntries(splitFlat(old)), Object.fromEntries(splitFlat(value)));
    }
    const isSplit = (one: Value): boolean => isObject(one) || (one === undefined && OPTIONAL.has(pointerOf(path)));
    if (isSplit(old) && isSplit(value)) return membersOf(old, value);
    if (!Array.isArray(old) || !Array.isArray(value) || isUserData) return whole();
    const keys = keysOf(old);
    return keys.length && sameJson(keys, keysOf(value))
      ? within(keys.map((key, i) => [key, old[i], value[i]]))
      : whole();
  }
  return between(before, after, []);
}

const isMatrix = (path: readonly string[], value: Value): value is number[] =>
  path.length === 1 && path[0] === 'matrix' && asNumbers(value, 16) !== undefined;

const isSettings = (path: readonly string[], text: string): boolean =>
  path.length === 2 &&
  path[0] === 'userData' &&
  (holdsSettings(path[1]!) || FIELD_KEYS.includes(path[1]!)) &&
  text !== '' &&
  isFlat(text);

/** A robot's pose is a list with commas, and each joint is a field of its own. */
function jointValuesAt(node: JsonObject, path: readonly string[], text: Value): Map<string, string> | undefined {
  if (typeof text !== 'string' || path.join('.') !== 'userData.jointValues') return undefined;
  const moving = objectsIn(memberOf(node.threeppRobot, 'joints')).filter(({ type }) => type !== 'fixed');
  const values = text.split(',');
  const byName = new Map(moving.map(({ name }, i) => [asString(name), values[i]!]));
  return byName.size === values.length && moving.length === values.length ? byName : undefined;
}

function withFlatField(flat: string, key: string, value: Json): string {
  if (value === null)
    return flat
      .split(';')
      .filter((piece) => !piece.startsWith(`${key}=`))
      .join(';');
  return withFlatValue(flat, key, typeof value === 'string' ? value : JSON.stringify(value));
}

/** Items go by their names if all have their own, as a robot's joints do. Uuids go by their places. Others have no keys. */
function keysOf(list: readonly Json[]): string[] {
  if (list.every((item) => typeof item === 'string')) return list.map((_, i) => String(i));
  const names = list.map((item) => asString(memberOf(item, 'name')));
  return names.includes('') || new Set(names).size < names.length ? [] : names;
}

/** Equal within what a 32-bit float and a decomposition lose. */
export const areClose = (a: readonly number[], b: readonly number[]): boolean =>
  a.every((value, i) => Math.abs(value - b[i]!) <= 3e-7 * Math.max(1, Math.abs(value)));

/** Position, rotation and scale are fields of their own, unless the change is a skew. */
function poseFields(before: number[], after: number[]): Field[] {
  if (sameAsFloats(before, after)) return [];
  const shown = readMatrixAs(before);
  const wanted = readMatrixAs(after, hintOf(shown));
  const parts = TRANSFORM_PARTS.filter((part) => !areClose(shown[part], wanted[part]));
  const rounded = (part: (typeof parts)[number]) =>
    part === 'position' ? after.slice(12, 15) : wanted[part].map((value) => Number(value.toPrecision(12)));
  const rebuilt = changeMatrix(before, shown, Object.fromEntries(parts.map((part) => [part, rounded(part)])));
  const fits = rebuilt.every((value, i) => Math.abs(value - after[i]!) <= 1e-5 * Math.max(1, Math.abs(value)));
  return fits ? parts.map((part) => [`/matrix/${part}`, rounded(part)]) : [['/matrix', after]];
}
