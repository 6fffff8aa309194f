// Mistakes in the features' declarations that types cannot catch, and that would otherwise show as nothing happening.
import type { Component } from '../../core/model/components/component';
import { accepts, describeField } from '../../core/model/components/fields';
import type { SystemDefinition } from '../../core/runtime/context/system';
import { ON_SELECTION, SHORTCUT } from '../../kit/contributes/declare';

type System = Pick<SystemDefinition, 'name' | 'provides' | 'after'>;

/** As in package.json. */
export interface Keybinding {
  command: string;
  key: string;
  mac?: string;
  when: string;
}

function pairsOf<T>(items: readonly T[]): [T, T][] {
  return items.flatMap((item, i) => items.slice(0, i).map((earlier): [T, T] => [earlier, item]));
}

export function componentErrors(components: readonly Pick<Component, 'key' | 'label' | 'fields'>[]): string[] {
  const repeated = pairsOf(components)
    .filter(([a, b]) => a.key === b.key)
    .map(([a, b]) => `The components ${a.label} and ${b.label} both have the key "${a.key}". Rename one.`);
  const badDefaults = components.flatMap(({ key, fields = {} }) =>
    Object.entries(fields)
      .filter(([, field]) => !accepts(field, field.default))
      .map(([name, field]) => `The default of ${key}.${name} is ${field.default}. Make it ${describeField(field)}.`),
  );
  return [...repeated, ...badDefaults];
}

export function systemErrors(systems: readonly System[]): string[] {
  return pairsOf(systems)
    .filter(([a, b]) => a.name === b.name)
    .map(([{ name }]) => `Two systems are named "${name}". Rename one.`);
}

/** An unknown name is no error, since that system's feature may have been deleted. */
export function systemWarnings(systems: readonly System[]): string[] {
  const known = [...new Set(systems.flatMap(({ name, provides = [] }) => [name, ...provides]))].sort();
  return systems.flatMap(({ name, after = [] }) =>
    after
      .filter((other) => other !== '*' && !known.includes(other))
      .map((other) => `The system "${name}" runs after "${other}", which is none of: ${known.join(', ')}.`),
  );
}

const chordOf = (key: string): string => key.toLowerCase().split('+').sort().join('+');

/** Two commands may share a key only if each has a `when` of its own. VS Code would run just one of them. */
export function keyErrors(keybindings: readonly Keybinding[]): string[] {
  return pairsOf(keybindings).flatMap(([a, b]) => {
    const overlaps = a.when === b.when || [a, b].some(({ when }) => when === SHORTCUT || when === ON_SELECTION);
    const sides: [string, string][] = [
      [a.key, b.key],
      [a.mac ?? a.key, b.mac ?? b.key],
    ];
    const shared = sides.find(([one, other]) => chordOf(one) === chordOf(other));
    return overlaps && shared ? [`${a.command} and ${b.command} both have the key ${shared[0]}. Change one.`] : [];
  });
}
