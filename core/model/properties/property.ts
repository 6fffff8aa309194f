// A property is a field that lives in a scene's own JSON: in a node, or in a material, geometry or texture.
import {
  asNumber,
  asNumbers,
  asObject,
  asString,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { choice, color, integer, number, text, toggle, type Field, type FieldValue } from '../components/fields';
import type { Node } from '../nodes/format';
import { toDegrees, toRadians } from '../nodes/transform';
import { isLegacyFile } from '../scene-format/entries';
import type { SceneFormat } from '../scene-format/scene-format';
import type { Table } from '../scene-format/shared-tables';

/** The JSON object that some properties describe. */
export interface Subject {
  format: SceneFormat;
  record: JsonRecord;
  /** From the record to the object. Only a legacy material list nests its materials. */
  base: Path;
  value: JsonObject;
  /** What `value` means in today's terms, where it comes from an old file. */
  modern?: JsonObject;
  properties: Properties;
}

/** `undefined` removes the key. */
export type Assignment = readonly [path: Path, value: Json | undefined];

/** What a texture slot holds. */
export type ImageUse = 'color' | 'data' | 'panorama';

export interface Property extends Field {
  /** Properties with the same row are its axes, in order. */
  row?: string;
  /** Set for a texture slot, whose value is the texture's uuid. */
  image?: ImageUse;
  /** The options that mean choosing an image, each with the slot that takes it. */
  asksFor?: Readonly<Record<string, string>>;
  /** The subject's keys that it is stored in. */
  keys: readonly string[];
  when?: (subject: Subject) => boolean;
  read: (subject: Subject) => FieldValue;
  write: (value: FieldValue, subject: Subject) => Assignment[];
}

export type Properties = Readonly<Record<string, Property>>;

/** One section of the inspector. */
export interface PropertyGroup {
  key: string;
  label: string;
  startsFolded?: boolean;
  /** The table of entries, if nodes share their subjects. A node names its entry under this group's `key`. */
  table?: Table;
  /** Nothing if the node has no such thing. @param slot Which of a list of materials. */
  subjectOf(format: SceneFormat, node: Node, slot: number): Subject | undefined;
  /** The names of a node's subjects, where it can have several. */
  slotsOf?(format: SceneFormat, node: Node): string[];
  /** Read-only rows, such as a vertex count. */
  readings?(subject: Subject, node: Node): Record<string, string | number>;
}

type Spec<T extends FieldValue> = Omit<Field<T>, 'type' | 'shown'> & Partial<Omit<Property, keyof Field>>;
type Extras = Partial<Omit<Spec<number>, 'label' | 'default'>>;

interface Codec {
  /** `undefined` leaves the default in force. */
  decode(stored: Json | undefined): FieldValue | undefined;
  encode(value: FieldValue): Json | undefined;
}

/** @param place Keys joined by dots. */
function stored(place: string, field: Field, codec: Codec): Property {
  const path = place.split('.');
  return {
    keys: path.slice(0, 1),
    read: ({ value, modern = value }) => codec.decode(valueAt(modern, path)) ?? field.default,
    write: (value) => [[path, codec.encode(value)]],
    ...field,
  };
}

const asItIs = (type: string): Codec => ({
  decode: (json) => (typeof json === type ? (json as FieldValue) : undefined),
  encode: (value) => value,
});

export const real = (place: string, label: string, fallback: number, extras: Extras = {}): Property =>
  stored(place, number({ label, default: fallback, ...extras }), asItIs('number'));

export const fraction = (place: string, label: string, fallback: number, extras: Extras = {}): Property =>
  real(place, label, fallback, { min: 0, max: 1, ...extras });

export const length = (place: string, label: string, fallback: number, extras: Extras = {}): Property =>
  real(place, label, fallback, { min: 0, unit: 'm', ...extras });

export const whole = (place: string, label: string, fallback: number, extras: Extras = {}): Property =>
  stored(place, integer({ label, default: fallback, ...extras }), asItIs('number'));

export const flag = (place: string, label: string, fallback: boolean, extras: Extras = {}): Property =>
  stored(place, toggle({ label, default: fallback, ...extras }), {
    // Old files have numbers here.
    decode: (json) => (typeof json === 'boolean' || typeof json === 'number' ? Boolean(json) : undefined),
    encode: (value) => value,
  });

/** Degrees to the user, and radians in the file. */
export const angle = (place: string, label: string, fallback: number, extras: Extras = {}): Property =>
  stored(place, number({ label, default: fallback, unit: '°', step: 5, ...extras }), {
    decode: (json) => (typeof json === 'number' ? Number(toDegrees(json).toFixed(4)) : undefined),
    encode: (value) => toRadians(Number(value)),
  });

export const tint = (place: string, label: string, fallback: string, extras: Extras = {}): Property =>
  stored(place, color({ label, default: fallback, ...extras }), {
    decode: (json) => (typeof json === 'number' ? `#${(json & 0xffffff).toString(16).padStart(6, '0')}` : undefined),
    encode: (value) => Number.parseInt(String(value).slice(1), 16),
  });

/** One of three.js's numbered constants. */
export function constant(
  place: string,
  label: string,
  fallback: number,
  options: Record<number, string>,
  extras: Extras = {},
): Property {
  return stored(place, choice<string>({ label, default: String(fallback), ...extras, options }), {
    decode: (json) => (typeof json === 'number' ? String(json) : undefined),
    encode: Number,
  });
}

export const imageSlot = (place: string, label: string, image: ImageUse, extras: Extras = {}): Property =>
  stored(place, text({ label, default: '', image, ...extras }), {
    decode: asString,
    encode: (uuid) => uuid || undefined,
  });

/** The two items of a list, as `keyX` and `keyY`. */
export function pair(key: string, label: string, fallback: number, extras: Extras = {}): Properties {
  const both = ({ value }: Subject): number[] =>
    asNumbers(value[key], 2) ?? [0, 1].map(() => asNumber(value[key], fallback));
  const axes = ['X', 'Y'].map((axis, i): [string, Property] => [
    key + axis,
    real(key, `${label} ${axis}`, fallback, {
      row: label,
      read: (subject) => both(subject)[i]!,
      write: (value, subject) => [[[key], both(subject).with(i, Number(value))]],
      ...extras,
    }),
  ]);
  return Object.fromEntries(axes);
}

/** A choice that is computed from the subject, and has no key of its own. */
export function mode(spec: Spec<string> & Pick<Property, 'keys' | 'read' | 'write'>): Property {
  return { type: 'choice', ...spec };
}

/** A property that comes without a name is named after its first key. */
export function table(...parts: (Property | Properties)[]): Properties {
  const isOne = (part: Property | Properties): part is Property => typeof part.read === 'function';
  return Object.assign({}, ...parts.map((part) => (isOne(part) ? { [part.keys[0]!]: part } : part))) as Properties;
}

/** Gives each property these settings too. */
export function each(shared: Partial<Property>, ...parts: (Property | Properties)[]): Properties {
  return Object.fromEntries(Object.entries(table(...parts)).map(([name, one]) => [name, { ...one, ...shared }]));
}

/** Gives a property another default in threepp's files. */
export function assuming(inThreepp: number, property: Property): Property {
  const read: Property['read'] = (subject) =>
    subject.format.isFromThreepp && subject.value[property.keys[0]!] === undefined ? inThreepp : property.read(subject);
  return { ...property, read };
}

export function subjectIn(
  format: SceneFormat,
  record: JsonRecord,
  properties: Properties,
  modernise?: (value: JsonObject) => JsonObject,
  base: Path = [],
): Subject {
  const value = asObject(valueAt(record.value, base));
  const modern = modernise && isLegacyFile(format.holder.value) ? modernise(value) : undefined;
  return { format, record, base, value, modern, properties };
}

/** A type's name comes from the file, so it may be `constructor`. */
export function ofType<T>(byType: Readonly<Record<string, T>>, type: Json | undefined): T | undefined {
  return typeof type === 'string' && Object.hasOwn(byType, type) ? byType[type] : undefined;
}
