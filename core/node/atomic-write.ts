import { randomBytes } from 'node:crypto';
import { constants, type Stats } from 'node:fs';
import fs from 'node:fs/promises';
import path from 'node:path';
import { messageOf, UserError } from '../errors';

const MOST_LINKS = 40;
/** The folder takes no new files, the file is a mount point or another program holds it, or it is not ours to own. */
const CANNOT_REPLACE = new Set(['EACCES', 'EPERM', 'EBUSY', 'EXDEV']);

const REASONS: Record<string, string> = {
  ENOSPC: 'The disk is full. Free some space, or save elsewhere.',
  EDQUOT: 'The disk quota is used up. Free some space, or save elsewhere.',
  EACCES: 'It is read-only. Make it writable, or save elsewhere.',
  EPERM: 'It is read-only. Make it writable, or save elsewhere.',
  EROFS: 'The disk is read-only. Save elsewhere.',
  ENOENT: 'Its folder does not exist.',
  ENOTDIR: 'Its folder does not exist.',
  EISDIR: 'It is a folder.',
};

/**
 * Replaces a file's content so that a crash leaves the old bytes or the new, never a mixture.
 * Links, owner and permissions stay. Where a rename would lose one of them, the file is written in place.
 */
export async function writeAtomically(file: string, bytes: Uint8Array): Promise<void> {
  try {
    const target = await followLinks(file);
    const existing = await fs.stat(target).catch(() => undefined);
    if (existing) await requireWritable(target, existing);
    if (existing && (existing.nlink > 1 || !existing.isFile())) return await writeInPlace(target, bytes, existing);
    await replace(target, bytes, existing).catch((error: unknown) => {
      if (!existing || !CANNOT_REPLACE.has(codeOf(error))) throw error;
      return writeInPlace(target, bytes, existing);
    });
  } catch (error) {
    throw new UserError(`${path.basename(file)} was not saved. ${REASONS[codeOf(error)] ?? messageOf(error)}`);
  }
}

export function codeOf(error: unknown): string {
  return (error as NodeJS.ErrnoException).code ?? '';
}

/** Unlike `realpath`, it also follows a link whose target does not exist yet. */
async function followLinks(file: string): Promise<string> {
  for (let hops = 0; hops < MOST_LINKS; hops++) {
    const folder = await fs.realpath(path.dirname(file));
    const link = await fs.readlink(file).catch(() => undefined);
    if (link === undefined) return path.join(folder, path.basename(file));
    // Not `path.resolve`, which would cancel `..` against a folder that may itself be a link.
    file = path.isAbsolute(link) ? link : folder + path.sep + link;
  }
  throw new Error('Its symbolic links form a loop.');
}

/** A rename would succeed over a read-only file, and so would root. */
async function requireWritable(file: string, { mode }: Stats): Promise<void> {
  if (!(mode & 0o222)) throw Object.assign(new Error(), { code: 'EACCES' });
  await fs.access(file, constants.W_OK);
}

async function replace(target: string, bytes: Uint8Array, existing: Stats | undefined): Promise<void> {
  const temporary = path.join(path.dirname(target), `.scenewright-${randomBytes(6).toString('hex')}.tmp`);
  const handle = await fs.open(temporary, 'wx', existing ? 0o600 : 0o666);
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
    await fs.rename(temporary, target);
  } catch (error) {
    await fs.rm(temporary, { force: true });
    throw error;
  }
}

/** Grows the file first, so that a full disk fails before any old byte is overwritten. */
async function writeInPlace(target: string, bytes: Uint8Array, existing: Stats): Promise<void> {
  if (!existing.isFile()) return fs.writeFile(target, bytes);
  const handle = await fs.open(target, 'r+');
  const writeRange = async (from: number, to: number): Promise<void> => {
    while (from < to) from += (await handle.write(bytes, from, to - from, from)).bytesWritten;
  };
  try {
    await writeRange(existing.size, bytes.length).catch(async (error: unknown) => {
      await handle.truncate(existing.size);
      throw error;
    });
    await writeRange(0, Math.min(existing.size, bytes.length));
    await handle.truncate(bytes.length);
    await handle.sync();
  } finally {
    await handle.close();
  }
}
