// Installs the packages in the lock file, unless they are there already.
import fs from 'node:fs';
import path from 'node:path';
import { fromRoot, giveUp, readJson, run, say } from './project.mjs';

/** @typedef {{ version: string, optional?: boolean }} Locked */

/** @param {[string, Locked]} entry */
function isInPlace([folder, { version, optional }]) {
  if (!folder || optional) return true;
  const manifest = fromRoot(folder, 'package.json');
  return fs.existsSync(manifest) && /** @type {Locked} */ (readJson(manifest)).version === version;
}

/**
 * `npm install --global GIT_URL` prepares its clone with a second npm, which inherits `--global` and links the clone
 * into place. The first npm would then unpack through that link, into a folder that it is about to delete.
 */
function unlinkTemporaryClone() {
  const { _PACOTE_NO_PREPARE_: isClone, npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
  if (!isClone || !prefix || !name) return;
  const place = path.join(prefix, process.platform === 'win32' ? '' : 'lib', 'node_modules', name);
  if (!fs.existsSync(place) || !fs.lstatSync(place).isSymbolicLink()) return;
  if (fs.realpathSync(place) !== fs.realpathSync(fromRoot())) return;
  fs.unlinkSync(place);
  fs.mkdirSync(place);
}

unlinkTemporaryClone();
const { packages } = /** @type {{ packages: Record<string, Locked> }} */ (readJson(fromRoot('package-lock.json')));
if (!Object.entries(packages).every(isInPlace)) {
  const npm = process.env.npm_execpath ?? giveUp('Run this through npm, as in "npm test".');
  say('Installing the packages in package-lock.json.');
  // An outer `npm install --global` or `npm pack --dry-run` hands its flags down through the environment.
  const inherited = ['--global=false', '--location=project', '--dry-run=false', `--prefix=${fromRoot()}`];
  const flags = ['--ignore-scripts', '--include=dev', '--no-audit', '--no-fund', ...inherited];
  if (!run(process.execPath, [npm, 'ci', ...flags])) giveUp('"npm ci" failed. Check the connection to your registry.');
}
