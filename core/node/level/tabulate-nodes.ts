// Writes the table that core/scene/packed/node-table.ts reads.
import { getOrInsert } from '../../collections';
import { asNumbers, isObject, type Json, type JsonObject } from '../../document/json';
import { IDENTITY, type Column, type NodeTable } from '../../scene/packed/node-table';

/** Fewer are read sooner from JSON, which needs no decoder. */
const MIN_NODES = 1000;
const SHARED_KEYS = new Set(['geometry', 'material']);

function sourceOf(key: string, value: Json): Column[1] | undefined {
  if (typeof value === 'boolean' || (key === 'type' && typeof value === 'string')) return undefined;
  if (key === 'matrix' && asNumbers(value, 16)?.length === 16) return 'matrix';
  if (key === 'children' && Array.isArray(value) && value.every(isObject)) return 'children';
  return SHARED_KEYS.has(key) && typeof value === 'string' ? 'shared' : 'row';
}

/** Nothing for a small scene. */
export function tabulateNodes(root: JsonObject): { table: NodeTable; matrices: Uint8Array } | undefined {
  const table: NodeTable = { shapes: [], shared: [], rows: [] };
  const [shapes, shared, cells] = [new Map<string, number>(), new Map<string, number>(), [] as number[]];
  let count = 0;
  function add(node: JsonObject): void {
    count++;
    const members = Object.entries(node).flatMap(([key, value]) =>
      value === undefined ? [] : { key, value, source: sourceOf(key, value) },
    );
    const shape: NodeTable['shapes'][number] = [
      Object.fromEntries(members.map(({ key, value, source }) => [key, source ? null : value])),
      members.flatMap(({ key, source }): Column[] => (source ? [[key, source]] : [])),
    ];
    table.rows.push(getOrInsert(shapes, JSON.stringify(shape), () => table.shapes.push(shape) - 1));
    for (const { value, source } of members) {
      if (source === 'row') table.rows.push(value);
      if (source === 'shared')
        table.rows.push(getOrInsert(shared, value as string, () => table.shared.push(value as string) - 1));
      if (source === 'matrix') {
        const stored = [...(value as number[]).entries()].filter(([i, cell]) => !Object.is(cell, IDENTITY[i]));
        table.rows.push(stored.reduce((bits, [i]) => bits | (1 << i), 0));
        cells.push(...stored.map(([, cell]) => cell));
      }
      if (source === 'children') {
        table.rows.push((value as Json[]).length);
        (value as JsonObject[]).forEach(add);
      }
    }
  }
  add(root);
  return count < MIN_NODES ? undefined : { table, matrices: new Uint8Array(Float64Array.from(cells).buffer) };
}
