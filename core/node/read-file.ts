import fs from 'node:fs/promises';
import { requireReadableSize } from '../document/limits';

/** Reads a file of the user's, which may be of any size. */
export async function readWholeFile(file: string): Promise<Uint8Array> {
  requireReadableSize((await fs.stat(file)).size);
  return fs.readFile(file);
}
