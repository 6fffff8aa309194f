// The settings of a world's environment, terrain, water, rivers and lights. The defaults are those of Bloom's editor.
import { asNumber, asNumbers, valueAt, type Json, type JsonObject, type Path } from '../../document/json';
import { color, number, text, toggle, type Field, type FieldValue } from '../components/fields';
import type { Node } from '../nodes/format';
import { readRiver } from './river';

/** A field that is stored in a node's own JSON. `item` says which layer or point, for a field that each of them has. */
export interface StoredField<T extends FieldValue = FieldValue> extends Field<T> {
  /** Fields with the same row are its axes, in order. */
  row?: string;
  read(node: JsonObject, item: number): T;
  write(value: FieldValue, node: JsonObject, item: number): [Path, Json];
}

/** One section of the inspector. */
export interface FieldTable {
  key: string;
  label: string;
  /** The kind of record that has it. */
  kind: string;
  /** The node's list, if every item of it has these fields. */
  list?: string;
  fields: Readonly<Record<string, StoredField>>;
}

type Extras = Partial<Pick<Field, 'min' | 'max' | 'step' | 'unit' | 'hint'>>;

/** @param place Keys joined by dots. A star is the item. */
const pathOf = (place: string, item: number): Path => place.split('.').map((key) => (key === '*' ? item : key));

function stored<T extends FieldValue>(place: string, field: Field<T>): StoredField<T> {
  return {
    ...field,
    read(node, item) {
      const value = valueAt(node, pathOf(place, item));
      return typeof value === typeof field.default ? (value as T) : field.default;
    },
    write: (value, _, item) => [pathOf(place, item), value],
  };
}

const amount = (place: string, label: string, fallback: number, extras: Extras = {}): StoredField<number> =>
  stored(place, number({ label, default: fallback, min: 0, ...extras }));

/** A list of numbers that is written whole, so that one which is missing or damaged comes out complete. */
function listAt(place: string, fallback: readonly number[]) {
  const read = (node: JsonObject, item: number): number[] => {
    const found = asNumbers(valueAt(node, pathOf(place, item)), 3) ?? [];
    return [...found, ...fallback.slice(found.length)];
  };
  const member = (index: number, field: Field<number>): StoredField<number> => ({
    ...field,
    read: (node, item) => read(node, item)[index]!,
    write: (value, node, item) => [pathOf(place, item), read(node, item).with(index, Number(value))],
  });
  return { read, member };
}

function axes(name: string, place: string, row: string, fallback: number[], extras: Extras = {}) {
  const { member } = listAt(place, fallback);
  const fields = [...'XYZ'].map((axis, i): [string, StoredField] => [
    name + axis,
    { ...member(i, number({ label: `${row} ${axis}`, default: fallback[i]!, ...extras })), row },
  ]);
  return Object.fromEntries(fields);
}

const byteOf = (channel: number): number => Math.round(255 * Math.max(0, Math.min(channel, 1)));

export const hexOf = (rgb: readonly number[]): string =>
  `#${[0, 1, 2].map((i) => byteOf(rgb[i]!).toString(16).padStart(2, '0')).join('')}`;

/** Applies a hex color. A channel whose byte is unchanged keeps its digits, even above 1, and the opacity is kept. */
export function withHex(rgb: readonly number[], hex: string): number[] {
  return rgb.map((channel, i) => {
    const byte = Number.parseInt(hex.slice(1 + 2 * i, 3 + 2 * i), 16);
    return i > 2 || byte === byteOf(channel) ? channel : Number((byte / 255).toFixed(3));
  });
}

function rgb(place: string, label: string, fallback: readonly number[]): StoredField<string> {
  const { read } = listAt(place, fallback);
  return {
    ...color({ label, default: hexOf(fallback) }),
    read: (node, item) => hexOf(read(node, item)),
    write: (hex, node, item) => [pathOf(place, item), withHex(read(node, item), String(hex))],
  };
}

const rgba = (fallback: readonly number[]) => ({
  color: rgb('color', 'Color', fallback),
  opacity: listAt('color', fallback).member(3, number({ label: 'Opacity', default: fallback[3]!, min: 0, max: 1 })),
});

export const LIGHT_COLOR = [1, 0.9, 0.75];
export const WATER_COLOR = [0.2, 0.5, 0.8, 0.6];
export const RIVER_COLOR = [0.2, 0.4, 0.7, 0.7];

