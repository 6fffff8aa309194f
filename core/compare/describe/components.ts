// Changes in userData, in the words of the components' own declarations.
import { asString, formatPath, type Path } from '../../document/json';
import { UserError } from '../../errors';
import { entriesOf, type Component, type Entries } from '../../model/components/component';
import type { Fields, Values } from '../../model/components/fields';
import { COMPONENTS } from '../../model/components/registry';
import type { Format, Node } from '../../model/nodes/format';
import { RENDER_FIELDS, renderValues } from '../../model/render';
import type { Wording } from '../records/change';
import { differences, isFlat, withFieldOf, type Difference } from '../records/parts';
import { sameValue, type Value } from '../records/same';
import { changeOf, fieldChange, fromTo, lowered, together, UNSET, valueChange } from '../records/words';
import type { Describer, Pair } from './pair';

/** The userData keys that a component keeps its settings in. */
export const keysOwnedBy = (component: Component, entries: Entries): string[] =>
  component.isOn(entries) ? Object.keys(component.remove(entries)) : [];

export function componentsOn(format: Format, node: Node): Component[] {
  const entries = entriesOf(format, node);
  return node.value.userData ? COMPONENTS.all.filter((component) => component.isOn(entries)) : [];
}

export function ownerOf({ matching, old, record }: Pair, [holder, key]: Path): Component | undefined {
  if (holder !== 'userData' || !matching.after.isNode(record)) return undefined;
  const sides = [entriesOf(matching.before, old), entriesOf(matching.after, record)];
  return COMPONENTS.all.find((component) =>
    sides.some((entries) => keysOwnedBy(component, entries).includes(String(key))),
  );
}

function fieldsChanged(fields: Fields, before: Values, after: Values): Wording[] {
  return Object.entries(fields).flatMap(([name, field]) => {
    const [from = field.default, to = field.default] = [before[name], after[name]];
    return changeOf(field, from, to);
  });
}

/** Describes an added or removed component. An added one lists the settings that differ from the defaults. */
export function describePresence({ matching, old, record }: Pair, component: Component): Wording | undefined {
  const [was, is] = [entriesOf(matching.before, old), entriesOf(matching.after, record)];
  if (component.isOn(was) === component.isOn(is)) return undefined;
  const section = component.label;
  if (component.isOn(was)) return { section, text: 'removed' };
  const fields = component.fieldsOf(is);
  const values = component.valuesOf(is, fields);
  const settings = Object.entries(fields).flatMap(([name, field]) => {
    const value = values[name] ?? field.default;
    return value === field.default ? [] : [`${lowered(field.label)} ${fieldChange(field, field.default, value).to}`];
  });
  const details = [component.linkedFile?.(is) ?? [], settings].flat();
  return {
    section,
    text: details.length ? `added (${details.slice(0, 6).join(', ')}${details.length > 6 ? ', …' : ''})` : 'added',
  };
}

/** Describes a changed preset, such as a tree's species, and returns the stored fields that it sets. */
export function describePreset(
  { matching, old, record }: Pair,
  component: Component,
  own: Difference[],
): [Wording, Difference[]] | undefined {
  const [was, is] = [entriesOf(matching.before, old), entriesOf(matching.after, record)];
  if (own.length < 2 || !component.isOn(was) || !component.isOn(is)) return undefined;
  const fields = component.fieldsOf(is);
  const [before, after] = [component.valuesOf(was, fields), component.valuesOf(is, fields)];
  for (const [name, field] of Object.entries(fields)) {
    const [from = field.default, to = field.default] = [before[name], after[name]];
    if (field.type !== 'choice' || from === to || own.some(({ path }) => path.at(-1) === name)) continue;
    try {
      const written = Object.entries(component.setField(was, name, to)).flatMap(([key, value]) =>
        differences(was(key), value, undefined, ['userData', key]),
      );
      const set = own.filter((one) =>
        written.some(({ path, after }) => sameValue([...path], [...one.path]) && sameValue(after, one.after)),
      );
      if (set.length > 1) return [{ section: component.label, ...fieldChange(field, from, to) }, set];
    } catch (error) {
      // Custom cannot be chosen.
      if (!(error instanceof UserError)) throw error;
    }
  }
  return undefined;
}

/** Describes raw values. A flat string's values are always text, so they are shown without quotes. */
function asStored(pair: Pair, { path, before, after }: Difference, label: string): Wording {
  const isPiece = path.length === 3 && isFlat(pair.matching.after.entryOf(pair.record, String(path[1])));
  const bare = (value: Value): string => (value === undefined ? UNSET : asString(value) || '""');
  return isPiece ? fromTo(label, bare(before), bare(after)) : valueChange(label, before, after);
}

export const describeEntry: Describer = (pair, difference) => {
  const { matching, old, record } = pair;
  const { path } = difference;
  const [holder, key, piece] = path.map(String);
  if (holder !== 'userData' || key === undefined || !matching.after.isNode(record)) return undefined;
  if (key === 'render' && record === matching.after.root && matching.after.kind === 'scene') {
    const fields = Object.entries(RENDER_FIELDS).filter(([name]) => name === (piece ?? name));
    const wording = together(
      fieldsChanged(Object.fromEntries(fields), renderValues(matching.before), renderValues(matching.after)),
    );
    if (wording) return { section: 'Rendering', ...wording };
  }
  const component = ownerOf(pair, path);
  if (!component) return asStored(pair, difference, formatPath(path));

  // Revert this one difference, and report the fields whose values that changes.
  const entries = entriesOf(matching.after, record);
  const reverted = withFieldOf(entries(key), matching.before.entryOf(old, key), path, 2);
  const otherwise: Entries = (name) => (name === key ? reverted : entries(name));
  const all = component.fieldsOf(entries);
  // A stored field reports only itself, even if a preset's value changes with it.
  const fields = piece && Object.hasOwn(all, piece) ? { [piece]: all[piece]! } : all;
  const changed = component.isOn(otherwise)
    ? fieldsChanged(fields, component.valuesOf(otherwise, all), component.valuesOf(entries, all))
    : [];
  const label = piece && Object.hasOwn(fields, piece) ? lowered(fields[piece]!.label) : (piece ?? key);
  return { section: component.label, ...(together(changed) ?? asStored(pair, difference, label)) };
};
