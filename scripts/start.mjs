// Opens a copy of the example in a throwaway profile that has the packaged extension.
import fs from 'node:fs';
import path from 'node:path';
import { findCodeServer, startCodeServer } from './hosts/code-server.mjs';
import { downloadDesktop, findDesktopCli, runDesktopCli } from './hosts/desktop.mjs';
import { makeProfile } from './hosts/profile.mjs';
import { fromRoot, giveUp, say, VSIX } from './project.mjs';

const EXAMPLE = 'tumble.scene.json';
const ADVICE = 'Press F1 and run "Scenewright: Play". This profile and its files are deleted afterwards.';
// A new profile would otherwise open the file as text, before it has heard of the extension.
const settings = { 'workbench.editorAssociations': { '*.scene.json': 'scenewright.editor' } };

/** @param {string} workspace */
function copyExample(workspace) {
  const file = path.join(workspace, EXAMPLE);
  fs.copyFileSync(fromRoot('media/examples', EXAMPLE), file);
  return file;
}

const code = findDesktopCli();
const codeServer = code ? undefined : findCodeServer();
if (codeServer) {
  const server = await startCodeServer(codeServer, { vsix: VSIX, settings });
  console.log(`\nOpen ${server.url([['openFile', server.uriOf(copyExample(server.workspace))]])}\n`);
  say(`${ADVICE} Ctrl+C stops the server.`);
  await server.exited;
} else {
  const cli = code ?? (await downloadDesktop()).cli;
  const { flags, workspace } = makeProfile(settings);
  if (!runDesktopCli(cli, [...flags, '--install-extension', VSIX])) giveUp(`${cli} could not install the extension.`);
  say(ADVICE);
  // `--verbose` waits for the window. `--wait` would return, and delete the profile, when the example's tab closes.
  const window = ['--disable-workspace-trust', '--new-window', '--verbose', workspace, copyExample(workspace)];
  if (!runDesktopCli(cli, [...flags, ...window], { stdio: 'ignore' })) giveUp(`${cli} could not open a window.`);
}
