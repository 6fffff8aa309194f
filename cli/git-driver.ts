// What git runs for a scene, once a repository is set up. It is one file, so that the repository can keep a copy.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { isatty } from 'node:tty';
import { diff } from '../core/compare/diff/diff';
import { textReport } from '../core/compare/diff/report';
import { UnreadableError } from '../core/document/unreadable';
import { messageOf } from '../core/errors';
import type { AssetSource } from '../core/model/files/assets';
import { readVersion } from '../core/model/formats/open';
import { assetsBeside } from '../core/node/disk-assets';
import { INDEX, Repository } from '../core/node/git';
import { assetsInVersion } from '../core/node/git-assets';
import { linksIn } from '../core/prefabs/sources';
import { prefabIdsIn } from '../core/prefabs/world-sources';
import { printable } from '../kit/cli/command';
import '../registry/model';
import { expandedPair, printLines, readContent, versionAt } from './diff';
import { printPatch, type DiffSide } from './git-patch';
import { mergeFiles, type Sides } from './merge';

const SIDES: Sides = ['base', 'ours', 'theirs'];

/** Other programs have a `scene.json` too. */
async function isForeign(file: string): Promise<boolean> {
  try {
    return !readVersion(await readContent(file));
  } catch (error) {
    return error instanceof UnreadableError && error.kind === 'foreign';
  }
}

/** Whether the output goes to a terminal or a pager. A shell started from the pager also has git's variable. */
const isReadByPerson = (): boolean =>
  isatty(1) || (process.env.GIT_PAGER_IN_USE === 'true' && !fs.fstatSync(1).isFile());

/** Git gives only the name for a file that is being merged, and the new name last for one that was renamed or copied. */
async function showDiff([name = '', ...rest]: string[]): Promise<number> {
  if (!rest.length) return (printLines([isReadByPerson() ? `${name} has conflicts.` : `* Unmerged path ${name}`]), 0);
  const [newName = name, header = ''] = rest.slice(6);
  const sideOf = (name: string, [file = '', blob = '', mode = '']: string[]): DiffSide => ({ name, file, blob, mode });
  const [old, current] = [sideOf(name, rest), sideOf(newName, rest.slice(3))];
  if (isReadByPerson() && (await showByNode(old, current))) return 0;
  // A patch for a copy must not remove the original.
  printPatch(/^copy from /m.test(header) ? { ...old, blob: '.' } : old, current);
  // Any other code would stop git before the next file.
  return 0;
}

/**
 * The prefabs that went with a version. Git names only the blob, so this looks for where that is. Both sides use the new
 * side's, because a change to a prefab is listed under its own file.
 */
async function assetsOfSide({ name, file, blob }: DiffSide): Promise<AssetSource | undefined> {
  const onDisk = assetsBeside(name);
  if (path.resolve(file) === path.resolve(name) || /^0+$/.test(blob)) return onDisk;
  const repository = await Repository.around(process.cwd());
  const commits = await repository?.ask('log', '--all', '--reverse', '--format=%H', `--find-object=${blob}`);
  for (const version of [...(commits?.split('\n').filter(Boolean) ?? []), INDEX])
    if ((await repository?.blobOf(version, name)) === blob)
      return assetsInVersion(repository!, version, path.resolve(name), onDisk);
  return undefined;
}

async function showByNode(old: DiffSide, current: DiffSide): Promise<boolean> {
  const title = current.name === old.name ? old.name : `${old.name} → ${current.name}`;
  try {
    const versions = [
      await versionAt(old.file, `${old.name} (old)`),
      await versionAt(current.file, `${current.name} (new)`),
    ];
    const hasPrefabs = versions.some(
      (format) => format && (format.kind === 'scene' ? linksIn : prefabIdsIn)(format.tree.root.value).length,
    );
    const assets = hasPrefabs && versions[1] && old.name === current.name ? await assetsOfSide(current) : undefined;
    const [before, after] = assets ? await expandedPair(versions, [assets, assets]) : versions;
    const comparison = diff(before, after);
    const lines = [...textReport(comparison), ...comparison.notes];
    if (!lines.length) lines.push('Only its formatting, name or mode has changed.');
    printLines([title, ...lines.map((line) => `  ${line}`), '']);
    return true;
  } catch (error) {
    printLines([`${messageOf(error)} Showing ${title} as text.`]);
    return false;
  }
}

/** Git hands over the versions as it stores them, and stores the result as it finds it in ours. */
async function mergeForGit([base = '', ours = '', theirs = '', name = '']: string[]): Promise<number> {
  const repository = await Repository.around(process.cwd());
  const [filter] = (await repository?.attributesOf([name], 'filter'))?.values() ?? [];
  if (!repository || !filter) return mergeContents([base, ours, theirs], name);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'scenewright-'));
  try {
    const copies = SIDES.map((side) => path.join(scratch, side)) as Sides;
    for (const [i, file] of [base, ours, theirs].entries()) {
      const stored = fs.readFileSync(file);
      // An empty base means that there was no such file.
      fs.writeFileSync(copies[i]!, stored.length ? await repository.smudge(stored, name) : stored);
    }
    const code = await mergeContents(copies, name);
    if (code < 2) fs.writeFileSync(ours, await repository.clean(fs.readFileSync(copies[1]), name));
    return code;
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

async function mergeContents(files: Sides, name: string): Promise<number> {
  const [base, ours, theirs] = files;
  try {
    if (!(await mergeFiles(files, SIDES.map((side) => `${name} (${side})`) as Sides, ours, name))) return 0;
    console.error('Run "Scenewright: Resolve Conflicts" in VS Code to choose.');
    return 1;
  } catch (error) {
    if (!(await isForeign(ours)) || !(await isForeign(theirs))) throw error;
    const args = ['merge-file', '-L', 'ours', '-L', 'base', '-L', 'theirs', '--', ours, base, theirs];
    return Math.min(1, spawnSync('git', args, { stdio: 'inherit' }).status ?? 2);
  }
}

const [command, ...args] = process.argv.slice(2);
// A pager may close the pipe early.
process.stdout.on('error', () => process.exit(command === 'merge' ? 2 : 0));
process.exitCode = await (command === 'merge' ? mergeForGit(args) : showDiff(args)).catch((error: unknown) => {
  if ((error as { signal?: string }).signal === 'SIGPIPE') return 0;
  console.error(printable(messageOf(error)));
  return 2;
});
