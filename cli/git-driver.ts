// What git runs for a scene, once a repository is set up. It is one file, so that the repository can keep a copy.
import { spawnSync } from 'node:child_process';
import { diff } from '../core/compare/diff';
import { textReport } from '../core/compare/report';
import { readVersion } from '../core/compare/versions';
import { UnreadableError } from '../core/document/parse';
import { messageOf } from '../core/errors';
import { printable, readBytes } from './command';
import { printLines, versionAt } from './diff';
import { mergeFiles, type Sides } from './merge';

const git = (...args: string[]): number => spawnSync('git', ['--no-pager', ...args], { stdio: 'inherit' }).status ?? 2;

/** Other programs have a `scene.json` too. */
async function isForeign(file: string): Promise<boolean> {
  try {
    return !readVersion(await readBytes(file));
  } catch (error) {
    return error instanceof UnreadableError && error.kind === 'foreign';
  }
}

/** Git gives only the name for a file that is being merged, and the new name last for one that was renamed. */
async function showDiff([name = '', old, , , file, , , newName = name]: string[]): Promise<number> {
  const title = newName === name ? name : `${name} → ${newName}`;
  if (!old || !file) return (printLines([`${title} has conflicts.`]), 0);
  try {
    const comparison = diff(await versionAt(old, `${name} (old)`), await versionAt(file, `${newName} (new)`));
    const lines = [...textReport(comparison), ...comparison.notes];
    printLines([
      title,
      ...(lines.length ? lines : ['Only its formatting, name or mode has changed.']).map((line) => `  ${line}`),
      '',
    ]);
  } catch (error) {
    printLines([`${messageOf(error)} Showing ${title} as text.`]);
    git('diff', '--no-index', '--no-ext-diff', '--', old, file);
  }
  // Any other code would stop git before the next file.
  return 0;
}

async function mergeForGit([base = '', ours = '', theirs = '', name = '']: string[]): Promise<number> {
  try {
    const names = ['base', 'ours', 'theirs'].map((side) => `${name} (${side})`) as Sides;
    if (!(await mergeFiles([base, ours, theirs], names, ours, name))) return 0;
    console.error('Run "Scenewright: Resolve Conflicts" in VS Code to choose.');
    return 1;
  } catch (error) {
    if ((await isForeign(ours)) && (await isForeign(theirs)))
      return Math.min(1, git('merge-file', '-L', 'ours', '-L', 'base', '-L', 'theirs', '--', ours, base, theirs));
    console.error(printable(messageOf(error)));
    return 2;
  }
}

const [command, ...args] = process.argv.slice(2);
// A pager may leave early.
process.stdout.on('error', () => process.exit(command === 'merge' ? 2 : 0));
process.exitCode = await (command === 'merge' ? mergeForGit(args) : showDiff(args));
