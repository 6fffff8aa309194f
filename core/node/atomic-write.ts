import { createHash, randomBytes } from 'node:crypto';
import { constants, rmSync, type Stats } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { sameBytes } from '../document/bytes';
import { messageOf, UserError } from '../errors';
import { readWholeFile } from './read-file';
import { realPathOf } from './real-path';
import { writeInPlace } from './write-in-place';

/** Errors that rule out a rename: a read-only folder, a mount point, a file in use, or an owner that we cannot set. */
const CANNOT_REPLACE = new Set(['EACCES', 'EPERM', 'EROFS', 'EBUSY', 'EXDEV']);

const REASONS: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space, or save elsewhere.',
  EDQUOT: 'The disk quota is used up. Free some space, or save elsewhere.',
  EFBIG: 'It is larger than a file may be there. Save elsewhere.',
  EACCES: 'It is read-only. Make it writable, or save elsewhere.',
  EPERM: 'It is read-only. Make it writable, or save elsewhere.',
  EROFS: 'The disk is read-only. Save elsewhere.',
  ENOENT: 'Its folder does not exist.',
  ENOTDIR: 'Its folder does not exist.',
  EISDIR: 'It is a folder.',
};

/** For a process that exits in the middle of a write, as `generate` does on Ctrl+C. */
const temporaries = new Set<string>();
process.on('exit', () => temporaries.forEach((file) => rmSync(file, { force: true })));

/** What a file must still hold for a write to go ahead. `bytes` is absent if there must be no such file. */
export interface Expected {
  bytes: Uint8Array | undefined;
}

/**
 * Replaces a file's content so that a crash leaves the old bytes or the new, never a mixture.
 * Links, owner and permissions stay. Where a rename would lose one of them, the file is written in place.
 * @returns False if the file was not as expected, and so was left alone.
 */
export function writeAtomically(file: string, bytes: Uint8Array, expected?: Expected): Promise<boolean> {
  return saving(file, async () => {
    const existing = await fs.stat(file).catch(() => undefined);
    if (existing) await requireWritable(file, existing);
    // A device or a pipe, such as /dev/stdout.
    if (existing && !existing.isFile()) return fs.writeFile(file, bytes).then(() => true);
    const target = await realPathOf(file);
    if (existing && existing.nlink > 1) return writeInPlace(target, bytes, expected);
    return replace(target, bytes, existing, expected).catch((error: unknown) => {
      if (!existing || !CANNOT_REPLACE.has(codeOf(error))) throw error;
      return writeInPlace(target, bytes, expected);
    });
  });
}

/** Runs a step of a save, and explains its failure. */
export async function saving<T>(file: string, step: () => Promise<T>): Promise<T> {
  try {
    return await step();
  } catch (error) {
    throw new UserError(`${path.basename(file)} was not saved. ${REASONS[codeOf(error)] ?? messageOf(error)}`);
  }
}

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}

/** Nothing where there is no file, or only a device or a pipe, whose reading might never end. */
export async function contentOf(file: string): Promise<Uint8Array | undefined> {
  const stats = await fs.stat(file).catch(() => undefined);
  if (!stats?.isFile()) return undefined;
  return readWholeFile(file).catch((error: unknown) => {
    throw codeOf(error) === 'EACCES' ? new Error('You have no permission to read it.') : error;
  });
}

/** How the names of a file's lock and temporary files begin. It ignores case and accents' form, as many disks do. */
export function scratchPrefixOf(target: string): string {
  const name = path.basename(target).normalize('NFC').toLowerCase();
  return `.scenewright-${createHash('sha256').update(name).digest('hex').slice(0, 12)}`;
}

/** A rename would succeed over a read-only file, and so would root. */
async function requireWritable(file: string, { mode }: Stats): Promise<void> {
  if (!(mode & 0o222)) throw Object.assign(new Error(), { code: 'EACCES' });
  await fs.access(file, constants.W_OK);
}

async function replace(target: string, bytes: Uint8Array, existing?: Stats, expected?: Expected): Promise<boolean> {
  const temporary = path.join(path.dirname(target), `${scratchPrefixOf(target)}-${randomBytes(6).toString('hex')}.tmp`);
  const handle = await fs.open(temporary, 'wx', existing ? 0o600 : 0o666);
  temporaries.add(temporary);
  try {
    try {
      await handle.writeFile(bytes);
      if (existing) {
        const { uid, gid } = await handle.stat();
        if (uid !== existing.uid || gid !== existing.gid) await handle.chown(existing.uid, existing.gid);
        await handle.chmod(existing.mode & 0o7777);
      }
      await handle.sync();
    } finally {
      await handle.close();
    }
    if (expected) {
      await removeStaleTemporaries(temporary, target);
      if (!isAsExpected(await contentOf(target), expected)) return false;
    }
    await fs.rename(temporary, target);
    return true;
  } catch (error) {
    if (expected && codeOf(error) === 'ENOENT') return false;
    throw error;
  } finally {
    await fs.rm(temporary, { force: true });
    temporaries.delete(temporary);
  }
}

export function isAsExpected(found: Uint8Array | undefined, { bytes }: Expected): boolean {
  return found && bytes ? sameBytes(found, bytes) : found === bytes;
}

/**
 * Removes the other temporary files for this target. Their writers were killed, or stalled until they lost the lock.
 * A stalled one has then either renamed already, which the comparison after this sees, or has nothing left to rename.
 */
async function removeStaleTemporaries(temporary: string, target: string): Promise<void> {
  const [folder, prefix] = [path.dirname(target), `${scratchPrefixOf(target)}-`];
  const stale = (await fs.readdir(folder)).filter(
    (name) => name.startsWith(prefix) && name !== path.basename(temporary),
  );
  // In a shared folder, another user's cannot be removed.
  await Promise.allSettled(stale.map((name) => fs.unlink(path.join(folder, name))));
}
