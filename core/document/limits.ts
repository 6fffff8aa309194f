// What a file must stay within to open. Opening and every write go by the same numbers.
import { UserError } from '../errors';
import { objectsIn, type JsonObject } from './json';

/** JavaScript strings end at 537 million units. */
export const MAX_FILE_MEGABYTES = 500;
export const MAX_FILE_BYTES = MAX_FILE_MEGABYTES * 1e6;

/** Nodes inside nodes, the root included. three.js and structured cloning recurse, and would run out of stack. */
export const MAX_NODE_DEPTH = 600;

/** Lists and objects inside each other. A node takes two levels, and the deepest needs room for its own values. */
export const MAX_JSON_DEPTH = 2 * MAX_NODE_DEPTH + 100;

export const tooDeep = (): UserError =>
  new UserError(
    `Nodes would be nested more than ${MAX_NODE_DEPTH} deep, and such a file cannot be opened. Flatten the hierarchy.`,
  );

/** For the RangeError of a structured clone, where values such as `userData` are nested thousands deep. */
export const VALUES_TOO_DEEP = 'The file holds values that are nested too deep to be copied. Flatten them in the text.';

export const childNodesOf = (node: JsonObject): JsonObject[] => objectsIn(node.children);

/** Breadth first, so it cannot overflow the stack itself. Call it before code that recurses. */
export function requireNodeDepth<T>(roots: readonly T[], childrenOf: (node: T) => readonly T[]): void {
  for (let level = roots, depth = 1; level.length; level = [...new Set(level.flatMap((node) => childrenOf(node)))])
    if (depth++ > MAX_NODE_DEPTH) throw tooDeep();
}

export function requireFileSize(bytes: number): void {
  if (bytes <= MAX_FILE_BYTES) return;
  throw new UserError(
    `The file would be over ${MAX_FILE_MEGABYTES} MB, and such a file cannot be opened. Split the scene into smaller ones.`,
  );
}

/** The most that Node's `readFile` reads. */
const MAX_READ_BYTES = 2 ** 31 - 1;

export class TooLargeError extends UserError {}

/** For any file, by its size on disk. */
export function requireReadableSize(bytes: number): void {
  if (bytes <= MAX_READ_BYTES) return;
  throw new TooLargeError(
    `The file is ${(bytes / 1e9).toFixed(1)} GB. The limit is 2 GB, and ${MAX_FILE_MEGABYTES} MB for a scene, world, prefab or pack. Split it into smaller ones.`,
  );
}
