// The nodes of a large scene as rows of a table, which take half the time of their JSON to unzip and read.
import type { Json, JsonObject } from '../../document/json';

/** Where a key's value is: in the row, in `shared` at the row's index, among the matrices, or in the rows that follow. */
export type Column = [key: string, source: 'row' | 'shared' | 'matrix' | 'children'];

export type NodeTable = {
  /** A node is a copy of its template, with the columns filled in. */
  shapes: [template: JsonObject, columns: Column[]][];
  shared: string[];
  /**
   * For each node, parents first: its shape, and then its values. That of `children` is their count, and that of
   * `matrix` has a bit for each cell that is not the identity's. Only those cells are stored.
   */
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
        const matrix = (node.matrix = IDENTITY.slice());
        for (let bits = rows[at++] as number, j = 0; bits; bits >>= 1, j++) if (bits & 1) matrix[j] = matrices[cell++]!;
      } else {
        const children: Json[] = (node.children = []);
        for (let count = rows[at++] as number; count > 0; count--) children.push(next());
      }
    }
    return node;
  }
  return next();
}

/** It starts with fractions, so that the engine stores its copies as doubles from the first. */
export const IDENTITY = Array.from({ length: 16 }, () => 0.5);
IDENTITY.forEach((_, i) => (IDENTITY[i] = i % 5 ? 0 : 1));
