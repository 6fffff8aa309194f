import * as vscode from 'vscode';
import type { Position } from '../../core/document/parse';
import { sameUri } from './workspace-files';

/** How long VS Code is given to finish replacing a tab. */
const TAB_PATIENCE_MILLISECONDS = 5000;

export function allTabs(): vscode.Tab[] {
  return vscode.window.tabGroups.all.flatMap((group) => group.tabs);
}

/** The file of a text or custom editor's tab. */
export const uriOfTab = ({ input }: vscode.Tab): vscode.Uri | undefined =>
  input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;

/** Resolves once the tabs are as expected, or when they are unlikely to become so. */
export function whenTabs(areReady: () => boolean): Promise<void> {
  return new Promise((resolve) => {
    if (areReady()) return resolve();
    const end = (): void => {
      clearTimeout(timer);
      following.dispose();
      resolve();
    };
    const timer = setTimeout(end, TAB_PATIENCE_MILLISECONDS);
    const following = vscode.window.tabGroups.onDidChangeTabs(() => areReady() && end());
  });
}

/** One side of a diff has no tab of its own. */
export function editorTabsOf(uri: vscode.Uri): vscode.Tab[] {
  return allTabs().filter(({ input }) => input instanceof vscode.TabInputCustom && sameUri(input.uri, uri));
}

export function hasTextTab(uri: vscode.Uri): boolean {
  return allTabs().some(({ input }) => {
    const shown =
      input instanceof vscode.TabInputText ? input.uri : input instanceof vscode.TabInputTextDiff && input.modified;
    return shown && sameUri(shown, uri);
  });
}

export async function openAsText(uri: vscode.Uri, viewColumn?: vscode.ViewColumn, position?: Position): Promise<void> {
  const cursor = position && new vscode.Position(position.line - 1, position.column - 1);
  const selection = cursor && new vscode.Range(cursor, cursor);
  await vscode.commands.executeCommand('vscode.openWith', uri, 'default', { viewColumn, selection, preview: false });
}
