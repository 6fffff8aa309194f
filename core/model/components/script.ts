import { asString } from '../../document/json';
import { UserError } from '../../errors';
import { claimEntry, type Component, type Entries } from './component';
import { pythonFields } from './python-fields';
import { scriptFields } from './script-fields';

const inlineSource = (entries: Entries): string => asString(entries('scriptSource'));

/** Only Python is ours: a game may keep `door.lua` under the same key. */
function scriptPath(entries: Entries): string | undefined {
  const path = asString(entries('script'));
  return /\.py$/i.test(path) ? path : undefined;
}

const linkedFile = (entries: Entries): string | undefined => (inlineSource(entries) ? undefined : scriptPath(entries));
const isOn = (entries: Entries): boolean => Boolean(inlineSource(entries) || scriptPath(entries));

const stored = pythonFields('scriptFields');

const component: Component = {
  key: 'script',
  otherEntries: {
    script: 'The path of a Python file, from the folder of this document.',
    scriptSource: 'Inline Python. It wins over script.',
    scriptFields: "Values for the script's fields, such as speed=1.5;clockwise=1.",
  },
  isUncheckedInPlay: true,
  // Any script may add a body.
  needs: () => ['play', 'python', 'physics'],
  label: 'Script',
  icon: 'code',
  fileExtensions: ['py'],
  isOn,
  linkedFile,
  variant: (entries) => linkedFile(entries) ?? inlineSource(entries),
  summary: (entries) => linkedFile(entries) ?? 'Inline Python',
  problems: (entries, linkedText) =>
    entries('scriptFields') ? stored.problemsOf(entries, component.fieldsOf(entries, linkedText), 'script') : [],

  fieldsOf(entries, linkedText = '') {
    const path = linkedFile(entries);
    return path ? scriptFields(linkedText, /([^\\/]*)\.py$/i.exec(path)?.[1]) : scriptFields(inlineSource(entries));
  },

  valuesOf: stored.valuesOf,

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
    return stored.withValue(entries, name, value);
  },
};

/** A Python class, inline or in a file, with the values of its fields. */
export const script = { ...component, linkedFile, inlineSource, storedFields: stored.stored };

/** The userData entries that hold Python source. */
export const SOURCE_KEYS = ['scriptSource', 'generatorSource'] as const;
