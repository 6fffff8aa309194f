// Asks git about a repository. No shell is involved. Only a filter, such as Git LFS, may reach the network.
import { execFile } from 'node:child_process';
import fs from 'node:fs/promises';
import path from 'node:path';
import { isLfsPointer } from '../document/parse';
import { messageOf, UserError } from '../errors';
import { codeOf } from './atomic-write';
import { linkBetween } from './link-between';
import { isSameFile, realPathOf } from './real-path';

export interface Commit {
  hash: string;
  short: string;
  subject: string;
  author: string;
  /** Such as "3 days ago". */
  age: string;
}

/** A commit, or one of these. The numbers are the stages of a file that is being merged. */
export const [INDEX, BASE, OURS, THEIRS] = ['', ':1', ':2', ':3'] as const;

const MAX_COMMITS = 200;

class GitError extends UserError {}

function runGit(git: string, folder: string, args: string[], input?: Uint8Array): Promise<Buffer> {
  const options = {
    encoding: 'buffer',
    maxBuffer: Infinity,
    env: { ...process.env, GIT_OPTIONAL_LOCKS: '0', GIT_LITERAL_PATHSPECS: '1', GIT_LFS_SKIP_SMUDGE: '0' },
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(git, ['-C', folder, ...args], options, (error, stdout, stderr) => {
      if (!error) resolve(stdout);
      else if (codeOf(error) === 'ENOENT')
        reject(new UserError('Git was not found. Install it, and put it on the PATH.'));
      else reject(new GitError(`git ${args[0]} failed. ${stderr.toString().trim()}`));
    });
    // Git may fail before it has read everything, which its exit code tells.
    child.stdin?.on('error', () => {}).end(input);
  });
}

/** For commands whose non-zero exit code only means "no". */
function orNothing<T>(asking: Promise<T>): Promise<T | undefined> {
  return asking.catch((error: unknown) => (error instanceof GitError ? undefined : Promise.reject(error as Error)));
}

const explainFilter =
  (name: string) =>
  (error: unknown): never => {
    const reason = messageOf(error);
    if (/'lfs' is not a git command|git-lfs.*not found/.test(reason))
      throw new UserError(
        `A version of ${name} is in Git LFS, which is not installed. Install it, and run "git lfs install".`,
      );
    if (/\blfs\b/i.test(reason))
      throw new UserError(
        `A version of ${name} is in Git LFS, and is neither in this clone nor to be had from its server. Run "git lfs fetch --all" to see why, or to get it.`,
      );
    throw new UserError(`Git's filter for ${name} failed. ${reason}`);
  };

export class Repository {
  private constructor(
    readonly root: string,
    /** `.git`, which all of a repository's work trees share. */
    readonly gitFolder: string,
    /** Holds this work tree's own HEAD and index. */
    readonly stateFolder: string,
    private readonly git: string,
  ) {}

  /** Nothing outside a repository. The folder need not exist any more. */
  static async around(folder: string, git = 'git'): Promise<Repository | undefined> {
    const exists = await fs.stat(folder).catch(() => undefined);
    if (!exists && path.dirname(folder) !== folder) return Repository.around(path.dirname(folder), git);
    // `--show-cdup` is preferred to `--show-toplevel`, so that a path through a symbolic link keeps its spelling.
    const answer = await orNothing(
      runGit(git, folder, [
        'rev-parse',
        '--is-inside-work-tree',
        '--show-cdup',
        '--git-common-dir',
        '--show-toplevel',
        '--absolute-git-dir',
      ]),
    );
    const [isInside, up = '', gitFolder = '', top = '', stateFolder = ''] = answer?.toString().split(/\r?\n/) ?? [];
    if (isInside !== 'true') return undefined;
    const spelled = path.resolve(folder, up);
    const root = (await isSameFile(spelled, top)) ? spelled : top;
    return new Repository(root, path.resolve(await realPathOf(folder), gitFolder), path.resolve(stateFolder), git);
  }

  /** Git's name for a file. */
  nameOf(file: string): string {
    return linkBetween(this.root, file);
  }

  async text(...args: string[]): Promise<string> {
    return (await this.run(args)).toString();
  }

  /** The output without its final newline, or `undefined` if git exits with an error. */
  async ask(...args: string[]): Promise<string | undefined> {
    return (await orNothing(this.text(...args)))?.replace(/\r?\n$/, '');
  }

