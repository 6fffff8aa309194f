import { createHash } from 'node:crypto';

/** Short enough for a file's name, and long enough that no two contents share one. */
export const hashOf = (content: Uint8Array | string): string =>
  createHash('sha256').update(content).digest('hex').slice(0, 16);
