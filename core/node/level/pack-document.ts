// Splits a document into JSON text and packs of its long arrays of numbers.
import { toUtf8 } from '../../document/bytes';
import { exactNumber, stringifyExact } from '../../document/exact-numbers';
import {
  asNumber,
  asObject,
  isObject,
  mapMembers,
  objectsIn,
  valueAt,
  type Json,
  type JsonObject,
  type Path,
} from '../../document/json';
import { hasKeyedTracks } from '../../model/scene-format/entries';
import { joinGroups, packGroup, type NumberArray, type PackedGroup } from './pack-arrays';
import { tabulateNodes } from './tabulate-nodes';

/** A node's matrix, and anything shorter, is read faster from JSON. */
const MAX_INLINE_NUMBERS = 16;
/** A larger group gets a pack of its own, which other levels can share. */
const MAX_POOLED_BYTES = 8192;
const MAX_ITEM_SIZE = 16;

const isNumbers = (value: Json | undefined): value is number[] =>
  Array.isArray(value) && value.length > 0 && value.every((item) => typeof item === 'number');

/** JSON.stringify writes -0 as 0, which can turn an angle by half a turn, and the infinities as null. */
export const stringifyKeepingSigns = (value: Json): string => stringifyExact(keepingSigns(value));

function keepingSigns(value: Json): Json {
  if (Object.is(value, -0)) return exactNumber('-0');
  if (value === Infinity || value === -Infinity) return exactNumber(value > 0 ? '1e999' : '-1e999');
  return mapMembers(value, keepingSigns);
}

/** It takes the arrays out of `file`. @returns The text, and then the packs. */
export function packDocument(file: JsonObject): Uint8Array[] {
  const groups: (PackedGroup & { paths: Path[] })[] = [];

  function take(paths: Path[], group: PackedGroup): void {
    for (const path of paths) (valueAt(file, path.slice(0, -1)) as JsonObject)[path.at(-1)!] = 0;
    groups.push({ ...group, paths });
  }

  function takeAlone(path: Path, { values, size }: NumberArray): void {
    const fitting =
      Number.isInteger(size) && size > 0 && size <= MAX_ITEM_SIZE && values.length % size === 0 ? size : 1;
    take([path], packGroup(values.length / fitting, [{ values, size: fitting }]));
  }

  /** three.js reads these into a Float32Array, so their further digits mean nothing. */
  const arrayOf = ({ type, array, itemSize }: JsonObject): NumberArray => ({
    values: new (type === 'Float32Array' ? Float32Array : Float64Array)(array as number[]),
    size: asNumber(itemSize, 1),
  });

  function takeMesh(data: JsonObject, at: Path): void {
    const found = [
      ...Object.entries(asObject(data.attributes)).map(([name, value]) => ({ path: ['attributes', name], value })),
      ...Object.entries(asObject(data.morphAttributes)).flatMap(([name, targets]) =>
        (Array.isArray(targets) ? targets : []).map((value, i) => ({ path: ['morphAttributes', name, i], value })),
      ),
    ].flatMap(({ path, value }) =>
      isNumbers(asObject(value).array) ? { path: [...at, ...path, 'array'], ...arrayOf(asObject(value)) } : [],
    );
    // Positions go first, since they predict normals.
    found.sort((a, b) => Number(b.path.at(-2) === 'position') - Number(a.path.at(-2) === 'position'));
    const itemsIn = ({ values, size }: NumberArray) =>
      Number.isInteger(size) && size > 0 && size <= MAX_ITEM_SIZE ? values.length / size : NaN;
    const items = found[0] ? itemsIn(found[0]) : NaN;
    if (!Number.isInteger(items)) return;
    const attributes = found.filter((each) => itemsIn(each) === items);
    const paths: Path[] = attributes.map(({ path }) => path);
    const corners = asObject(data.index).array;
    const isVertex = (corner: number): boolean => Object.is(corner, corner >>> 0) && corner < items;
    if (isNumbers(corners) && corners.length % 3 === 0 && corners.every(isVertex))
      take([[...at, 'index', 'array'], ...paths], packGroup(items, attributes, corners));
    else take(paths, packGroup(items, attributes));
  }

  function takeTracks(clip: JsonObject, at: Path): void {
    objectsIn(clip.tracks).forEach(({ type, times, values }, i) => {
      if (!isNumbers(times) || !isNumbers(values) || !/^(number|vector|quaternion|color)$/.test(type as string)) return;
      takeAlone([...at, 'tracks', i, 'times'], { values: new Float32Array(times), size: 1 });
      takeAlone([...at, 'tracks', i, 'values'], {
        values: new Float32Array(values),
        size: values.length / times.length,
      });
    });
  }

  const path: (string | number)[] = [];
  function visit(holder: JsonObject | Json[]): void {
    const members = holder as JsonObject;
    for (const key of Array.isArray(holder) ? holder.keys() : Object.keys(holder)) {
      const value = members[key];
      if (typeof value !== 'object' || !value) continue;
      path.push(key);
      if (isNumbers(value) && value.length > MAX_INLINE_NUMBERS && key !== '__proto__') {
        const isInstanced = key === 'array' && /^instance(Matrix|Color)$/.test(String(path.at(-2)));
        const type = isInstanced && !path.includes('userData') ? 'Float32Array' : '';
        takeAlone([...path], arrayOf({ type, array: value, itemSize: members.itemSize }));
      } else visit(value);
      path.pop();
    }
  }

  for (const top of [[], ['scene']]) {
    const { geometries, animations } = asObject(valueAt(file, top));
    for (const [i, entry] of (Array.isArray(geometries) ? geometries : []).entries())
      takeMesh(asObject(asObject(entry).data), [...top, 'geometries', i, 'data']);
    for (const [i, clip] of (Array.isArray(animations) ? animations.map(asObject) : []).entries())
      if (!hasKeyedTracks(clip) && objectsIn(clip.tracks).length === (clip.tracks as Json[] | undefined)?.length)
        takeTracks(clip, [...top, 'animations', i]);
  }
  visit(file);

  const pooled = groups.filter(({ bytes }) => bytes.length <= MAX_POOLED_BYTES);
  const packs = [...groups.filter(({ bytes }) => bytes.length > MAX_POOLED_BYTES).map((group) => [group]), pooled];
  const paths = packs.flat().flatMap((group) => group.paths) as Json;
  const packed = packs.filter((pack) => pack.length).map(joinGroups);
  const nodes = isObject(file.object) ? tabulateNodes(file.object) : undefined;
  if (!nodes) return [toUtf8(stringifyKeepingSigns([file, paths])), ...packed];
  return [toUtf8(stringifyKeepingSigns([{ ...file, object: 0 }, paths, nodes.table])), ...packed, nodes.matrices];
}
