// The settings of an entity, and of the world itself. The inspector and `set` both read this.
import { asNumbers, asObject, asString, valueAt } from '../../document/json';
import { UserError } from '../../errors';
import { color, number, text, toggle, type Field, type FieldValue } from '../components/fields';
import { labelOf, type Format, type Node } from '../nodes/format';
import { isPart } from '../nodes/instances';
import { followId } from '../nodes/lod-references';
import { asVec3 } from '../nodes/transform';
import { ENTITY_KEYS } from './entities';
import { hexOf } from './landscape-fields';
import type { WorldWork } from './library';
import { countPast } from './member-ids';
import { NEW_BOUNDS } from './validation';
import { isOldLight, lightFrom, WORLD_KEYS } from './versions';

export interface EntityField extends Field {
  isOn(format: Format, node: Node): boolean;
  read(node: Node): FieldValue;
  write(work: WorldWork, node: Node, value: FieldValue): void;
}

const isEntity = (format: Format, node: Node): boolean =>
  node.kind === 'entity' && !isOldLight(format, node) && !isPart(node.value);
const isTinted = (format: Format, node: Node): boolean => isEntity(format, node) && Boolean(node.value.tint);

const rgbOf = (hex: FieldValue): number[] =>
  [1, 3, 5].map((at) => Number((Number.parseInt(String(hex).slice(at, at + 2), 16) / 255).toFixed(4)));

function tintOf({ value }: Node): number[] {
  const [r = 1, g = 1, b = 1, a = 1] = asNumbers(value.tint, 3) ?? [];
  return [r, g, b, a];
}

const setTint = ({ draft }: WorldWork, node: Node, tint: number[] | null): void =>
  draft.set(node, ['tint'], tint, [ENTITY_KEYS]);

/** A tint may go above 1, which no hex color can show. */
const channel = (label: string, index: number, max?: number): EntityField => ({
  ...number({ label, default: 1, min: 0, max, step: 0.05 }),
  isOn: isTinted,
  read: (node) => tintOf(node)[index]!,
  write: (work, node, value) => setTint(work, node, tintOf(node).with(index, Number(value))),
});

/** Bloom wants exactly one of the two, so setting one clears the other. */
const reference = (key: string, other: string, label: string, hint: string): EntityField => ({
  ...text({ label, default: '', hint }),
  isOn: isEntity,
  read: ({ value }) => asString(value[key]),
  write({ draft }, node, value) {
    const ref = String(value).trim();
    if (!ref) throw new UserError('An entity needs a model or a prefab. Choose another, or delete the entity.');
    draft.set(node, [key], key === 'modelRef' ? ref.replaceAll('\\', '/') : ref, [ENTITY_KEYS]);
    draft.set(node, [other], null, [ENTITY_KEYS]);
  },
});

const corner = (end: 'min' | 'max', axis: number): [string, EntityField] => [
  end + 'XYZ'[axis],
  {
    ...number({ label: `Bounds ${end} ${'XYZ'[axis]}`, default: 0, unit: 'm', step: 1 }),
    isOn: (format, node) => format.kind === 'world' && node === format.root,
    read: ({ value }) => asVec3(valueAt(value, ['bounds', end]) ?? NEW_BOUNDS[end], 0)[axis]!,
    write({ draft }, node, value) {
      if (!node.value.bounds) draft.set(node, ['bounds'], NEW_BOUNDS, [WORLD_KEYS]);
      const numbers = asVec3(asObject(node.value.bounds)[end] ?? NEW_BOUNDS[end], 0);
      draft.setNumbers(node, ['bounds', end], numbers.with(axis, Number(value)));
    },
  },
];

/** A version 1 light keeps these as text in its userData. */
const oldLight = (key: string, field: Field): EntityField => ({
  ...field,
  isOn: isOldLight,
  read: ({ value }) =>
    key === 'color' ? hexOf(lightFrom(value).color as number[]) : (lightFrom(value)[key] as number),
  write: ({ format, draft }, node, value) =>
    format.setEntry(draft, node, key, key === 'color' ? rgbOf(value).join(', ') : String(value)),
});

const id: EntityField = {
  ...text({ label: 'Id', default: '', hint: 'What the game knows it by' }),
  isOn: (_, node) => node.kind !== 'terrain' && !isPart(node.value),
  read: ({ value }) => asString(value.id),
  write({ format, draft, note, library }, node, value) {
    const [old, wanted] = [format.idOf(node), String(value).trim()];
    if (!wanted) throw new UserError('An id cannot be empty.');
    if (wanted === old) return;
    const owner = node.parent && format.childrenOf(format.root).find((other) => format.idOf(other) === wanted);
    if (owner) throw new UserError(`"${labelOf(format, owner)}" has the id "${wanted}" already. Choose another.`);
    if (!node.parent && format.kind === 'prefab' && library?.prefabs.has(old))
      note(`Instances that name the prefab "${old}" will not find it once this is saved. Undo keeps them.`);
    draft.set(node, ['id'], wanted, [node.parent ? ENTITY_KEYS : WORLD_KEYS]);
    if (node.parent) followId(format, draft, old, wanted);
    if (node.kind === 'entity') countPast(format, draft, wanted);
  },
};

export const ENTITY_FIELDS: Readonly<Record<string, EntityField>> = {
  id,
  modelRef: reference('modelRef', 'prefabRef', 'Model', 'A path from the root of the project'),
  prefabRef: reference('prefabRef', 'modelRef', 'Prefab', 'The id of a prefab'),
  tinted: {
    ...toggle({ label: 'Tinted', default: false }),
    isOn: isEntity,
    read: ({ value }) => Boolean(value.tint),
    write: (work, node, value) => setTint(work, node, value ? tintOf(node) : null),
  },
  tint: {
    ...color({ label: 'Tint', default: '#ffffff' }),
    isOn: isTinted,
    read: (node) => hexOf(tintOf(node)),
    write: (work, node, value) => setTint(work, node, [...rgbOf(value), tintOf(node)[3]!]),
  },
  red: channel('Tint red', 0),
  green: channel('Tint green', 1),
  blue: channel('Tint blue', 2),
  opacity: channel('Opacity', 3, 1),
  lightColor: oldLight('color', color({ label: 'Color', default: '#ffffff' })),
  intensity: oldLight('intensity', number({ label: 'Intensity', default: 1, min: 0 })),
  range: oldLight('range', number({ label: 'Range', default: 12, min: 0.1, unit: 'm', step: 1 })),
  ...Object.fromEntries((['min', 'max'] as const).flatMap((end) => [0, 1, 2].map((axis) => corner(end, axis)))),
};
