// The folder for the files that scripts write. Nothing in it is ever replaced.
import fs from 'node:fs';
import path from 'node:path';
import { UserError } from '../errors';
import type { WrittenFile } from '../runtime/context/protocol';
import { makeFolder, recordingTo } from './recording';

/** Call it before the run, so that no run is lost to a name that is taken. */
export function requireUnused(folder: string): void {
  if (fs.existsSync(folder) && recordingTo(folder, () => fs.readdirSync(folder)).length)
    throw new UserError(`${folder} is not empty, and was left as it is. Choose another folder, or empty that one.`);
}

export function keepWrittenFile(folder: string, { link, bytes }: WrittenFile): void {
  const steps = link.split('/');
  // On Windows, a backslash or a colon could lead out of the folder.
  if (steps.some((step) => /^\.{0,2}$|[\\:]/.test(step)))
    throw new UserError(`A script wrote ${link}, which is not a name that every system can keep. Choose another.`);
  const target = path.join(folder, ...steps);
  recordingTo(target, () => {
    makeFolder(path.dirname(target));
    fs.writeFileSync(target, bytes, { flag: 'wx' });
  });
}
