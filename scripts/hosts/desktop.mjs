// VS Code as a desktop program.
import { downloadAndUnzipVSCode, resolveCliPathFromVSCodeExecutablePath } from '@vscode/test-electron';
import fs from 'node:fs';
import { findOnPath, fromRoot, giveUp, run, say } from '../project.mjs';

export const HOW_TO_GET_A_HOST =
  'Put "code-server" on PATH (https://coder.com/docs/code-server/install), ' +
  'or install micromamba (https://mamba.readthedocs.io), which fetches it from conda-forge.';

/** Not the `code` of a remote terminal, which ignores a profile and would install into the user's own. */
export function findDesktopCli() {
  const code = findOnPath('code');
  return code && !fs.realpathSync(code).includes('remote-cli') ? code : undefined;
}

export async function downloadDesktop() {
  say('Downloading VS Code with @vscode/test-electron.');
  const program = await downloadAndUnzipVSCode({ cachePath: fromRoot('.vscode-test') }).catch(() =>
    giveUp(`No VS Code was found, and none could be downloaded. ${HOW_TO_GET_A_HOST}`),
  );
  return { program, cli: resolveCliPathFromVSCodeExecutablePath(program) };
}

/**
 * @param {string} cli
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function runDesktopCli(cli, args, options) {
  // On Windows it is a batch file, which only a shell can start.
  if (!cli.endsWith('.cmd')) return run(cli, args, options);
  return run([cli, ...args].map((word) => `"${word}"`).join(' '), [], { ...options, shell: true });
}
