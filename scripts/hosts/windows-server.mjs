// VS Code's server as a win32 process, which makes its extension host one too.
import fs from 'node:fs';
import path from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { giveUp } from '../project.mjs';
import { addressesOf, installCodeServer, supervise } from './code-server.mjs';
import { makeProfile } from './profile.mjs';

/** The workbench takes its keys and its idea of a path from this. */
export const WINDOWS_USER_AGENT =
  'Mozilla/5.0 (Windows NT 10.0; Win64; x64) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Safari/537.36';

/** The server's native modules, which code-server has only for Linux. */
const STAND_INS = {
  '@parcel/watcher': `const fs = require('node:fs');
const path = require('node:path');
exports.subscribe = async (folder, report) => {
  const watcher = fs.watch(folder, { recursive: true }, (kind, name) => {
    const file = path.join(folder, name ?? '');
    report(null, [{ path: file, type: !fs.existsSync(file) ? 'delete' : kind === 'rename' ? 'create' : 'update' }]);
  });
  watcher.on('error', (error) => report(error, []));
  return { unsubscribe: async () => watcher.close() };
};`,
  '@vscode/deviceid': "exports.getDeviceId = async () => 'none';",
  '@vscode/native-watchdog': 'exports.start = () => {};',
  '@vscode/spdlog': `exports.setFlushOn = () => {};
exports.createAsyncRotatingLogger = async () => new Proxy({}, { get: (_, name) => (name === 'then' ? undefined : () => {}) });`,
  '@vscode/windows-registry': 'exports.GetStringRegKey = () => {};\nexports.GetDWORDRegKey = () => {};',
};

/**
 * @param {import('./wine.mjs').Wine} wine
 * @returns {string} The script that starts a copy of the server, on drive C:.
 */
function installServer(wine) {
  const copy = path.join(wine.drives.C, 'Program Files/VS Code Server');
  if (!fs.existsSync(copy)) {
    const prefix =
      installCodeServer() ?? giveUp("The windows stage needs micromamba, to get conda-forge's code-server.");
    fs.cpSync(path.join(prefix, 'share/code-server/lib/vscode'), copy, { recursive: true, verbatimSymlinks: true });
    for (const [name, source] of Object.entries(STAND_INS)) {
      const folder = path.join(copy, 'node_modules', name);
      fs.rmSync(folder, { recursive: true, force: true });
      fs.mkdirSync(folder);
      fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify({ name, main: 'index.js' }));
      fs.writeFileSync(path.join(folder, 'index.js'), source);
    }
  }
  return wine.pathOf(path.join(copy, 'out/server-main.js'));
}

/**
 * @param {import('./wine.mjs').Wine} wine
 * @param {{ settings?: object, vsix?: string, env?: Record<string, string> }} options
 */
export async function startWindowsServer(wine, { settings, vsix, env }) {
  const { folder, data, extensions, workspace } = makeProfile(settings, wine.drives.C);
  const folders = { 'server-data-dir': folder, 'user-data-dir': data, 'extensions-dir': extensions };
  const common = [
    installServer(wine),
    '--accept-server-license-terms',
    '--disable-telemetry',
    ...Object.entries(folders).map(([flag, each]) => `--${flag}=${wine.pathOf(each)}`),
  ];
  const options = { env: { EXTENSIONS_GALLERY: '{}', ...env } };
  if (vsix) {
    const { code, stderr } = await wine.run([...common, '--install-extension', wine.pathOf(vsix)], options);
    if (code !== 0) throw new Error(`The server did not install ${vsix}:\n${stderr}`);
  }

  const flags = ['--host=127.0.0.1', '--port=0', '--without-connection-token', '--disable-workspace-trust'];
  const { child, output } = wine.launch([...common, ...flags, '--disable-update-check'], {
    ...options,
    detached: true,
  });
  const supervised = supervise(child);
  /** @param {string} file */
  const uriPathOf = (file) => `/${wine.pathOf(file).replaceAll('\\', '/')}`;
  for (; child.exitCode === null && !child.signalCode; await setTimeout(100)) {
    const port = /listening on (\d+)\s/.exec(output().stdout)?.[1];
    if (port) return { ...addressesOf(`http://127.0.0.1:${port}`, workspace, uriPathOf), ...supervised };
  }
  throw new Error(`The server ended before it was listening:\n${output().stderr}`);
}
