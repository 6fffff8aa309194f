// The nodes of a large scene as rows of a table, which take half the time of their JSON to unzip and read.
import type { Json, JsonObject } from '../../document/json';

/** Where a key's value is: in the row, in `shared` at the row's index, among the matrices, or in the rows that follow. */
export type Column = [key: string, source: 'row' | 'shared' | 'matrix' | 'children'];

export type NodeTable = {
  /** A node is a copy of its template, with the columns filled in. */
  shapes: [template: JsonObject, columns: Column[]][];
  shared: string[];
  /** For each node, parents first: its shape, and then its values. That of `children` is their count. */
  rows: Json[];
};

/** @returns The root. */
export function nodesFrom({ shapes, shared, rows }: NodeTable, matrices: Float64Array): JsonObject {
  let [at, cell] = [0, 0];
  function next(): JsonObject {
    const shape = shapes[rows[at++] as number]!;
    const node = { ...shape[0] };
    const columns = shape[1];
    // Indexes, since this runs once, before the engine has optimized iterators away.
    for (let i = 0; i < columns.length; i++) {
      const key = columns[i]![0];
      const source = columns[i]![1];
      if (source === 'row') node[key] = rows[at++];
      else if (source === 'shared') node[key] = shared[rows[at++] as number];
      else if (source === 'matrix') {
        const matrix = (node.matrix = DOUBLES.slice());
        for (let j = 0; j < 16; j++) matrix[j] = matrices[cell++]!;
      } else {
        const children: Json[] = (node.children = []);
        for (let count = rows[at++] as number; count > 0; count--) children.push(next());
      }
    }
    return node;
  }
  return next();
}

const DOUBLES = Array.from({ length: 16 }, () => 0.5);
