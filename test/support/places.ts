import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { fromRoot } from '../../scripts/project.mjs';

export { fromRoot };

/** Real files by other authors, which are not part of this repository. */
const SAMPLES = process.env.SCENEWRIGHT_SAMPLES ?? fromRoot('../shared/samples');

/** The path of a sample. Without the samples, the test reports itself skipped. */
export function sample(context, name) {
  if (!fs.existsSync(SAMPLES)) context.skip();
  return path.join(SAMPLES, name);
}

let scratch;

/** A new, empty folder, with a space and an accent in its path. */
export function scratchFolder() {
  if (!scratch) {
    scratch = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'scenewright tést ')));
    process.once('exit', () => fs.rmSync(scratch, { recursive: true, force: true }));
  }
  return fs.mkdtempSync(path.join(scratch, 'case-'));
}
