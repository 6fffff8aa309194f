// Compares records by name, model and position, for when their ids cannot be trusted.
import { groupBy } from '../../collections';
import { asList, asObject, asString, isObject, type Json, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { defaultName } from '../../model/world-format/entities';
import { sameValue, type Value } from './same';

type Trait = (value: JsonObject) => Value;

/** With keys in one order, and without what a merge has added to ids. */
export function canonical(value: Value): string {
  const sorted = (_: string, member: Json): Json =>
    isObject(member) ? Object.fromEntries(Object.entries(member).sort(([a], [b]) => (a < b ? -1 : 1))) : member;
  return JSON.stringify(value ?? null, sorted).replace(/_m[\da-f]{8}/g, '');
}

export const PLACE: Trait = (value) =>
  asObject(value.transform).position ?? value.position ?? value.center ?? value.controlPoints ?? value.matrix;
export const SOURCE: Trait = ({ modelRef, prefabRef, type }) => [modelRef ?? '', prefabRef ?? '', type ?? ''];
/** Bloom names a light after its id. */
export const NAME = ({ name, id }: JsonObject): string => (name === id ? '' : asString(name));
export const CONTENT: Trait = (value) => canonical({ ...value, id: '', uuid: '', children: '' });
export const TRAITS = [NAME, SOURCE, PLACE];

export const agree = (a: JsonRecord, b: JsonRecord, read: Trait): boolean => sameValue(read(a.value), read(b.value));
export const looksAlike = (a: JsonRecord, b: JsonRecord): boolean => TRAITS.every((read) => agree(a, b, read));
export const likeness = (a: JsonRecord, b: JsonRecord): number => TRAITS.filter((read) => agree(a, b, read)).length;

/** Two branches may well each have an `oak 2`, but hardly each a `North Gate`. */
export function hasChosenName({ value }: JsonRecord): boolean {
  const stem = NAME(value).replace(/( \d+|_copy)+$/, '');
  return !['', 'Light', defaultName(value), asString(value.type)].includes(stem);
}

/** What the user has given a record beyond its traits, which a new one would not have: a tag, an entry, a turn or a size. */
export function marksOf({ value }: JsonRecord): Set<string> {
  const { rotation, scale } = asObject(value.transform);
  const pose = [
    asList(rotation).some((angle) => angle !== 0) && rotation,
    asList(scale).some((size) => size !== 1) && scale,
  ];
  const marks = [...asList(value.tags), ...Object.entries(asObject(value.userData)), ...pose.filter(Boolean)];
  return new Set(marks.map((mark) => canonical(mark as Json)));
}

/** Bounds the search among many similar records, such as a forest's trees. */
const MAX_LOOKALIKES = 32;

/** @returns A lookup of the `records` that agree with a record in these traits. */
export function indexBy(records: readonly JsonRecord[], ...traits: Trait[]): (record: JsonRecord) => JsonRecord[] {
  const keyOf = ({ kind, value }: JsonRecord): string => kind + JSON.stringify(traits.map((read) => read(value) ?? 0));
  const groups = groupBy(records, keyOf);
  return (record) => (groups.size ? (groups.get(keyOf(record))?.slice(0, MAX_LOOKALIKES) ?? []) : []);
}
