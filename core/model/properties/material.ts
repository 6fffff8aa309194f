import { getOrInsert } from '../../collections';
import { asList, asObject, asString, isObject, valueAt, type Json, type Path } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Node } from '../nodes/format';
import { modernMaterial, modernType } from '../scene-format/entries';
import type { SceneFormat } from '../scene-format/scene-format';
import { entryFor } from './entries';
import { ANY_MATERIAL, MATERIAL_TYPES } from './material-types';
import {
  mode,
  ofType,
  subjectIn,
  type Assignment,
  type Properties,
  type PropertyGroup,
  type Subject,
} from './property';

/** threepp stores these with a material, and they select the shader of its type. */
const TYPE_DEFINES = /^(STANDARD|PHYSICAL|TOON|MATCAP)$/;

/** Removes the keys that the new type lacks: three.js loads any map into any material, and then fails to draw it. */
function retype(type: string, { value, properties }: Subject): Assignment[] {
  const kept = MATERIAL_TYPES[type]!.properties;
  const lost = Object.entries(properties).flatMap(([name, { keys }]) => (name === 'type' || kept[name] ? [] : keys));
  if (Object.keys(asObject(value.defines)).every((name) => TYPE_DEFINES.test(name))) lost.push('defines');
  return [[['type'], type], ...lost.map((key): Assignment => [[key], undefined])];
}

const tables = new Map<string, Properties>();

function propertiesOf(type: string, nodeType: string): Properties {
  const types = Object.entries(MATERIAL_TYPES).filter(([name, { suits }]) => name === type || suits?.test(nodeType));
  const chooser = mode({
    label: 'Material type',
    default: type,
    options: Object.fromEntries(types.map(([name, { label }]) => [name, label])),
    keys: ['type'],
    read: () => type,
    write: (wanted, subject) => retype(String(wanted), subject),
  });
  return { type: chooser, ...(ofType(MATERIAL_TYPES, type)?.properties ?? ANY_MATERIAL) };
}

type Place = { record: JsonRecord; base: Path } | undefined;

/** A node names one material or several, or one legacy material that lists the others. */
function placesOf(format: SceneFormat, node: Node): Place[] {
  const named = (uuid: Json | undefined): Place => {
    const record = entryFor(format, 'materials', uuid);
    return record && { record, base: [] };
  };
  const { material } = node.value;
  if (Array.isArray(material)) return material.map(named);
  const only = named(material);
  if (!only || !Array.isArray(only.record.value.materials)) return [only];
  const { record } = only;
  return asList(record.value.materials).map((item, i) =>
    isObject(item) ? { record, base: ['materials', i] } : named(item),
  );
}

export const material: PropertyGroup = {
  key: 'material',
  label: 'Material',
  table: 'materials',
  slotsOf: (format, node) =>
    placesOf(format, node).map((place) => asString(valueAt(place?.record.value, [...(place?.base ?? []), 'name']))),
  subjectOf(format, node, slot) {
    const place = placesOf(format, node)[slot];
    if (!place) return undefined;
    const { record, base } = place;
    const type = modernType(asString(valueAt(record.value, [...base, 'type'])));
    const nodeType = modernType(asString(node.value.type));
    const properties = getOrInsert(tables, `${nodeType} ${type}`, () => propertiesOf(type, nodeType));
    return subjectIn(format, record, properties, modernMaterial, base);
  },
};
