import { asString } from '../../../core/document/json';
import { claimEntry, entriesOf, type Component, type Entries } from '../../../core/model/components/component';
import { defineContent } from '../../../core/model/components/content';
import type { Derivation } from '../../../core/model/components/derivation';
import { choice, integer, number, requireAccepted, text, type ValuesOf } from '../../../core/model/components/fields';
import type { ComponentContext } from '../../../core/model/components/traits';
import { isTooLong, MAX_CHARACTERS, missingFromFont, textSurface } from './text-geometry';

const MAX_NAMED = 8;

const params = defineContent({
  key: 'textParams',
  needs: () => [],
  label: 'Text',
  icon: 'text-size',
  fields: {
    size: number({
      label: 'Size',
      default: 0.5,
      min: 0.001,
      max: 1e4,
      step: 0.05,
      unit: 'm',
      hint: "A capital's height",
    }),
    depth: number({ label: 'Depth', default: 0.1, min: 0, max: 1e4, step: 0.01, unit: 'm', hint: '0 is flat' }),
    curveSegments: integer({ label: 'Smoothness', default: 4, min: 1, max: 12, hint: 'Steps in each curve' }),
    align: choice({ label: 'Align', default: 'center', options: { left: 'Left', center: 'Center', right: 'Right' } }),
  },
});

const fields = {
  text: text({ label: 'Text', default: 'Text', hasLines: true, hint: 'Shift+Enter starts a new line' }),
  ...params.fields,
};

export type TextSettings = ValuesOf<typeof fields>;

/** Many programs keep a `text` of their own in userData, and their meshes are not ours to replace. */
const isOn = (entries: Entries): boolean => typeof entries('text') === 'string' && params.isOn(entries);
const read = (entries: Entries): TextSettings => ({ text: asString(entries('text')), ...params.usable(entries) });

const add: Component['add'] = (entries) => {
  if (isOn(entries)) return {};
  claimEntry(entries, 'text');
  return { text: fields.text.default, ...params.add(entries) };
};

function diagnostics({ format, node, entries }: ComponentContext): string[] {
  if (format.kind !== 'scene' || format.typeOf(node).role !== 'mesh')
    return ['Only a mesh of a three.js scene can show text. Use Add, then Text.'];
  const { text } = read(entries);
  const missing = missingFromFont(text).map((character) => JSON.stringify(character));
  const named = missing.slice(0, MAX_NAMED).join(', ') + (missing.length > MAX_NAMED ? ' and more' : '');
  return [
    !text.trim() && 'The text is empty, so nothing is drawn. Type some.',
    named && `The font lacks ${named}, and draws a box for each. It has Latin, Greek and Cyrillic letters.`,
    isTooLong(text) && `Only the first ${MAX_CHARACTERS} characters are drawn. Split the text over several nodes.`,
  ].filter((diagnostic) => typeof diagnostic === 'string' && diagnostic !== '') as string[];
}

const derive: Derivation<TextSettings> = {
  inputsOf: (format, node) => read(entriesOf(format, node)),
  build: (settings, isCoarse) => ({ surface: textSurface(settings, isCoarse) }),
};

/** Text that is baked into its node's own geometry. */
export const textComponent: Component = {
  ...params,
  key: 'text',
  otherEntries: { text: 'The text that this mesh spells.' },
  isUncheckedInPlay: true,
  fields,
  fieldsOf: () => fields,
  isOn,
  valuesOf: (entries) => ({ ...params.read(entries), text: read(entries).text }),
  add,
  remove: (entries) => (isOn(entries) ? { text: undefined, textParams: undefined } : {}),
  setField(entries, name, value) {
    if (name !== 'text') return { ...add(entries), ...params.setField(entries, name, value) };
    requireAccepted(fields.text, value);
    return { ...add(entries), text: value };
  },
  diagnostics,
  derive,
};
