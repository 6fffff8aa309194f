import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { pretty } from '../support/scenes';
import { until } from '../support/until';

export const command = vscode.commands.executeCommand;
export const activeTab = () => vscode.window.tabGroups.activeTabGroup.activeTab;
export const textOf = (file) => fs.readFileSync(file, 'utf8');
export const namesIn = (file) => JSON.parse(textOf(file)).object.children.map(({ name }) => name);

export function write(name, content) {
  const file = path.join(fs.mkdtempSync(path.join(vscode.workspace.workspaceFolders[0].uri.fsPath, 'scène ')), name);
  fs.writeFileSync(file, typeof content === 'string' || content instanceof Uint8Array ? content : pretty(content));
  return file;
}

export async function open(file, viewType = undefined) {
  await command(
    ...(viewType ? ['vscode.openWith', vscode.Uri.file(file), viewType] : ['vscode.open', vscode.Uri.file(file)]),
  );
  await until('the editor', () => activeTab()?.input instanceof vscode.TabInputCustom);
  return file;
}

export const untilDirty = (isDirty = true) => until(`isDirty to be ${isDirty}`, () => activeTab().isDirty === isDirty);

export async function addToClean(id) {
  await command('scenewright.add', id);
  await untilDirty();
}

export async function save() {
  await command('workbench.action.files.save');
  await untilDirty(false);
}

/** As the Explorer does it. */
export function move(...pairs) {
  const edit = new vscode.WorkspaceEdit();
  for (const [from, to] of pairs) edit.renameFile(vscode.Uri.file(from), vscode.Uri.file(to), { overwrite: true });
  return vscode.workspace.applyEdit(edit);
}

export const problemsOf = (file) =>
  vscode.languages.getDiagnostics(vscode.Uri.file(file)).map(({ range, message, source }) => ({
    line: range.start.line + 1,
    message,
    source,
  }));

// Until VS Code is first idle, or a provider is registered, a new profile would open a scene as text.
suiteSetup(() => vscode.extensions.getExtension('scenewright.scenewright').activate());

teardown(async () => {
  while (activeTab()) {
    const count = vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).length;
    await command('workbench.action.revertAndCloseActiveEditor');
    await until('the tab to close', () => vscode.window.tabGroups.all.flatMap(({ tabs }) => tabs).length < count);
  }
});
