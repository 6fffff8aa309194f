// For a file that a rename cannot replace. Synchronous, so that no other work and no signal handler comes between its steps.
import { randomBytes } from 'node:crypto';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { sameBytes } from '../document/bytes';
import { messageOf } from '../errors';
import type { Expected } from './atomic-write';

/**
 * A failure puts the old content back. A copy of that is on disk meanwhile, for a crash or a second failure.
 * @returns False if the file was not as expected, and so was left alone.
 */
export function writeInPlace(target: string, bytes: Uint8Array, expected: Expected | undefined): boolean {
  const old = fs.readFileSync(target);
  if (expected && !(expected.bytes && sameBytes(old, expected.bytes))) return false;
  const descriptor = fs.openSync(target, 'r+');
  try {
    const backup = backUp(target, old);
    try {
      overwrite(descriptor, bytes);
    } catch (error) {
      restore(descriptor, old, backup);
      fs.rmSync(backup);
      throw error;
    }
    fs.rmSync(backup);
    return true;
  } finally {
    fs.closeSync(descriptor);
  }
}

function overwrite(descriptor: number, bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length;) at += fs.writeSync(descriptor, bytes, at, bytes.length - at, at);
  fs.ftruncateSync(descriptor, bytes.length);
  fs.fsyncSync(descriptor);
}

function restore(descriptor: number, old: Uint8Array, backup: string): void {
  try {
    overwrite(descriptor, old);
  } catch (error) {
    throw new Error(`It may be damaged (${messageOf(error)}). What it held is in ${backup}. Copy that over it.`, {
      cause: error,
    });
  }
}

/** Beside the file, where its owner will see it after a crash. Failing that, in the temporary folder. */
function backUp(target: string, old: Uint8Array): string {
  const name = `${path.basename(target)}.${randomBytes(3).toString('hex')}.bak`;
  try {
    return writeNew(path.join(path.dirname(target), name), old);
  } catch {
    return writeNew(path.join(os.tmpdir(), name), old);
  }
}

function writeNew(file: string, bytes: Uint8Array): string {
  const descriptor = fs.openSync(file, 'wx', 0o600);
  try {
    overwrite(descriptor, bytes);
  } catch (error) {
    fs.rmSync(file);
    throw error;
  } finally {
    fs.closeSync(descriptor);
  }
  return file;
}
