// Changes to materials, textures, geometries, lights and cameras, in the inspector's words.
import { asObject, asString } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Format } from '../../model/nodes/format';
import { PROPERTY_GROUPS } from '../../model/properties';
import { entryFor } from '../../model/properties/entries';
import type { Subject } from '../../model/properties/property';
import { textureIn } from '../../model/properties/texture';
import { SceneFormat } from '../../model/scene-format/scene-format';
import { TABLES } from '../../model/scene-format/shared-tables';
import { withFieldOf } from '../records/parts';
import type { Value } from '../records/same';
import { changeOf, together } from '../records/words';
import type { Describer, Pair } from './pair';

const NOUNS: Record<string, string> = {
  geometries: 'Geometry',
  materials: 'Material',
  textures: 'Texture',
  images: 'Image',
  shapes: 'Shape',
  skeletons: 'Skeleton',
  animations: 'Animation',
};

export const nounOf = ({ key }: JsonRecord): string => NOUNS[key] ?? key;

export function entryNamed(format: Format, uuid: Value, key?: string): JsonRecord | undefined {
  if (!(format instanceof SceneFormat) || typeof uuid !== 'string') return undefined;
  const found = TABLES.flatMap((table) => entryFor(format, table, uuid) ?? []);
  return found.find((entry) => nounOf(entry).toLowerCase() === key) ?? found[0];
}

/** An entry's name, or that of the file that it shows. Often there is none. */
export function entryName(format: Format, { key, value }: JsonRecord): string {
  const image = key === 'textures' ? entryNamed(format, value.image, 'image')?.value : value;
  const url = asString(image?.url);
  return asString(value.name) || (url.startsWith('data:') ? '' : url.replace(/.*[\\/]/, ''));
}

/** The sections of the inspector that show the record. */
export function subjectsOf({ matching: { after: format }, record, node }: Pair): [label: string, Subject][] {
  if (!(format instanceof SceneFormat) || !node) return [];
  return PROPERTY_GROUPS.flatMap((propertyGroup) =>
    (propertyGroup.slotsOf?.(format, node) ?? ['']).flatMap((_, slot): [string, Subject][] => {
      const subject = propertyGroup.subjectOf(format, node, slot);
      if (subject?.record === record) return subject.base.length ? [] : [[propertyGroup.label, subject]];
      const slots = subject && record.key === 'textures' ? Object.values(subject.properties) : [];
      const texture = slots.map((one) => one.image && textureIn(subject!, one)).find((one) => one?.record === record);
      return texture ? [['Texture', texture]] : [];
    }),
  );
}

export const describeProperty: Describer = (pair, { path }) => {
  for (const [section, found] of subjectsOf(pair)) {
    const subject = { ...found, modern: undefined };
    const otherwise = { ...subject, value: asObject(withFieldOf(subject.value, pair.old.value, path)) };
    const wording = together(
      Object.values(subject.properties).flatMap((property) => {
        if (!property.keys.includes(String(path[0])) || property.image) return [];
        return changeOf(property, property.read(otherwise), property.read(subject));
      }),
    );
    if (wording) return { section, ...wording };
  }
  return undefined;
};
