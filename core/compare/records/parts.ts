// Splits a value into fields that change independently. Diff, revert and merge all use the same split.
import { exactNumber, stringifyExact } from '../../document/exact-numbers';
import {
  asList,
  asString,
  isObject,
  memberOf,
  sameJson,
  type Json,
  type JsonObject,
  type Path,
  type Step,
} from '../../document/json';
import { splitFlat } from '../../model/components/flat-string';
import { findComponent } from '../../model/components/registry';
import { SOURCE_KEYS } from '../../model/components/script';
import { stepsOf } from '../../model/nodes/instances';
import { holdsJson } from '../../model/nodes/nested-entries';
import { MORPH_WEIGHTS } from '../../model/properties/morphs';
import { PART_WEIGHTS } from '../../model/scene-format/overrides';
import { isOverrideKey } from '../../model/world-format/overrides';
import { matrixSplitter } from './matrix-parts';
import { sameNumber, sameValue, type SameText, type Value } from './same';

export type Parts = Map<Step, Value>;

export interface Splitter {
  split(value: Value): Parts;
  /** @param versions What the parts came from. The first gives the spelling, and the last is the newest. */
  join(parts: Parts, versions: readonly Value[]): Value;
  /** Compares two parts with a tolerance of their own. */
  same?(a: Value, b: Value, step: Step): boolean;
}

const present = (parts: Parts) => [...parts].filter((part): part is [Step, Json] => part[1] !== undefined);

const OBJECT: Splitter = {
  split: (value) => new Map(Object.entries((value ?? {}) as JsonObject)),
  join(parts, versions) {
    const members = present(parts);
    // `userData` goes with its last entry, unless the file spells out an empty one.
    const spellsEmpty = versions.at(-1) !== undefined && versions.some((one) => sameValue(one, {}));
    return members.length || spellsEmpty || !versions.includes(undefined) ? Object.fromEntries(members) : undefined;
  },
};

const NUMBER = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

function sameSpelledNumber(a: Value, b: Value): boolean {
  if (typeof a !== 'string' || typeof b !== 'string' || a === b) return a === b;
  // Digits alone may be a code, such as 007, or more than a double can hold.
  const isNumeric = NUMBER.test(a) && NUMBER.test(b) && /[.e]|^-0$/i.test(a + b);
  return isNumeric && sameNumber(Number(a), Number(b));
}

const FLAT: Splitter = {
  split: (value) => new Map(splitFlat((value ?? '') as string)),
  join: (parts) =>
    present(parts)
      .map(([key, text]) => `${key}=${text as string}`)
      .join(';'),
  same: sameSpelledNumber,
};

/** It holds only what differs from a baseline, and is absent where nothing does. */
const RENDER: Splitter = { ...FLAT, join: (parts, versions) => FLAT.join(parts, versions) || undefined };

/** Whether its flat string is of settings, in which the order of keys and the spelling of numbers mean nothing. */
export const holdsSettings = (entry: string): boolean =>
  entry === 'render' || entry === 'textParams' || (entry !== 'text' && findComponent(entry)?.fields !== undefined);

/** A user's string that may only resemble a flat string, as Base64 can. It is split only if its keys are unchanged. */
const OWN_FLAT: Splitter = {
  split: (value) => FLAT.split(value),
  join: (parts, versions) => asString(FLAT.join(parts, versions)) + (asString(versions[0]).endsWith(';') ? ';' : ''),
};

/** A script's fields may be text, such as the version 1.10. */
export const FIELD_KEYS = ['scriptFields', 'generatorFields'];
const FIELDS: Splitter = { ...FLAT, same: undefined };

export function isFlat(value: Value): boolean {
  if (typeof value !== 'string' || !/^([\p{L}\d_.:-]+=[^;\r\n]*(;|$))*$/u.test(value)) return false;
  const pieces = splitFlat(value);
  return new Map(pieces).size === pieces.length;
}

/** A robot's joint values. */
const COMMA_LIST: Splitter = {
  split: (value) => new Map((value as string).split(',').entries()),
  join: (parts) =>
    present(parts)
      .map(([, text]) => text as string)
      .join(),
  same: sameSpelledNumber,
};

/** A world keeps nested values as JSON inside a string. */
const JSON_TEXT: Splitter = {
  split: (value) => OBJECT.split(parsedObject(value)),
  join(parts, versions) {
    const value = Object.fromEntries(present(parts));
    return versions.find((text) => sameJson(parsedObject(text), value)) ?? stringifyExact(value);
  },
};

