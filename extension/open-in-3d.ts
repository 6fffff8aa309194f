// The way from a text tab into the editor. VS Code chooses an editor by the name alone, so a scene that was exported or
// saved as `level.json` opens as text.
import * as vscode from 'vscode';
import { setContext } from '../kit/host/commands';
import { plain } from '../kit/host/messages';
import { allTabs } from '../kit/host/text-view';
import { editorFor, OWN_NAME } from '../kit/host/untitled';
import type { Views } from '../kit/host/views';
import { nameOf, sameUri } from '../kit/host/workspace-files';

const HEAD_LENGTH = 4096;
/** How a three.js scene, a project of its editor and a world begin. */
const SIGNS = /"metadata"\s*:\s*\{[^}]*"type"\s*:\s*"(Object|App)"|^\s*\{\s*"schemaVersion"[^]*"bounds"/;

/** Files that VS Code is about to open as text, and whose tab we will replace. */
const expected = new Set<string>();

const activeTab = (): vscode.Tab | undefined => vscode.window.tabGroups.activeTabGroup.activeTab;

export async function openIn3D(file?: unknown): Promise<void> {
  const uri = file instanceof vscode.Uri ? file : vscode.window.activeTextEditor?.document.uri;
  if (!uri) return void vscode.window.showInformationMessage('Open a JSON file first.');
  await vscode.commands.executeCommand('vscode.openWith', uri, editorFor(uri));
  // Two tabs of one name look alike. The text stays if it has unsaved edits, or may be no scene.
  const text = vscode.workspace.textDocuments.find((each) => sameUri(each.uri, uri));
  if (!text || text.isDirty || !holdsScene(text)) return;
  const { tabs } = vscode.window.tabGroups.activeTabGroup;
  const twin = tabs.find(({ input }) => input instanceof vscode.TabInputText && sameUri(input.uri, uri));
  if (twin) await vscode.window.tabGroups.close(twin);
}

export const expectIn3D = (uri: vscode.Uri): void => void expected.add(uri.toString());

/** Puts a 3D tab for `file` in the place of the text tab that VS Code has opened for `shown`, if it has. */
export async function replaceWith3D(shown: vscode.Uri, file: vscode.Uri, viewColumn: vscode.ViewColumn): Promise<void> {
  const tabsOf = (uri: vscode.Uri, kind: typeof vscode.TabInputText | typeof vscode.TabInputCustom): vscode.Tab[] =>
    allTabs().filter(
      ({ group, input }) => group.viewColumn === viewColumn && input instanceof kind && sameUri(input.uri, uri),
    );
  const [text] = tabsOf(shown, vscode.TabInputText);
  if (text && !(sameUri(shown, file) && tabsOf(file, vscode.TabInputCustom).length)) {
    const options = { viewColumn, preview: false, background: !text.isActive, preserveFocus: !text.group.isActive };
    await vscode.commands.executeCommand('vscode.openWith', file, editorFor(file), options);
    await vscode.window.tabGroups.close(
      tabsOf(shown, vscode.TabInputText).filter(({ isDirty }) => !isDirty),
      true,
    );
  }
  expected.delete(shown.toString());
}

/** Gives a scene's text tab a button, and says once why a scene has opened as text. */
export function offerOpenIn3D(views: Views): vscode.Disposable {
  let hasExplained = false;
  const look = async (editor: vscode.TextEditor | undefined): Promise<void> => {
    const uri = editor && holdsScene(editor.document) ? editor.document.uri : undefined;
    setContext('isSceneText', Boolean(uri));
    if (!uri || hasExplained || OWN_NAME.test(nameOf(uri)) || views.showing(uri)) return;
    if (expected.has(uri.toString()) || activeTab()?.input instanceof vscode.TabInputTextDiff) return;
    hasExplained = true;
    const message = `${nameOf(uri)} opened as text. A name that ends in .scene.json or .world.json opens in 3D by itself.`;
    if (await vscode.window.showInformationMessage(plain(message), 'Open in 3D')) await openIn3D(uri);
  };
  // A tab that is restored at start-up is active before the extension is. It gets the button, and no message.
  const restored = vscode.window.activeTextEditor;
  setContext('isSceneText', Boolean(restored && holdsScene(restored.document)));
  return vscode.window.onDidChangeActiveTextEditor(look);
}

function holdsScene(document: vscode.TextDocument): boolean {
  if (document.isUntitled || !/\.json$/i.test(document.uri.path)) return false;
  return SIGNS.test(document.getText(new vscode.Range(new vscode.Position(0, 0), document.positionAt(HEAD_LENGTH))));
}
