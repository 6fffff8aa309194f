import * as vscode from 'vscode';
import type { Position } from '../../core/document/unreadable';
import { textUriOf } from './archive-text';
import { openZipAt } from './archives';
import { sameUri } from './workspace-files';

/** How long VS Code is given to finish replacing a tab. */
const TAB_TIMEOUT_MILLISECONDS = 5000;

export const allTabs = (): vscode.Tab[] => vscode.window.tabGroups.all.flatMap((group) => group.tabs);

export const groupAt = (column: vscode.ViewColumn | undefined): vscode.TabGroup | undefined =>
  vscode.window.tabGroups.all.find(({ viewColumn }) => viewColumn === column);

/** A round trip to the window, after which the tabs and their dirty state are up to date. */
export const syncTabs = (): Thenable<unknown> => vscode.commands.executeCommand('noop');

export const isDirty = (tab: vscode.Tab): boolean => tab.isDirty;

/** Closes those that have no unsaved edits, and leaves the focus where it is. */
export async function closeCleanTabs(tabs: readonly vscode.Tab[]): Promise<void> {
  const clean = tabs.filter((tab) => !tab.isDirty);
  await vscode.window.tabGroups.close(clean, true);
}

/** The file of a text or custom editor's tab. */
export const uriOfTab = ({ input }: vscode.Tab): vscode.Uri | undefined =>
  input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom ? input.uri : undefined;

/** Resolves once `holds` does at an `event`, or after the timeout. */
export function waitFor(event: vscode.Event<unknown>, holds: () => boolean, milliseconds: number): Promise<void> {
  return new Promise((resolve) => {
    const end = (): void => {
      clearTimeout(timer);
      listening.dispose();
      resolve();
    };
    const timer = setTimeout(end, milliseconds);
    const listening = event(() => holds() && end());
  });
}

/** Resolves once the tabs are as expected, or when they are unlikely to become so. */
export const whenTabs = (areReady: () => boolean): Promise<void> =>
  areReady() ? Promise.resolve() : waitFor(vscode.window.tabGroups.onDidChangeTabs, areReady, TAB_TIMEOUT_MILLISECONDS);

/** The custom editor tabs of a file. One side of a diff has none. */
export const editorTabsOf = (uri: vscode.Uri): vscode.Tab[] =>
  allTabs().filter(({ input }) => input instanceof vscode.TabInputCustom && sameUri(input.uri, uri));

export const textTabsOf = (uri: vscode.Uri): vscode.Tab[] =>
  allTabs().filter(({ input }) => input instanceof vscode.TabInputText && sameUri(input.uri, uri));

/** Also as the editable side of a diff. */
export const hasTextTab = (uri: vscode.Uri): boolean =>
  textTabsOf(uri).length > 0 ||
  allTabs().some(({ input }) => input instanceof vscode.TabInputTextDiff && sameUri(input.modified, uri));

export async function openAsText(uri: vscode.Uri, viewColumn?: vscode.ViewColumn, position?: Position): Promise<void> {
  const cursor = position && new vscode.Position(position.line - 1, position.column - 1);
  const selection = cursor && new vscode.Range(cursor, cursor);
  const zip = openZipAt(uri);
  const shown = zip ? textUriOf(zip) : uri;
  await vscode.commands.executeCommand('vscode.openWith', shown, 'default', { viewColumn, selection, preview: false });
}