  /** Changes when the content does. Nothing if that version has no such file. */
  blobOf(version: string, name: string): Promise<string | undefined> {
    return this.ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${version || ':0'}:${name}`);
  }

  /** As a checkout would write it under that name: through git's filters, such as Git LFS. */
  async readBlob(blob: string, name: string): Promise<Uint8Array> {
    const filtered = await this.run(['cat-file', '--filters', `--path=${name}`, blob]).catch(explainFilter(name));
    // The name may have left Git LFS since, or its filter may be set to skip files.
    return this.followPointer(filtered, name);
  }

  async read(version: string, name: string): Promise<Uint8Array | undefined> {
    const blob = await this.blobOf(version, name);
    return blob ? this.readBlob(blob, name) : undefined;
  }

  /** From content as git stores it to content as it is checked out. */
  async smudge(stored: Uint8Array, name: string): Promise<Uint8Array> {
    return this.readBlob(await this.store(stored, '--no-filters'), name);
  }

  /** The reverse of `smudge`. Git LFS keeps the content, and gives its pointer. */
  async clean(content: Uint8Array, name: string): Promise<Uint8Array> {
    return this.run(['cat-file', 'blob', await this.store(content, `--path=${name}`)]);
  }

  /** The content that a Git LFS pointer stands for. Any other bytes stay as they are. */
  async followPointer(bytes: Uint8Array, name: string): Promise<Uint8Array> {
    return isLfsPointer(bytes) ? this.run(['lfs', 'smudge'], bytes).catch(explainFilter(name)) : bytes;
  }

  /** Puts content into Git LFS, whatever the attributes say. */
  makePointer(content: Uint8Array): Promise<Uint8Array> {
    return this.run(['lfs', 'clean'], content);
  }

  /** By name, for those files that give the attribute a value. */
  async attributesOf(names: readonly string[], attribute: string): Promise<Map<string, string>> {
    const answer = await this.run(['check-attr', '--stdin', '-z', attribute], Buffer.from(names.join('\0') + '\0'));
    const found = [...answer.toString().matchAll(/([^\0]*)\0[^\0]*\0([^\0]*)\0/g)];
    return new Map(
      found.flatMap(([, name, value]) => (/^(unspecified|unset|set)$/.test(value!) ? [] : [[name!, value!]])),
    );
  }

  private run(args: string[], input?: Uint8Array): Promise<Buffer> {
    return runGit(this.git, this.root, args, input);
  }

  private async store(bytes: Uint8Array, flag: string): Promise<string> {
    return (await this.run(['hash-object', '-w', '--stdin', flag], bytes)).toString().trim();
  }

  /** The files that `old` has and `version` has not, each with its new name where git sees one. */
  async goneSince(old: string, version: string | undefined): Promise<{ name: string; newName?: string }[]> {
    // Without a version, git compares with the working tree.
    const span = (version === INDEX ? ['--cached', old] : [old, version ?? '']).filter(Boolean);
    const flags = ['--name-status', '--no-ext-diff', '--no-relative', '-M', '-z', '--diff-filter=RD'];
    const listing = (await this.ask('diff', ...flags, ...span, '--')) ?? '';
    return [...listing.matchAll(/R\d*\0([^\0]*)\0([^\0]*)\0|D\0([^\0]*)\0/g)].map(([, name, newName, deleted]) => ({
      name: (name ?? deleted)!,
      newName,
    }));
  }

  /** The files that differ from HEAD or are untracked. */
  async changedNames(): Promise<string[]> {
    const listing = await this.text('status', '--porcelain', '--no-renames', '--untracked-files=all', '-z');
    return listing
      .split('\0')
      .filter(Boolean)
      .map((entry) => entry.slice(3));
  }

  /** The commits that changed a file, newest first, each with the name that the file had then. */
  async history(name: string): Promise<(Commit & { name: string })[]> {
    const format = '--format=%x01%H%x00%h%x00%s%x00%an%x00%ar';
    const log = await this.ask(
      'log',
      '--follow',
      '--no-show-signature',
      '--name-only',
      '-z',
      format,
      `-${MAX_COMMITS}`,
      '--',
      name,
    );
    return (log?.split('\x01').slice(1) ?? []).map((entry) => {
      const [hash = '', short = '', subject = '', author = '', age = '', then = ''] = entry.split('\0');
      return { hash, short, subject, author, age, name: then.replace(/^\n/, '') || name };
    });
  }

  commitOf(version: string): Promise<string | undefined> {
    return this.ask('rev-parse', '--verify', '--quiet', '--end-of-options', `${version}^{commit}`);
  }

  async unmergedNames(...among: string[]): Promise<string[]> {
    const entries = (await this.text('ls-files', '--unmerged', '-z', '--', ...among)).split('\0').filter(Boolean);
    return [...new Set(entries.map((entry) => entry.slice(entry.indexOf('\t') + 1)))];
  }

  /** Which branches or commits a merge, rebase or cherry-pick is joining. */
  async sideNames(): Promise<{ ours: string; theirs: string }> {
    const describe = (version: string) => this.ask('log', '-1', '--no-show-signature', '--format=%h %s', version, '--');
    const merged = await this.ask('for-each-ref', '--count=1', '--format=%(refname:short)', '--points-at=MERGE_HEAD');
    let theirs = merged;
    for (const head of ['MERGE_HEAD', 'CHERRY_PICK_HEAD', 'REVERT_HEAD', 'REBASE_HEAD'])
      theirs ||= await describe(head);
    return {
      ours: (await this.ask('symbolic-ref', '--short', '--quiet', 'HEAD')) ?? (await describe('HEAD')) ?? '',
      theirs: theirs ?? '',
    };
  }
}