/** Each number keeps its spelling, since the text is written again. */
function parsedObject(value: Value): JsonObject | undefined {
  if (typeof value !== 'string' || !value.startsWith('{') || !holdsJson(value)) return undefined;
  const spelled = (token: string): string =>
    token.startsWith('"') || String(Number(token)) === token ? token : `"${exactNumber(token)}"`;
  return JSON.parse(value.replace(/"[^"\\]*(?:\\.[^"\\]*)*"|-?\d[-+.\de]*/gi, spelled)) as JsonObject;
}

const itemsOf = (parts: Parts): Json[] => present(parts).map(([, item]) => item);
const BY_INDEX: Splitter = { split: (value) => new Map((value as Json[]).entries()), join: itemsOf };

const INSTANCES: Splitter = {
  split(value) {
    const numbers = value as number[];
    return new Map(Array.from({ length: numbers.length / 16 }, (_, i) => [i, numbers.slice(16 * i, 16 * i + 16)]));
  },
  join: (parts) => (itemsOf(parts) as number[][]).flat(),
};

/** Morph weights. One that is not listed is 0, and the list is left out again if it was only made for a weight that is gone. */
function byWeight(values: readonly Value[]): Splitter {
  const length = Math.max(...values.map((value) => asList(value).length));
  return {
    split: (value) => new Map(Array.from({ length }, (_, i) => [i, asList(value)[i] ?? 0])),
    join: (parts, versions) =>
      versions.at(-1) === undefined && itemsOf(parts).every((weight) => weight === 0) ? undefined : itemsOf(parts),
  };
}

/** Terrain layers, the parts of a linked model, a robot's joints. */
const ITEM_KEYS = ['id', 'i', 'name'];

function byItemKey(lists: Json[][]): Splitter | undefined {
  for (const key of ITEM_KEYS) {
    const nameOf = (item: Json): string => {
      const name = isObject(item) ? item[key] : undefined;
      return typeof name === 'string' || typeof name === 'number' ? String(name) : '';
    };
    const names = lists.map((list) => list.map(nameOf));
    if (names.some((list) => list.includes('') || new Set(list).size < list.length)) continue;
    const sets = names.map((list) => new Set(list));
    const keepsOrder = names.every((list, i) =>
      names.every((other, j) =>
        sameValue(
          list.filter((name) => sets[j]!.has(name)),
          other.filter((name) => sets[i]!.has(name)),
        ),
      ),
    );
    if (keepsOrder)
      return {
        split: (value) => new Map(((value ?? []) as Json[]).map((item) => [nameOf(item), item])),
        join: itemsOf,
      };
  }
  return undefined;
}

export const isSource = (path: Path): boolean =>
  SOURCE_KEYS.some((key) => key === path.at(-1) || String(path.at(-1)).endsWith(`/userData/${key}`));

/**
 * `undefined` for values that cannot be split.
 * @param path From a record to the values.
 * @param hasBase Whether the first value is the base of a merge, which may lack what both sides have added.
 */
export function splitterFor(path: Path, values: readonly Value[], hasBase = false): Splitter | undefined {
  if (path[0] === 'threeppAsset' && path[1] === 'overrides') return overrideSplitter(path.slice(2), values, hasBase);
  const place = path.length < 3 ? path.join('.') : '';
  const isUserData = path.includes('userData');
  if (
    hasBase &&
    place === 'userData' &&
    areEntangled(
      values
        .flatMap((value) => Object.keys(value ?? {}))
        .filter(isOverrideKey)
        .filter((key) => key.includes('/userData/')),
    )
  )
    return undefined;
  if (place === 'matrix' || (path[0] === 'threeppAsset' && path.at(-1) === 'matrix' && !isUserData))
    return matrixSplitter(values);
  if (place === MORPH_WEIGHTS && values.every((value) => Array.isArray(value ?? []))) return byWeight(values);
  if (path[0] === 'threeppAsset' && path.at(-1) === PART_WEIGHTS && values.every((value) => isObject(value ?? {})))
    return OBJECT;
  if (hasBase && place === 'userData.render' && values.every((value) => isFlat(value ?? ''))) return RENDER;
  const given = values.filter((value, i) => value !== undefined || !(place === 'userData' || (hasBase && !i)));
  if (given.every(isObject)) return OBJECT;
  const isWhole = given.length === values.length;

  if (given.every((value) => typeof value === 'string')) {
    if (!isUserData || isSource(path) || place === 'userData.text') return undefined;
    if (given.every(isFlat)) {
      const entry = path.indexOf('userData') === path.length - 2 ? String(path.at(-1)) : '';
      if (holdsSettings(entry)) return FLAT;
      if (FIELD_KEYS.includes(entry)) return FIELDS;
      return isWhole && new Set(given.map((text) => text.replace(/=[^;]*/g, ''))).size === 1 ? OWN_FLAT : undefined;
    }
    if (given.every(parsedObject)) return JSON_TEXT;
    const isJoints = isWhole && place === 'userData.jointValues';
    return isJoints && new Set(given.map((text) => text.split(',').length)).size === 1 ? COMMA_LIST : undefined;
  }
  if (!given.every((value) => Array.isArray(value))) return undefined;
  const isEven = isWhole && given.every(({ length }) => length === given[0]!.length);
  if (place === 'instanceMatrix.array') return isEven && given[0]!.length % 16 === 0 ? INSTANCES : undefined;
  const hasOnly = (test: (item: Json) => boolean): boolean => given.every((list) => list.every(test));
  // A track's name holds a uuid, which may have been renewed.
  const keyed = hasOnly(isObject) && !(isEven && place === 'tracks') ? byItemKey(given) : undefined;
  // An index need not mean the same item on both sides, where items can come and go.
  const keepsLayers = (): boolean =>
    new Set(given.map((list) => list.map((item) => asString(memberOf(item, 'id'))).join())).size === 1;
  if (hasBase && (isUserData || (place === 'layers' && !keepsLayers()))) return keyed;
  const isListOfFields = place === 'widths' || place === 'material' || hasOnly((item) => typeof item === 'object');
  return keyed ?? (isEven && isListOfFields ? BY_INDEX : undefined);
}

/** A prefab instance's overrides. There are none where the key is absent, so two sides can each add or drop their own. */
const OVERRIDES: Splitter = {
  ...OBJECT,
  join: (parts) => (present(parts).length ? Object.fromEntries(present(parts)) : undefined),
};

/** Its `name` is only a reminder of which node it is for. */
const OVERRIDE: Splitter = {
  split: (value) => new Map([...OBJECT.split(value)].filter(([key]) => key !== 'name')),
  join(parts, versions) {
    const [fields, name] = [present(parts), versions.map((one) => memberOf(one, 'name')).find(Boolean)];
    return fields.length ? { ...(name && { name }), ...Object.fromEntries(fields) } : undefined;
  },
};

/** Whether one of these pointers leads into another. */
const areEntangled = (keys: readonly string[]): boolean => {
  const known = new Set(keys);
  return keys.some((key) => [...key.matchAll(/\//g)].some(({ index }) => known.has(key.slice(0, index))));
};

function overrideSplitter(
  [id, pointer, ...rest]: Path,
  values: readonly Value[],
  hasBase: boolean,
): Splitter | undefined {
  if (pointer !== undefined) {
    const isUserData = String(pointer).startsWith('/userData/');
    return isUserData ? splitterFor([...stepsOf(String(pointer)), ...rest], values, hasBase) : undefined;
  }
  if (!values.every((value) => isObject(value ?? {}))) return undefined;
  if (id === undefined) return OVERRIDES;
  // To remove a node or a whole entry on one side, and change a field of it on the other, is a conflict.
  const keys = [...new Set(values.flatMap((value) => Object.keys(value ?? {})))];
  const isEntangled = keys.includes('removed') || areEntangled(keys);
  return hasBase && isEntangled ? undefined : OVERRIDE;
}

/** One field that differs. Its path may lead on into a matrix or a string. */
export interface Difference {
  path: Path;
  before: Value;
  after: Value;
}

export function differences(before: Value, after: Value, sameText?: SameText, path: Path = []): Difference[] {
  if (sameValue(before, after, sameText, path.filter((step) => typeof step === 'string').join('.'))) return [];
  const splitter = splitterFor(path, [before, after]);
  if (!splitter) return [{ path, before, after }];
  const [olds, news] = [splitter.split(before), splitter.split(after)];
  return [...new Set([...olds.keys(), ...news.keys()])].flatMap((step) => {
    const [old, value] = [olds.get(step), news.get(step)];
    return splitter.same?.(old, value, step) ? [] : differences(old, value, sameText, [...path, step]);
  });
}

/** `value`, with the field at `field` as it is in `other`. */
export function withFieldOf(value: Value, other: Value, field: Path, depth = 0): Value {
  const splitter = depth < field.length ? splitterFor(field.slice(0, depth), [value, other]) : undefined;
  if (!splitter) return other;
  const [step, others] = [field[depth]!, splitter.split(other)];
  const parts = [...splitter.split(value)];
  let at = parts.findIndex(([name]) => name === step);
  if (at < 0) {
    const earlier = new Set([...others.keys()].slice(0, [...others.keys()].indexOf(step)));
    at = parts.findLastIndex(([name]) => earlier.has(name)) + 1;
    parts.splice(at, 0, [step, undefined]);
  }
  parts[at] = [step, withFieldOf(parts[at]![1], others.get(step), field, depth + 1)];
  return splitter.join(new Map(parts), [value, other]);
}
