// Folders on wine's drives, and the command line as a win32 process.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { requireWine } from '../../scripts/hosts/wine.mjs';
import { CLI, folderWith } from '../cli/shell';

export const wine = requireWine();

/** As `folderWith`. Its path has what a Windows path often has, and what a glob would take for a pattern. */
export function folderOn(drive, files = {}) {
  const root = path.join(fs.mkdtempSync(path.join(wine.drives[drive], 'case-')), 'My Scènes (2)');
  const folder = folderWith(files, root);
  return {
    ...folder,
    /** The whole path, as Windows spells it. */
    full: (name) => wine.pathOf(folder.at(name)),
    /** This machine's disk would show two names that differ only in case, or a lock that was left. */
    names: (name = '') => fs.readdirSync(folder.at(name)).sort(),
    async run(...args) {
      const result = await wine.run([wine.pathOf(CLI), ...args], { cwd: root });
      assert.doesNotMatch(result.stdout + result.stderr, /^\s+at .*:\d+:\d+|\.mjs\b/m);
      return result;
    },
  };
}
