// Gets the programs that the tests need and that npm does not have.
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findOnPath, run, say } from '../project.mjs';

const CACHE = path.join(process.env.XDG_CACHE_HOME ?? path.join(os.homedir(), '.cache'), 'scenewright');

/** Does nothing without apt, or for anyone but root. @param {string[]} packages */
export function installFromDebian(packages) {
  const apt = findOnPath('apt-get');
  if (!apt || process.getuid?.() !== 0) return;
  say(`Installing Debian's ${packages[0]} package.`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  if (run(apt, ['update', '-qq'], options))
    run(apt, ['install', '-qq', '--yes', '--no-install-recommends', ...packages], options);
}

/**
 * Installs a package once, if micromamba is there to do it.
 * @param {string} name
 * @param {string} version
 * @param {string} program One that it brings.
 * @param {'win-64'} [platform] Another than this machine's.
 * @returns {string | undefined} Its prefix.
 */
export function installFromCondaForge(name, version, program = name, platform = undefined) {
  const [prefix, micromamba] = [path.join(CACHE, platform ? `${name}-${platform}` : name), findOnPath('micromamba')];
  const isThere = () => fs.existsSync(path.join(prefix, platform ? `${program}.exe` : `bin/${program}`));
  if (!isThere() && micromamba) {
    say(`Installing ${name} ${version} from conda-forge into ${prefix}.`);
    const source = ['--override-channels', '--channel', 'conda-forge', ...(platform ? ['--platform', platform] : [])];
    if (!run(micromamba, ['create', '--yes', '--quiet', '--prefix', prefix, ...source, `${name}=${version}`]))
      fs.rmSync(prefix, { recursive: true, force: true });
  }
  return isThere() ? prefix : undefined;
}
