import { asString } from '../document/json';
import { UserError } from '../errors';
import { claimEntry, type Component, type Entries } from './component';
import type { Field, FieldValue } from './fields';
import { decodeFlatValue, encodeFlatValue, splitFlat, withFlatValue } from './flat-string';
import { scriptFields } from './script-fields';

const inlineSource = (entries: Entries): string => asString(entries('scriptSource'));

/** Only Python is ours: a game may keep `door.lua` under the same key. */
function scriptPath(entries: Entries): string | undefined {
  const path = asString(entries('script'));
  return /\.py$/i.test(path) ? path : undefined;
}

const linkedFile = (entries: Entries): string | undefined => (inlineSource(entries) ? undefined : scriptPath(entries));
const isOn = (entries: Entries): boolean => Boolean(inlineSource(entries) || scriptPath(entries));

/** The stored text of each field. Of a repeated name the first counts. */
function storedFields(entries: Entries): Map<string, string> {
  return new Map(splitFlat(asString(entries('scriptFields'))).reverse());
}

function decode(field: Field, text: string | undefined): FieldValue | undefined {
  if (text === undefined) return undefined;
  return field.type === 'toggle' && /^([Tt]rue|[Ff]alse)$/.test(text) ? /^t/i.test(text) : decodeFlatValue(field, text);
}

const component: Component = {
  key: 'script',
  label: 'Script',
  icon: 'code',
  fileExtensions: ['py'],
  isOn,
  linkedFile,
  variant: (entries) => linkedFile(entries) ?? inlineSource(entries),
  summary: (entries) => linkedFile(entries) ?? 'Inline Python',
  faults: () => [],

  fieldsOf(entries, linkedText = '') {
    const path = linkedFile(entries);
    return path ? scriptFields(linkedText, /([^\\/]*)\.py$/i.exec(path)?.[1]) : scriptFields(inlineSource(entries));
  },

  valuesOf(entries, fields) {
    const stored = storedFields(entries);
    return Object.fromEntries(
      Object.entries(fields).map(([name, field]) => [name, decode(field, stored.get(name)) ?? field.default]),
    );
  },

  add(entries, file) {
    if (isOn(entries)) throw new UserError('This node has a script already. Remove that one first.');
    if (!file || !/\.py$/i.test(file)) throw new UserError('A script is a .py file.');
    claimEntry(entries, 'script');
    return { script: file };
  },

  remove(entries) {
    const hasFields = isOn(entries) && typeof entries('scriptFields') === 'string';
    const ours = [
      inlineSource(entries) && 'scriptSource',
      scriptPath(entries) && 'script',
      hasFields && 'scriptFields',
    ];
    return Object.fromEntries(ours.flatMap((key) => (key ? [[key, undefined]] : [])));
  },

  setField(entries, name, value) {
    if (!isOn(entries)) throw new UserError('This node has no script.');
    const text = encodeFlatValue(value);
    if (/[;=]/.test(name + text))
      throw new UserError(`${name} cannot hold ";" or "=", because those separate a script's stored fields.`);
    const flat = entries('scriptFields');
    if (typeof flat !== 'string') claimEntry(entries, 'scriptFields');
    return { scriptFields: withFlatValue(asString(flat), name, text) };
  },
};

/** A Python class, inline or in a file, with the values of its fields. */
export const script = { ...component, linkedFile, inlineSource, storedFields };
