import { addTo } from '../../../core/collections';
import type { Field, FieldValue, Values } from '../../../core/model/components/fields';
import { shortestText } from '../../../core/model/components/number-text';
import type { Intent } from '../../../core/model/intents';
import type { Mirror } from '../../../viewer/mirror';
import type { Editor } from '../editor';

/** One field across the selection. */
export interface Setting {
  field: Field;
  /** Undefined where the selected nodes' values differ. */
  value: FieldValue | undefined;
  show(value: FieldValue): string;
  /** @param next Maps each target's value, as it was when the setting was made, to its new value. */
  intents(next: (current: FieldValue) => FieldValue): Intent[];
  /** Called in place of an edit, for a value that is not in the document. */
  keep?(value: FieldValue): void | Promise<unknown>;
}

export interface ControlProps {
  setting: Setting;
  /** The accessible name, where the field's label would not be unique. */
  name?: string;
}

const plainly = (value: FieldValue): string => (typeof value === 'number' ? shortestText(value) : String(value));

export function settingOf<T>(
  field: Field,
  targets: readonly T[],
  read: (target: T) => FieldValue,
  write: (targets: T[], value: FieldValue) => Intent[],
  show = plainly,
): Setting {
  const values = targets.map(read);
  const [first = field.default] = values;
  const firstText = show(first);
  return {
    field,
    show,
    value: values.every((value) => value === first || show(value) === firstText) ? first : undefined,
    intents(next) {
      const byValue = new Map<FieldValue, T[]>();
      for (const [i, target] of targets.entries()) addTo(byValue, next(values[i]!), target);
      return [...byValue].flatMap(([value, alike]) => write(alike, value));
    },
  };
}

/** A field of one target. */
export function singleSetting(field: Field, value: FieldValue, write: (to: FieldValue) => Intent | Intent[]): Setting {
  return { field, value, show: plainly, intents: (next) => [write(next(value))].flat() };
}

/** A value that is not in the document, such as a tool's option. */
export function looseSetting(field: Field, value: FieldValue, keep: (value: FieldValue) => void): Setting {
  return { field, value, keep, show: plainly, intents: () => [] };
}

export function commit(mirror: Mirror, setting: Setting, next: (current: FieldValue) => FieldValue): Promise<unknown> {
  return setting.keep ? Promise.resolve(setting.keep(next(setting.value!))) : mirror.editAll(setting.intents(next));
}

/** As `settingOf`, for a component's field, in the unit and under the label of its `shownAs`. */
export function settingAsShown<T extends { values: Values }>(
  field: Field,
  name: string,
  targets: readonly T[],
  write: (targets: T[], value: FieldValue) => Intent[],
): Setting {
  const { factor, ...look } = field.shownAs?.(targets.at(-1)!.values) ?? {};
  if (!factor) return settingOf({ ...field, ...look }, targets, ({ values }) => values[name]!, write);
  // threepp stores six decimals, so 45° comes back as 44.99999.
  const shown = (stored: FieldValue): number => Number((Number(stored) * factor).toFixed(3));
  const stored = (value: FieldValue): number => {
    const rounded = Number((Number(value) / factor).toFixed(6));
    return Math.min(Math.max(rounded, field.min ?? -Infinity), field.max ?? Infinity);
  };
  const [min, max] = [field.min, field.max].map((bound) => (bound === undefined ? bound : shown(bound)));
  return settingOf(
    { ...field, ...look, min, max, default: shown(field.default) },
    targets,
    ({ values }) => shown(values[name]!),
    (alike, value) => write(alike, stored(value)),
  );
}

export const textOf = (setting: Setting): string => (setting.value === undefined ? '' : setting.show(setting.value));

/** Gives every selected node the value, as one undo step. */
export const store = ({ mirror }: Editor, setting: Setting, value: FieldValue) => commit(mirror, setting, () => value);
