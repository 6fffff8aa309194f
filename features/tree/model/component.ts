import { UserError } from '../../../core/errors';
import { entriesOf, type Component, type Entries } from '../../../core/model/components/component';
import { defineContent } from '../../../core/model/components/content';
import type { Derivation } from '../../../core/model/components/derivation';
import { choice, requireAccepted, type Fields } from '../../../core/model/components/fields';
import { encodeFlatValue, withFlatValue } from '../../../core/model/components/flat-string';
import { growTree } from './grow';
import { settingsOf, SPECIES, TREE_FIELDS, type Species, type TreeSettings } from './settings';

const stored = defineContent({
  key: 'tree',
  needs: () => [],
  isUncheckedInPlay: true,
  label: 'Tree',
  icon: 'tree',
  fields: TREE_FIELDS,
});
const NAMES = Object.keys(SPECIES) as Species[];

/** The species is not stored. It is the preset whose parameters the tree has. */
const species = choice({
  label: 'Species',
  default: 'custom',
  options: { ...Object.fromEntries(NAMES.map((name) => [name.toLowerCase(), name])), custom: 'Custom' },
  keptOptions: ['custom'],
  hint: 'Sets everything but the seed',
});
const fields: Fields = { species, ...TREE_FIELDS };

function speciesOf(values: TreeSettings): string {
  const fits = (name: Species): boolean =>
    Object.entries(settingsOf(name)).every(([key, value]) => values[key as keyof TreeSettings] === value);
  return NAMES.find(fits)?.toLowerCase() ?? 'custom';
}

function withSpecies(entries: Entries, name: Species): string {
  const flat = stored.add(entries).tree as string;
  return Object.entries(settingsOf(name)).reduce(
    (sofar, [key, value]) => withFlatValue(sofar, key, encodeFlatValue(value, fields[key])),
    flat,
  );
}

const setField: Component['setField'] = (entries, name, value) => {
  // threepp writes the seed signed.
  if (name === 'seed') requireAccepted(TREE_FIELDS.seed, value);
  if (name !== 'species') return stored.setField(entries, name, name === 'seed' ? Number(value) | 0 : value);
  const chosen = NAMES.find((each) => each.toLowerCase() === value);
  if (!chosen) throw new UserError(`Species must be one of ${NAMES.join(', ').toLowerCase()}.`);
  return { tree: withSpecies(entries, chosen) };
};

const derive: Derivation<TreeSettings> = {
  tag: 'treeDerived',
  inputsOf: (format, node) => stored.usable(entriesOf(format, node)),
  build: (settings, isCoarse) => ({ parts: growTree(settings, isCoarse) }),
};

export const randomSeed = (): number => 1 + Math.floor(Math.random() * 999_999);

export const tree = {
  ...stored,
  fields,
  fieldsOf: () => fields,
  valuesOf: (entries: Entries) => ({ species: speciesOf(stored.read(entries)), ...stored.read(entries) }),
  setField,
  derive,
};
