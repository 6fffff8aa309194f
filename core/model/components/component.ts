import { asString, type Json } from '../../document/json';
import { UserError } from '../../errors';
import type { Format, Node } from '../nodes/format';
import type { Derivation } from './derivation';
import type { Fields, FieldValue, Values, ValuesOf } from './fields';
import { accepts, describeField, fieldIn, isNodeField, requireAccepted } from './fields';
import { decodeFlatValue, encodeFlatValue, splitFlat, withFlatValue } from './flat-string';
import { isOneTypoApart } from './python-text';
import type { Traits } from './traits';

/** Reads one node's userData, wherever its format keeps that. */
export type Entries = (key: string) => Json | undefined;
/** New values for entries. `undefined` removes one. */
export type EntryChanges = Record<string, Json | undefined>;

/** A feature that a node can carry. */
export interface Component extends Traits {
  /** The userData entry, and the prefix in `scenewright set`. */
  key: string;
  label: string;
  /** A codicon, or an icon that the page draws itself. */
  icon: string;
  /** Set if the fields are the same on every node. */
  fields?: Fields;
  /** A sentence on each entry that holds neither its flat string nor a node's name, for the text editor. */
  otherEntries?: Readonly<Record<string, string>>;
  /** Set where adding the component means choosing a file. */
  fileExtensions?: readonly string[];
  /** The children that it generated, which are deleted when the component is removed. */
  madeBy?: (format: Format, node: Node) => Node[];
  /** How meshes are built from its settings. */
  derive?: Derivation;
  isOn: (entries: Entries) => boolean;
  /** The file whose text `fieldsOf` needs, if there is one. */
  linkedFile?: (entries: Entries) => string | undefined;
  /** Says what happens while that file is missing. By default, that Play cannot run it. */
  withoutFile?: string;
  /** A key that is equal for nodes with the same fields. Absent if the fields never vary. */
  variant?: (entries: Entries) => string;
  /** A line that says what the settings belong to. */
  summary?(entries: Entries): string;
  fieldsOf(entries: Entries, linkedText?: string): Fields;
  valuesOf(entries: Entries, fields: Fields): Values;
  /** Warnings about stored values that are invalid. */
  problems(entries: Entries, linkedText?: string): string[];
  add(entries: Entries, file?: string): EntryChanges;
  remove(entries: Entries): EntryChanges;
  setField(entries: Entries, name: string, value: FieldValue): EntryChanges;
}

export function entriesOf(format: Format, node: Node): Entries {
  return (key) => format.entryOf(node, key);
}

/** Refuses to write over an entry that another program put under one of our names. */
export function claimEntry(entries: Entries, key: string): void {
  if (entries(key) === undefined || entries(key) === '') return;
  throw new UserError(
    `userData.${key} already holds something else, so it was left as it is. Rename or remove it with Open as Text.`,
  );
}

/** Declares a component that is stored as one flat string, and an entry for each node field. */
export function defineComponent<F extends Fields>(
  spec: { key: string; label: string; icon: string; fields: F } & Traits,
) {
  const { key, label } = spec;
  const all = Object.entries(spec.fields);
  const fields = Object.fromEntries(all.filter(([, field]) => !isNodeField(field)));
  const nodeEntries = new Map(all.flatMap(([name, field]) => (isNodeField(field) ? [[name, field.pick.entry]] : [])));
  const stored = (entries: Entries): string => {
    const entry = entries(key);
    return typeof entry === 'string' ? entry : '';
  };
  const knownPieces = (entries: Entries) =>
    splitFlat(stored(entries)).flatMap(([name, text]) =>
      Object.hasOwn(fields, name)
        ? [{ name, text, field: fields[name]!, value: decodeFlatValue(fields[name]!, text) }]
        : [],
    );
  const isOn = (entries: Entries): boolean => knownPieces(entries).length > 0;

  function read(entries: Entries): ValuesOf<F> {
    const values = Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.default]));
    for (const { name, value } of knownPieces(entries)) if (value !== undefined) values[name] = value;
    for (const [name, entry] of nodeEntries) values[name] = asString(entries(entry));
    return values as ValuesOf<F>;
  }

  /** Reports only likely typos, since any other unknown key may be another program's setting. */
  function misspellings(entries: Entries): string[] {
    const names = isOn(entries) ? splitFlat(stored(entries)).map(([name]) => name) : [];
    return names.flatMap((name) => {
      if (Object.hasOwn(fields, name)) return [];
      const isMeant = (field: string) =>
        !names.includes(field) && isOneTypoApart(field.toLowerCase(), name.toLowerCase());
      const meant = Object.keys(fields).find(isMeant);
      return meant ? [`${key}.${name} is not a setting, so it has no effect. Did you mean ${key}.${meant}?`] : [];
    });
  }

  function withDefaults(entries: Entries): string {
    if (isOn(entries)) return stored(entries);
    claimEntry(entries, key);
    return Object.entries(fields).reduce(
      (flat, [name, field]) => withFlatValue(flat, name, encodeFlatValue(field.default, field)),
      '',
    );
  }

  const component: Component = {
    ...spec,
    isOn,
    fieldsOf: () => spec.fields,
    valuesOf: read,
    add: (entries) => ({ [key]: withDefaults(entries) }),
    remove(entries) {
      const ours = [key, ...nodeEntries.values()].filter((entry) => typeof entries(entry) === 'string');
      return isOn(entries) ? Object.fromEntries(ours.map((entry) => [entry, undefined])) : {};
    },
    problems: (entries) =>
      knownPieces(entries)
        .filter(({ field, value }) => value === undefined || !accepts(field, value))
        .map(
          ({ name, text, field }) =>
            `${key}.${name} is "${text}". Make it ${field.type === 'toggle' ? '1 or 0' : describeField(field)}.`,
        )
        .concat(misspellings(entries)),
    setField(entries, name, value) {
      requireAccepted(fieldIn(spec.fields, name, label), value);
      const entry = nodeEntries.get(name);
      if (entry) {
        if (typeof entries(entry) !== 'string') claimEntry(entries, entry);
        return { [key]: withDefaults(entries), [entry]: value || undefined };
      }
      const isGarbled = knownPieces(entries).some((piece) => piece.name === name && piece.value === undefined);
      if (isOn(entries) && read(entries)[name] === value && !isGarbled) return {};
      return { [key]: withFlatValue(withDefaults(entries), name, encodeFlatValue(value, fields[name])) };
    },
  };
  return { ...component, read, fields: spec.fields };
}
