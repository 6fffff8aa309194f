// Git prints no patch for a file that has an external diff driver. This has git make one from the two sides.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';

/** One version of a file, as git passes it to a diff driver. */
export interface DiffSide {
  name: string;
  /** Holds its content, as it would be checked out. */
  file: string;
  /** All zeros for a file in the working tree, and a dot where the side has no such file. */
  blob: string;
  mode: string;
}

const SYMBOLIC_LINK = '120000';
const AS_PATCH = ['--no-pager', 'diff', '--no-ext-diff', '--binary'];

const exists = ({ blob }: DiffSide): boolean => blob !== '.';
const isStored = ({ blob }: DiffSide): boolean => /[1-9a-f]/.test(blob);
const isInRepository = ({ name }: DiffSide): boolean => !path.isAbsolute(name) && !/(^|\/)\.\.?\//.test(name);

/** Prints what `git diff --no-ext-diff --binary` would. The repository's index and objects stay as they are. */
export function printPatch(old: DiffSide, current: DiffSide): void {
  const sides = [old, current].filter(exists);
  const isOutsideGit = !sides.every(isInRepository) || (sides.length === 2 && !sides.some(isStored));
  if (isOutsideGit) return printPatchOfFiles(old.file, current.file);
  const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'scenewright-'));
  try {
    const objects = execFileSync('git', ['rev-parse', '--git-path', 'objects'], { encoding: 'utf8' }).trimEnd();
    fs.mkdirSync(path.join(scratch, 'info'));
    fs.writeFileSync(path.join(scratch, 'info', 'alternates'), `${path.resolve(objects)}\n`);
    const env = { ...process.env, GIT_OBJECT_DIRECTORY: scratch, GIT_INDEX_FILE: path.join(scratch, 'index') };
    const trees = [treeOf(old, current, env), treeOf(current, old, env)];
    execFileSync('git', [...AS_PATCH, '--find-renames', ...trees, '--'], { env, stdio: 'inherit' });
  } finally {
    fs.rmSync(scratch, { recursive: true, force: true });
  }
}

/** For `git diff --no-index`, which exits with 1 for a difference. */
function printPatchOfFiles(old: string, current: string): void {
  try {
    execFileSync('git', [...AS_PATCH, '--no-index', '--', old, current], { stdio: 'inherit' });
  } catch (error) {
    if ((error as { status?: number }).status !== 1) throw error;
  }
}

/** A tree that holds this side alone. */
function treeOf(side: DiffSide, other: DiffSide, env: NodeJS.ProcessEnv): string {
  const settings = ['-c', 'core.splitIndex=false', '-c', 'core.fsmonitor=false', '-c', 'core.safecrlf=false'];
  const git = (...args: string[]): string =>
    execFileSync('git', [...settings, ...args], { env, encoding: 'utf8' }).trimEnd();
  const startIndex = (): void => fs.rmSync(env.GIT_INDEX_FILE!, { force: true });
  const put = (mode: string, blob: string, name: string) =>
    git('update-index', '--add', '--cacheinfo', mode, blob, name);
  let { blob } = side;
  if (exists(side) && !isStored(side)) {
    const file = side.mode === SYMBOLIC_LINK ? side.name : side.file;
    startIndex();
    // Whether git converts line ends depends on those of the version in the index.
    if (isStored(other)) put(other.mode, other.blob, file);
    git('update-index', '--add', '--', file);
    blob = git('rev-parse', `:0:${file}`);
  }
  startIndex();
  if (exists(side)) put(side.mode, blob, side.name);
  return git('write-tree');
}
