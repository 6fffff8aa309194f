// Real repositories, which owe nothing to the settings of the machine.
import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { offlineEnvironment } from './environment';
import { pretty } from './scenes';

const inherited = Object.entries(offlineEnvironment()).filter(([name]) => !name.startsWith('GIT_'));
const env = { ...Object.fromEntries(inherited), GIT_CONFIG_GLOBAL: os.devNull, GIT_CONFIG_NOSYSTEM: '1' };

/** Runs git in `cwd`, and throws if it fails. */
export function gitIn(cwd) {
  const git = (...args) => execFileSync('git', args, { cwd, env, encoding: 'utf8', stdio: 'pipe' });
  function write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(cwd, name)), { recursive: true });
      fs.writeFileSync(path.join(cwd, name), typeof content === 'string' ? content : pretty(content));
    }
  }
  function commit(files, message) {
    write(files);
    git('add', '--all');
    git('commit', '--message', message);
  }
  function start(files) {
    git('init', '--initial-branch=main');
    git('config', 'user.name', 'Test');
    git('config', 'user.email', 'test@example.invalid');
    commit(files, 'Start');
  }
  /** Commits `ours` to main, and `theirs` to a new branch. */
  function diverge(branch, ours, theirs) {
    git('checkout', '-b', branch);
    commit(theirs, 'Theirs');
    git('checkout', 'main');
    commit(ours, 'Ours');
  }
  /** Moves the files that match into Git LFS, whose objects stay in this repository. */
  function useLfs(pattern) {
    git('lfs', 'install', '--local', '--skip-repo');
    git('lfs', 'track', pattern);
    git('add', '--renormalize', '.');
    commit({}, 'Use LFS');
  }
  return Object.assign(git, { env, write, commit, start, diverge, useLfs });
}