const ENVIRONMENT_FIELDS = {
  skyColor: rgb('environment.skyColor', 'Sky color', [0.53, 0.81, 0.92]),
  ambientColor: rgb('environment.ambientColor', 'Ambient color', [1, 1, 1]),
  ambientIntensity: amount('environment.ambientIntensity', 'Ambient intensity', 0.35, { step: 0.05 }),
  ...axes('sunDirection', 'environment.sunDirection', 'Sun direction', [-0.5, -1, -0.3], {
    step: 0.05,
    hint: 'Toward the sun or away from it. Either way the light is shown from above',
  }),
  sunColor: rgb('environment.sunColor', 'Sun color', [1, 0.95, 0.85]),
  sunIntensity: amount('environment.sunIntensity', 'Sun intensity', 1, { step: 0.05 }),
  fogStart: amount('environment.fogStart', 'Fog start', 40, { unit: 'm', step: 2 }),
  fogEnd: amount('environment.fogEnd', 'Fog end', 120, { unit: 'm', step: 2, hint: '0 turns the fog off' }),
  fogColor: rgb('environment.fogColor', 'Fog color', [0.7, 0.8, 0.9]),
  shadowsEnabled: stored('environment.shadowsEnabled', toggle({ label: 'Shadows', default: true })),
};

export const LIGHT_FIELDS = {
  color: rgb('color', 'Color', LIGHT_COLOR),
  intensity: amount('intensity', 'Intensity', 1, { hint: "On Bloom's own scale" }),
  range: amount('range', 'Range', 12, { min: 0.1, unit: 'm', step: 0.5, hint: 'No light falls beyond it' }),
};

export const WATER_FIELDS = {
  ...rgba(WATER_COLOR),
  waveAmplitude: amount('waveAmplitude', 'Wave height', 0.1, { unit: 'm', step: 0.02 }),
  waveSpeed: amount('waveSpeed', 'Wave speed', 1),
};

export const RIVER_FIELDS = {
  ...rgba(RIVER_COLOR),
  depth: amount('depth', 'Depth', 1, { unit: 'm', hint: 'How far the water lies below the points' }),
  flowSpeed: amount('flowSpeed', 'Flow speed', 1),
};

export const RIVER_WIDTH: StoredField<number> = {
  ...number({ label: 'Width', default: 2, min: 0.1, unit: 'm' }),
  read: (node, item) => readRiver(node).widths[item]!,
  write: (value, node, item) => [['widths'], readRiver(node).widths.with(item, Number(value))],
};

export const CELL_SIZE: StoredField<number> = {
  ...amount('cellSize', 'Cell size', 1, { min: 0.001, unit: 'm', step: 0.05, hint: 'From one vertex to the next' }),
  read: (node) => asNumber(node.cellSize, 0),
};

const LAYER_FIELDS = {
  id: stored('layers.*.id', text({ label: 'Name', default: '' })),
  textureRef: stored('layers.*.textureRef', text({ label: 'Texture', default: '', hint: 'From the project root' })),
  tileScale: amount('layers.*.tileScale', 'Tile scale', 1, { min: 0.001, hint: 'At 1 the image repeats every 8 m' }),
};

export const FIELD_TABLES = {
  environment: { key: 'environment', label: 'Environment', kind: 'file', fields: ENVIRONMENT_FIELDS },
  light: { key: 'light', label: 'Light', kind: 'light', fields: LIGHT_FIELDS },
  water: { key: 'water', label: 'Water', kind: 'water', fields: WATER_FIELDS },
  river: { key: 'river', label: 'River', kind: 'river', fields: RIVER_FIELDS },
  point: {
    key: 'point',
    label: 'Point',
    kind: 'river',
    list: 'controlPoints',
    fields: { ...axes('position', 'controlPoints.*', 'Position', [0, 0, 0], { unit: 'm' }), width: RIVER_WIDTH },
  },
  terrain: { key: 'terrain', label: 'Terrain', kind: 'terrain', fields: { cellSize: CELL_SIZE } },
  layer: { key: 'layer', label: 'Layer', kind: 'terrain', list: 'layers', fields: LAYER_FIELDS },
} satisfies Record<string, FieldTable>;
export type TableKey = keyof typeof FIELD_TABLES;

/** A prefab's root is a `file` too, and has no environment. */
export const hasTable = (formatKind: string, node: Node, table: FieldTable): boolean =>
  formatKind === 'world' && node.kind === table.kind;
