// VS Code in a browser, on loopback, with a profile that is thrown away.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { findOnPath } from '../project.mjs';
import { installFromCondaForge } from './install.mjs';
import { makeProfile } from './profile.mjs';

const VERSION = '4.114';

/** @typedef {[program: string, ...args: string[]]} Launcher */

/**
 * conda's own wrapper splits arguments at spaces, and takes whichever Node is on PATH.
 * @param {string} prefix
 * @returns {Launcher | undefined}
 */
function inCondaPrefix(prefix) {
  const [node, entry] = [path.join(prefix, 'bin/node'), path.join(prefix, 'share/code-server/out/node/entry.js')];
  return fs.existsSync(node) && fs.existsSync(entry) ? [node, entry] : undefined;
}

export const installCodeServer = () => installFromCondaForge('code-server', VERSION);

/** @returns {Launcher | undefined} From PATH, or from conda-forge if micromamba is there to install it. */
export function findCodeServer() {
  const onPath = findOnPath('code-server');
  if (onPath) return inCondaPrefix(path.resolve(onPath, '../..')) ?? [onPath];
  const prefix = installCodeServer();
  return prefix ? inCondaPrefix(prefix) : undefined;
}

/**
 * @param {Launcher} launcher
 * @param {{ profile?: ReturnType<typeof makeProfile>, vsix?: string | string[], asksForTrust?: boolean, hasProxy?: boolean, env?: Record<string, string> }} options
 */
export async function startCodeServer([program, ...leading], options) {
  const { profile = makeProfile(), vsix, asksForTrust, env: extra } = options;
  const config = path.join(profile.folder, 'config.yaml');
  fs.writeFileSync(config, 'auth: none\n');
  const common = [...leading, '--config', config, ...profile.flags, '--disable-update-check'];
  // PORT would override the address, and the hook would hand our folder to a VS Code that is already running.
  const cleared = { PORT: undefined, CODE_SERVER_HOST: undefined, VSCODE_IPC_HOOK_CLI: undefined };
  const homes = { XDG_DATA_HOME: profile.folder, XDG_CONFIG_HOME: profile.folder };
  const env = { ...process.env, ...cleared, ...homes, EXTENSIONS_GALLERY: '{}', ...extra };

  for (const file of [vsix ?? []].flat()) {
    const { status, stderr } = spawnSync(program, [...common, '--install-extension', file], { env, encoding: 'utf8' });
    if (status !== 0) throw new Error(`code-server did not install ${file}:\n${stderr}`);
  }

  const flags = ['--bind-addr', '127.0.0.1:0', '--disable-getting-started-override', '--ignore-last-opened'];
  if (!options.hasProxy) flags.push('--disable-proxy');
  if (!asksForTrust) flags.push('--disable-workspace-trust');
  const server = spawn(program, [...common, ...flags], { env, detached: true, stdio: ['ignore', 'pipe', 'pipe'] });
  const { exited, stop } = supervise(server);

  let log = '';
  /** @type {string} */
  const origin = await new Promise((resolve, reject) => {
    for (const stream of [server.stdout, server.stderr]) {
      stream.on('data', (/** @type {Buffer} */ chunk) => {
        const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec((log = (log + chunk.toString()).slice(-8000)));
        if (address?.[1]) resolve(address[1]);
      });
    }
    exited.then(() => reject(new Error(`code-server ended before it was listening:\n${log}`)), reject);
  });

  return { ...addressesOf(origin, profile.workspace), exited, stop };
}

/** @param {import('node:child_process').ChildProcess} server In a group of its own, so that its extension hosts end with it. */
export function supervise(server) {
  const exited = once(server, 'exit');
  const kill = () => {
    if (server.pid && server.exitCode === null && !server.signalCode) process.kill(-server.pid, 'SIGKILL');
  };
  process.prependOnceListener('exit', kill);
  const stop = async () => {
    kill();
    await exited;
  };
  return { exited, stop };
}

/**
 * @param {string} origin
 * @param {string} workspace
 * @param {(file: string) => string} uriPathOf How the server spells one of this machine's paths in a URI.
 */
export function addressesOf(origin, workspace, uriPathOf = (file) => file) {
  return {
    origin,
    workspace,
    /** @param {string} file */
    uriOf: (file) => `vscode-remote://${new URL(origin).host}${encodeURI(uriPathOf(file))}`,
    /** @param {[string, string][]} payload */
    url: (payload = []) =>
      `${origin}/?folder=${encodeURIComponent(uriPathOf(workspace))}${payload.length ? `&payload=${encodeURIComponent(JSON.stringify(payload))}` : ''}`,
  };
}
