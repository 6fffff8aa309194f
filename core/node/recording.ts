// Synchronous, so that Ctrl+C is handled between two batches and never in the middle of a line.
import fs from 'node:fs';
import path from 'node:path';
import { messageOf, UserError } from '../errors';
import { isRecordingName, type Rows } from '../sensors/csv';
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

function recordingTo(place: string, work: () => void): void {
  try {
    work();
  } catch (error) {
    const reason = REASONS[codeOf(error)] ?? messageOf(error);
    throw new UserError(`Cannot record to ${place}. ${reason} Choose another folder.`);
  }
}

// Node's recursive mkdir loops for ever where a folder exists and yet answers ENOENT, as /proc or a deleted one does.
function makeFolder(folder: string): void {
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

/** Writes all of the rows or none. */
export function writeRows(folder: string, { file, text, isFirst }: Rows): void {
  if (!isRecordingName(file)) throw new UserError('A recording was asked for under a name that is not a sensor’s.');
  const target = path.join(folder, file);
  recordingTo(target, () => {
    if (isFirst) makeFolder(folder);
    const size = isFirst ? 0 : fs.statSync(target).size;
    const descriptor = fs.openSync(target, isFirst ? 'w' : 'a');
    try {
      fs.writeFileSync(descriptor, text);
    } catch (error) {
      if (fs.fstatSync(descriptor).size > size) fs.truncateSync(target, size);
      throw error;
    } finally {
      fs.closeSync(descriptor);
    }
  });
}
