// A prefab instance's overrides, where its source is not at hand to say what they replace.
import { asString, valueAt } from '../../document/json';
import { findComponent } from '../../model/components/registry';
import { pointerOf, stepsOf } from '../../model/nodes/instances';
import { isOverrideKey, overridesOf } from '../../model/world-format/overrides';
import type { Value } from '../records/same';
import { fromTo, lowered, spelled } from '../records/words';
import type { Describer } from './pair';

const SECTIONS: Record<string, string> = { material: 'Material', geometry: 'Geometry' };

export const describeOverride: Describer = ({ old, record }, difference) => {
  let { path, before, after } = difference;
  let owners = [record.value, old.value];
  if (path[0] === 'userData' && isOverrideKey(String(path[1]))) {
    // A world's entry is told as the same field of a scene.
    const [id = '', ...steps] = stepsOf(String(path[1]));
    path = ['threeppAsset', 'overrides', id, ...(steps.length ? [pointerOf(steps), ...path.slice(2)] : [])];
    owners = owners.map((value) => ({ threeppAsset: { overrides: overridesOf(value) } }));
    if (difference.path.length === 2) [after, before] = owners.map((value) => valueAt(value, path));
  }
  if (path[0] !== 'threeppAsset' || path[1] !== 'overrides' || path.length < 3) return undefined;
  const names = owners.map((value) => asString(valueAt(value, [...path.slice(0, 3), 'name'])));
  const part = (names.find(Boolean) ?? String(path[2])).replace(/.*\//s, '');
  if (path.length === 3) return { section: part, text: valueAt(after, ['removed']) ? 'removed' : 'overrides changed' };
  if (path[3] === 'removed') return { section: part, text: after ? 'removed' : 'restored' };

  const [first = '', ...steps] = [...stepsOf(String(path[3])), ...path.slice(4).map(String)];
  const component = first === 'userData' ? findComponent(steps[0] ?? '') : undefined;
  const section = component?.label ?? (steps.length ? SECTIONS[first] : undefined);
  const field = (component ? steps.slice(1) : section || first === 'matrix' ? steps : [first, ...steps]).join('.');
  const label = component?.fields?.[field] ? lowered(component.fields[field].label) : field || (component ? '' : first);
  const shown = (value: Value): string => {
    if (value === undefined || value === null) return value === null ? 'none' : "the prefab's";
    if (typeof value === 'number' && /color|emissive$/i.test(field)) return `#${value.toString(16).padStart(6, '0')}`;
    if (field === 'rotation' && Array.isArray(value))
      return `${spelled(value.map((angle) => Math.round((Number(angle) * 18000) / Math.PI) / 100))}°`;
    return component && field && typeof value === 'string' ? value : spelled(value);
  };
  return { section: section ? `${part} › ${section}` : part, ...fromTo(label, shown(before), shown(after)) };
};
