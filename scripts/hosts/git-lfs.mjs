import path from 'node:path';
import { findOnPath, giveUp } from '../project.mjs';
import { installFromCondaForge, installFromDebian } from './install.mjs';

/** Puts Git LFS on this process's PATH. If it is missing, it installs Debian's as root, or else conda-forge's. */
export function requireGitLfs() {
  if (!findOnPath('git-lfs')) installFromDebian(['git-lfs']);
  if (findOnPath('git-lfs')) return;
  const prefix = installFromCondaForge('git-lfs', '3') ?? giveUp('The tests need Git LFS. Install it.');
  process.env.PATH += path.delimiter + path.join(prefix, 'bin');
}
