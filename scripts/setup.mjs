// Installs the packages in the lock file, unless they are there already.
import fs from 'node:fs';
import { fromRoot, giveUp, readJson, run, say } from './project.mjs';

/** @typedef {{ version: string, optional?: boolean }} Locked */

/** @param {[string, Locked]} entry */
function isInPlace([folder, { version, optional }]) {
  if (!folder || optional) return true;
  const manifest = fromRoot(folder, 'package.json');
  return fs.existsSync(manifest) && /** @type {Locked} */ (readJson(manifest)).version === version;
}

const { packages } = /** @type {{ packages: Record<string, Locked> }} */ (readJson(fromRoot('package-lock.json')));
if (!Object.entries(packages).every(isInPlace)) {
  const npm = process.env.npm_execpath ?? giveUp('Run this through npm, as in "npm test".');
  say('Installing the packages in package-lock.json.');
  // An outer `npm install --global` or `npm pack --dry-run` hands its flags down through the environment.
  const inherited = ['--global=false', '--location=project', '--dry-run=false', `--prefix=${fromRoot()}`];
  const flags = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', ...inherited];
  if (!run(process.execPath, [npm, 'ci', ...flags])) giveUp('"npm ci" failed. Check the connection to your registry.');
}
