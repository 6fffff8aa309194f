// Synchronous, so that Ctrl+C is handled between two batches and never in the middle of a line.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../errors';
import { isRecordingName, type Rows } from '../runtime/context/rows';
import { codeOf } from './atomic-write';

const REASONS: Record<string, string> = {
  ENOSPC: 'The disk is full.',
  EDQUOT: 'The disk quota is used up.',
  EACCES: 'It is read-only.',
  EPERM: 'It is read-only.',
  EROFS: 'The disk is read-only.',
  EEXIST: 'It is a file.',
  ENOTDIR: 'A part of that path is a file.',
  ENOENT: 'No folder can be made there.',
  EISDIR: 'It is a folder.',
};

export function recordingTo<T>(place: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof UserError) throw error;
    const reason = REASONS[codeOf(error)] ?? messageOf(error);
    throw new UserError(`Cannot record to ${place}. ${reason} Choose another folder.`);
  }
}

// Node's recursive mkdir loops for ever where a folder exists and yet answers ENOENT, as /proc or a deleted one does.
export function makeFolder(folder: string): void {
  const parent = path.dirname(folder);
  if (parent !== folder && !fs.existsSync(parent)) makeFolder(parent);
  try {
    fs.mkdirSync(folder);
  } catch (error) {
    // Another shard may just have made it.
    if (!fs.existsSync(folder) || !fs.statSync(folder).isDirectory()) throw error;
  }
}

/** Makes the folder, and proves that it takes files. */
export function prepareRecording(folder: string): void {
  recordingTo(folder, () => {
    makeFolder(folder);
    // Root could write there all the same.
    if (!(fs.statSync(folder).mode & 0o222)) throw Object.assign(new Error(), { code: 'EACCES' });
    fs.rmdirSync(fs.mkdtempSync(path.join(folder, '.scenewright-')));
  });
}

/** Makes a folder that did not exist, as `name` or else as `name_2` and so on. */
export function makeNewFolder(parent: string, name: string): string {
  prepareRecording(parent);
  return recordingTo(parent, () => {
    for (let n = 1; ; n++) {
      const folder = path.join(parent, n > 1 ? `${name}_${n}` : name);
      try {
        fs.mkdirSync(folder);
        return folder;
      } catch (error) {
        if (codeOf(error) !== 'EEXIST') throw error;
      }
    }
  });
}

/**
 * Writes the files of one episode, and never changes a byte that is there. An episode that is played again gives the
 * same rows, so it checks those that it finds, and completes a file that was cut short.
 */
export class RowWriter {
  private readonly lengths = new Map<string, number>();

  constructor(readonly folder: string) {}

  /** Writes all of the rows or none. */
  write({ file, text, isFirst }: Rows): void {
    if (!isRecordingName(file)) throw new UserError('A recording was asked for under a name that is not a sensor’s.');
    const [target, bytes, start] = [path.join(this.folder, file), Buffer.from(text), this.lengths.get(file) ?? 0];
    recordingTo(target, () => {
      if (isFirst) makeFolder(this.folder);
      const descriptor = fs.openSync(target, fs.constants.O_RDWR | (isFirst ? fs.constants.O_CREAT : 0));
      try {
        if (!extend(descriptor, start, bytes))
          throw new UserError(
            `${target} holds other rows than this run gives, and was left as it is. Choose another folder, or remove that episode's files.`,
          );
      } finally {
        fs.closeSync(descriptor);
      }
    });
    this.lengths.set(file, start + bytes.length);
  }
}

/** @returns False if the file has other bytes from `start` on, or ends before it. */
function extend(descriptor: number, start: number, bytes: Buffer): boolean {
  const { size } = fs.fstatSync(descriptor);
  if (size < start) return false;
  const found = Buffer.alloc(Math.min(size - start, bytes.length));
  fs.readSync(descriptor, found, 0, found.length, start);
  if (!found.equals(bytes.subarray(0, found.length))) return false;
  try {
    for (let at = found.length; at < bytes.length;)
      at += fs.writeSync(descriptor, bytes, at, bytes.length - at, start + at);
  } catch (error) {
    fs.ftruncateSync(descriptor, size);
    throw error;
  }
  return true;
}
