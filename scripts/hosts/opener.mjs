import fs from 'node:fs';
import path from 'node:path';

const MANIFEST = {
  name: 'example-opener',
  publisher: 'scenewright',
  version: '1.0.0',
  engines: { vscode: '^1.100.0' },
  main: 'main.cjs',
  activationEvents: ['onStartupFinished'],
};

/**
 * Puts an extension into a new profile that opens one file of the workspace in Scenewright, in a window with no tabs.
 * A file named at launch would open as text, because a new profile has not yet heard of our editor.
 * @param {string} extensions The profile's folder of extensions, before anything is installed.
 * @param {string} name
 */
export function installOpener(extensions, name) {
  const folder = path.join(extensions, 'scenewright.example-opener-1.0.0');
  const main = `const { commands, Uri, window, workspace } = require('vscode');
const file = Uri.joinPath(workspace.workspaceFolders[0].uri, ${JSON.stringify(name)});
const hasTabs = () => window.tabGroups.all.some(({ tabs }) => tabs.length);
exports.activate = () => hasTabs() || commands.executeCommand('vscode.openWith', file, 'scenewright.editor');
`;
  fs.mkdirSync(folder, { recursive: true });
  fs.writeFileSync(path.join(folder, 'package.json'), JSON.stringify(MANIFEST));
  fs.writeFileSync(path.join(folder, MANIFEST.main), main);
}
