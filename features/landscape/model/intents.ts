// The intents that change a world's environment, terrain, water, rivers and lights.
import type { Draft } from '../../../core/document/draft';
import { asList, valueAt, type Json, type JsonObject, type Path } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import { fieldIn, requireAccepted, type FieldValue } from '../../../core/model/components/fields';
import { labelOf, nodeFor, type Node } from '../../../core/model/nodes/format';
import type { Step, Work } from '../../../core/model/nodes/work';
import {
  FIELD_TABLES,
  hasTable,
  type FieldTable,
  type TableKey,
} from '../../../core/model/world-format/landscape-fields';
import { catmullRom, readRiver } from '../../../core/model/world-format/river';
import { toMillimeter, type GridSize } from '../../../core/model/world-format/terrain';
import { addRiverInBed, addTerrain, changeTerrain } from './terrain-edits';

/** New values for some heights, or for some weights of a layer. */
export interface GridChange {
  layer?: number;
  /** In ascending order. */
  items: number[];
  values: number[];
}

export type TerrainIntent = { node: Handle } & (
  | { kind: 'stroke'; verb: string; size: GridSize; grids: GridChange[] }
  /**
   * To keep the extent, a side that does not fit the other follows it. With `heights`, those take the place of the
   * resampled ones, and `size` holds even if only the width in meters can then stay.
   */
  | { kind: 'resizeTerrain'; size: GridSize; keepsExtent: boolean; heights?: number[] }
  | { kind: 'carveRiverbed'; river: Handle }
  | { kind: 'addLayer'; textureRef: string }
  | { kind: 'removeLayer'; layer: number }
);

type FieldIntent = { kind: 'landscapeField'; node: Handle; table: TableKey; item?: number } & {
  field: string;
  value: FieldValue;
};

export type LandscapeIntent =
  | FieldIntent
  | TerrainIntent
  | { kind: 'addTerrain'; size: GridSize; cellSize: number }
  /** `content` is a small world with the river. Its bed is carved in the same edit. */
  | { kind: 'addRiverInBed'; content: JsonObject }
  /** The new point follows `point`. */
  | { kind: 'insertRiverPoint' | 'removeRiverPoint'; node: Handle; point: number };

export function changeLandscape(work: Work, intent: LandscapeIntent): Step {
  const { format, draft } = work;
  if (format.kind !== 'world') throw new UserError(`A ${format.kind} has no landscape.`);
  if (intent.kind === 'addTerrain')
    return { label: 'Create Terrain', made: [addTerrain(work, intent.size, intent.cellSize)] };
  if (intent.kind === 'addRiverInBed') return { label: 'Add River', made: addRiverInBed(work, intent.content) };
  const node = nodeFor(format, intent.node);
  const nodes = [labelOf(format, node)];
  const needs = (table: FieldTable, item = 0): void => {
    if (!hasTable(format.kind, node, table)) throw new UserError(`"${nodes[0]}" has no ${table.key} settings.`);
    if (table.list && valueAt(node.value, [table.list, item]) === undefined)
      throw new UserError(`"${nodes[0]}" has no ${table.key} ${item + 1}, so nothing was changed.`);
  };
  if (intent.kind === 'landscapeField') {
    needs(FIELD_TABLES[intent.table], intent.item);
    return { nodes, label: setField(draft, node, intent) };
  }
  if ('point' in intent) {
    needs(FIELD_TABLES.point, intent.point);
    const change = intent.kind === 'insertRiverPoint' ? insertPoint : removePoint;
    return { nodes, label: change(draft, node, intent.point) };
  }
  needs(FIELD_TABLES.terrain);
  if (intent.kind === 'removeLayer') needs(FIELD_TABLES.layer, intent.layer);
  return { label: changeTerrain(work, node, intent) };
}

function setField(draft: Draft, node: Node, { table: key, item = 0, field: name, value }: FieldIntent): string {
  const table: FieldTable = FIELD_TABLES[key];
  const field = fieldIn(table.fields, name, table.label);
  requireAccepted(field, value);
  if (field.read(node.value, item) !== value) setOrExtend(draft, node, ...field.write(value, node.value, item));
  return `Change ${table.list ? `a ${table.label}` : field.label} of`;
}

/** A list keeps the text of the items that it has, even where it grows or is too long. */
function setOrExtend(draft: Draft, node: Node, path: Path, value: Json): void {
  const { length } = asList(valueAt(node.value, path));
  if (!length || !Array.isArray(value)) return draft.set(node, path, value);
  value.forEach((item, i) => (i < length ? draft.set(node, [...path, i], item) : draft.append(node, path, item)));
}

/** Inserts a point halfway along the next span, or past the end after the last point. */
function insertPoint(draft: Draft, node: Node, after: number): string {
  const { points, widths } = readRiver(node.value);
  const [point, before] = [points[after]!, points[after - 1]];
  const beyond = point.map((value, axis) => (before ? 2 * value - before[axis]! : value + (axis ? 0 : 5)));
  const place = after < points.length - 1 ? catmullRom(points, after, 0.5).toArray() : beyond;
  setOrExtend(draft, node, ['widths'], widths);
  draft.insertItem(node, ['controlPoints'], after + 1, place.map(toMillimeter));
  const width = (widths[after]! + (widths[after + 1] ?? widths[after]!)) / 2;
  draft.insertItem(node, ['widths'], after + 1, toMillimeter(width));
  return 'Add a Point to';
}

function removePoint(draft: Draft, node: Node, point: number): string {
  const { points, widths } = readRiver(node.value);
  if (points.length <= 2) throw new UserError('A river needs two points. Delete the river instead.');
  setOrExtend(draft, node, ['widths'], widths);
  for (const list of ['controlPoints', 'widths']) draft.remove(node, [list, point]);
  return 'Remove a Point from';
}
