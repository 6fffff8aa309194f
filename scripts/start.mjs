// Opens a copy of the example in a throwaway profile that has the packaged extension.
import fs from 'node:fs';
import path from 'node:path';
import { findCodeServer, startCodeServer } from './hosts/code-server.mjs';
import { downloadDesktop, findDesktopCli, runDesktopCli } from './hosts/desktop.mjs';
import { installOpener } from './hosts/opener.mjs';
import { makeProfile } from './hosts/profile.mjs';
import { fromRoot, giveUp, say, VSIX } from './project.mjs';

const EXAMPLE = 'tumble.scene.json';
const HINT = 'Press F1 and run "Scenewright: Play". This profile and its files are deleted afterwards.';

const profile = makeProfile();
fs.copyFileSync(fromRoot('media/examples', EXAMPLE), path.join(profile.workspace, EXAMPLE));
installOpener(profile.extensions, EXAMPLE);

const code = findDesktopCli();
const codeServer = code ? undefined : findCodeServer();
if (codeServer) {
  const server = await startCodeServer(codeServer, { vsix: VSIX, profile });
  console.log(`\nOpen ${server.url()}\n`);
  say(`${HINT} Ctrl+C stops the server.`);
  await server.exited;
} else {
  const cli = code ?? (await downloadDesktop()).cli;
  const { flags, workspace } = profile;
  if (!runDesktopCli(cli, [...flags, '--install-extension', VSIX])) giveUp(`${cli} could not install the extension.`);
  say(HINT);
  // `--verbose` waits for the window. `--wait` would return, and delete the profile, when the example's tab closes.
  const window = ['--disable-workspace-trust', '--new-window', '--verbose', workspace];
  if (!runDesktopCli(cli, [...flags, ...window], { stdio: 'ignore' })) giveUp(`${cli} could not open a window.`);
}
