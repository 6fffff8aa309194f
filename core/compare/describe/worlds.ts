// What only a Bloom world or prefab has: terrain, tags and rivers.
import { asList, asNumbers, asObject, type Path } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { ENTITY_FIELDS } from '../../model/world-format/entity-fields';
import { FIELD_TABLES, hasTable, type FieldTable } from '../../model/world-format/landscape-fields';
import type { Wording } from '../records/change';
import { withFieldOf } from '../records/parts';
import { sameNumber, type Value } from '../records/same';
import { changeOf, counted, listed, rounded, spelled, together } from '../records/words';
import type { Describer, Pair } from './pair';
import { movement } from './poses';

export const isCellList = (record: JsonRecord, path: Path): boolean =>
  record.kind === 'terrain' && (path.join() === 'heights' || (path[0] === 'layers' && path[2] === 'weights'));

/** Nothing unless both are lists of as many numbers. */
export function changedCells(before: Value, after: Value): number[] | undefined {
  const [olds, news] = [asNumbers(before, 0), asNumbers(after, 0)];
  if (!olds || olds.length !== news?.length) return undefined;
  return [...news.keys()].filter((cell) => !sameNumber(olds[cell]!, news[cell]!));
}

export const isTags = (value: Value): value is string[] =>
  Array.isArray(value) && value.every((tag) => typeof tag === 'string') && new Set(value).size === value.length;

export const describeWorldField: Describer = (pair, { path, before, after }) => {
  const { matching, record } = pair;
  if (matching.after.kind === 'scene') return undefined;
  const [key, item] = path;
  const cells = isCellList(record, path) ? changedCells(before, after) : undefined;
  if (cells && key === 'layers') return { text: `layer ${item} painted at ${counted(cells.length, 'point')}` };
  if (cells) {
    const [olds, news] = [before, after] as [number[], number[]];
    const most = cells.reduce((largest, cell) => Math.max(largest, Math.abs(news[cell]! - olds[cell]!)), 0);
    return { text: `${counted(cells.length, 'height')} changed, up to ${rounded(most)} m` };
  }
  if (record.kind === 'terrain' && key === 'layers' && path.length === 2 && !(before && after))
    return { text: `layer ${item} ${after ? 'added' : 'removed'}` };

  if (key === 'tags' && isTags(before) && isTags(after)) {
    const phrase = (tags: string[], others: string[], verb: string): string[] => {
      const own = tags.filter((tag) => !others.includes(tag)).map((tag) => spelled(tag));
      return own.length ? [`${own.length > 1 ? 'tags' : 'tag'} ${listed(own)} ${verb}`] : [];
    };
    const text = [...phrase(after, before, 'added'), ...phrase(before, after, 'removed')].join(', ');
    return { text: text || 'tags reordered', from: before.join(', ') || 'none', to: after.join(', ') || 'none' };
  }
  if (key === 'controlPoints' && Array.isArray(before) && Array.isArray(after) && typeof item !== 'number')
    return { text: `${before.length} → ${counted(after.length, 'point')}` };
  const [from, to] = [asNumbers(before, 3), asNumbers(after, 3)];
  const moved = from?.length === 3 && to?.length === 3 ? movement(from, to) : undefined;
  if (moved && key === 'controlPoints') return { ...moved, text: `point ${Number(item) + 1} ${moved.text}` };
  return (key === 'center' ? moved : undefined) ?? describeSetting(pair, path);
};

/** Reverts this one difference, and reports the inspector fields whose values that changes. */
function describeSetting({ matching: { after: format }, old, record }: Pair, path: Path): Wording | undefined {
  const otherwise = { ...record, value: asObject(withFieldOf(record.value, old.value, path)) };
  const [key, item] = path;
  const index =
    typeof item === 'number' ? item : asList(record.value.layers).findIndex((layer) => asObject(layer).id === item);
  for (const table of Object.values<FieldTable>(FIELD_TABLES)) {
    const isListed = table.list === (key === 'widths' ? 'controlPoints' : key) && path.length > 1 && index >= 0;
    if (!hasTable(format.kind, record, table) || (table.list && !isListed)) continue;
    const changed = Object.values(table.fields).flatMap((field) =>
      changeOf(field, field.read(otherwise.value, index), field.read(record.value, index)),
    );
    const section = table.list
      ? `${table.label} ${key === 'layers' ? item : index + 1}`
      : table.kind === 'file'
        ? table.label
        : undefined;
    if (changed.length) return { section, ...together(changed)! };
  }
  const changed = Object.values(ENTITY_FIELDS).flatMap((field) =>
    field.isOn(format, record) || field.isOn(format, otherwise)
      ? changeOf(field, field.read(otherwise), field.read(record))
      : [],
  );
  // A tint's channels only say again what its color does.
  return key === 'tint' ? (changed.find(({ to }) => to?.startsWith('#')) ?? together(changed)) : together(changed);
}
