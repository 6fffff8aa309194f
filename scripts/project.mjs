// What every script shares. It imports no package, because it runs before they are installed.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('..', import.meta.url));

/** @param {string[]} parts */
export const fromRoot = (...parts) => path.resolve(ROOT, ...parts);

export const VSIX = fromRoot('scenewright.vsix');

/**
 * Progress goes to stderr, so that `npm pack --json` stays readable.
 * @param {string} text
 */
export const say = (text) => console.error(text);

/**
 * Ends the script with a remedy, and no stack trace.
 * @param {string} remedy
 * @returns {never}
 */
export function giveUp(remedy) {
  say(`\n${remedy}`);
  process.exit(1);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {boolean} Whether it succeeded.
 */
export function run(program, args, options = {}) {
  return spawnSync(program, args, { cwd: ROOT, stdio: ['ignore', 2, 2], ...options }).status === 0;
}

/** @param {string} name */
export function findOnPath(name) {
  const endings = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  return (process.env.PATH ?? '')
    .split(path.delimiter)
    .flatMap((folder) => (folder ? endings.map((ending) => path.join(folder, name + ending)) : []))
    .find((file) => fs.statSync(file, { throwIfNoEntry: false })?.isFile());
}

/**
 * @param {string} file
 * @returns {unknown}
 */
export const readJson = (file) => JSON.parse(fs.readFileSync(file, 'utf8'));
