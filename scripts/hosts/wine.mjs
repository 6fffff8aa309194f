// Node for Windows under wine, on drives that are thrown away.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { findOnPath, giveUp, run, say } from '../project.mjs';
import { installFromCondaForge, installFromDebian } from './install.mjs';

const NODE_VERSION = '22';
const MAX_SHUTDOWN_MILLISECONDS = 30_000;

/** @typedef {{ cwd?: string, env?: Record<string, string>, detached?: boolean }} LaunchOptions */

export class Wine {
  #launches = 0;

  /** @param {string} node The path of node.exe. */
  constructor(node) {
    this.node = node;
    this.prefix = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'scenewright-wine-')));
    /** The folder behind each drive. Z: has the rest of this machine. */
    this.drives = { C: path.join(this.prefix, 'drive_c'), D: path.join(this.prefix, 'drive_d'), Z: '' };
    // Without the overrides, wine offers to download .NET and a browser engine.
    const settings = { WINEPREFIX: this.prefix, WINEDEBUG: '-all', WINEDLLOVERRIDES: 'mscoree,mshtml=' };
    this.env = { ...process.env, ...settings, DISPLAY: undefined, LC_ALL: 'C.UTF-8' };
    const quietly = { env: this.env, stdio: /** @type {const} */ ('ignore') };
    process.once('exit', () => {
      run('wineserver', ['--wait'], { ...quietly, timeout: MAX_SHUTDOWN_MILLISECONDS });
      fs.rmSync(this.prefix, { recursive: true, force: true });
    });
    // Node refuses the Windows 7 that wine 8 claims to be.
    if (!run('wine', ['winecfg', '-v', 'win10'], quietly)) giveUp('wine did not start. Try "wine winecfg" to see why.');
    fs.mkdirSync(this.drives.D);
    fs.symlinkSync(this.drives.D, path.join(this.prefix, 'dosdevices/d:'));
  }

  /**
   * What a Windows program calls one of this machine's files.
   * @param {string} file
   */
  pathOf(file) {
    const [letter, root = ''] = Object.entries(this.drives).find(([, each]) => `${file}/`.startsWith(`${each}/`)) ?? [];
    return path.win32.normalize(`${letter}:/${file.slice(root.length)}`);
  }

  /**
   * Starts node.exe. Its output goes to files, because under wine it cannot open a pipe of this machine.
   * @param {string[]} args
   * @param {LaunchOptions} options
   */
  launch(args, options = {}) {
    const name = path.join(this.prefix, `launch-${++this.#launches}`);
    const streams = [fs.openSync(`${name}.out`, 'w'), fs.openSync(`${name}.err`, 'w')];
    const env = { ...this.env, ...options.env };
    const child = spawn('wine', [this.node, ...args], { ...options, env, stdio: ['ignore', ...streams] });
    for (const stream of streams) fs.closeSync(stream);
    const output = () => ({
      stdout: fs.readFileSync(`${name}.out`, 'utf8'),
      stderr: fs.readFileSync(`${name}.err`, 'utf8'),
    });
    return { child, output };
  }

  /**
   * @param {string[]} args
   * @param {LaunchOptions} [options]
   */
  async run(args, options) {
    const { child, output } = this.launch(args, options);
    await once(child, 'exit');
    return { code: child.exitCode, ...output() };
  }
}

/** @type {Wine | undefined} */
let shared;

/** wine comes from PATH, or from Debian's package as root. Node comes from conda-forge. */
export function requireWine() {
  if (shared) return shared;
  if (!findOnPath('wine')) installFromDebian(['wine', 'wine64']);
  const program = findOnPath('wine') ?? giveUp('The windows stage needs 64-bit wine on Linux. Install it.');
  const prefix =
    installFromCondaForge('nodejs', NODE_VERSION, 'node', 'win-64') ??
    giveUp("The windows stage needs micromamba, to get conda-forge's Node for Windows. Install it.");
  say(`Using wine at ${program}, and Node for Windows in ${prefix}.`);
  return (shared = new Wine(path.join(prefix, 'node.exe')));
}
