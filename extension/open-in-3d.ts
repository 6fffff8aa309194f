// The way from a text tab into the editor. VS Code chooses an editor by the name alone, so a scene that was exported or
// saved as `level.json` opens as text.
import * as vscode from 'vscode';
import { isArchiveText } from '../kit/host/archive-text';
import { setContext } from '../kit/host/commands';
import { plain, showInfo } from '../kit/host/messages';
import { closeCleanTabs, editorTabsOf, textTabsOf } from '../kit/host/text-view';
import { openWith, OWN_NAME } from '../kit/host/untitled';
import type { Views } from '../kit/host/views';
import { nameOf, sameUri } from '../kit/host/workspace-files';

const HEAD_LENGTH = 4096;
/** Matches the start of a three.js scene, a three.js editor project or a Bloom world. */
const SCENE_SIGNATURE = /"metadata"\s*:\s*\{[^}]*"type"\s*:\s*"(Object|App)"|^\s*\{\s*"schemaVersion"[^]*"bounds"/;

/** Files that VS Code is about to open as text, and whose tab we will replace. */
const expected = new Set<string>();

const activeTab = (): vscode.Tab | undefined => vscode.window.tabGroups.activeTabGroup.activeTab;

export async function openIn3D(file?: unknown): Promise<void> {
  const uri = file instanceof vscode.Uri ? file : vscode.window.activeTextEditor?.document.uri;
  if (!uri) return showInfo('Open a JSON file first.');
  await openWith(uri);
  // Two tabs of one name look alike. The text stays if it has unsaved edits, or may be no scene.
  const text = vscode.workspace.textDocuments.find((each) => sameUri(each.uri, uri));
  if (!text || text.isDirty || !holdsScene(text)) return;
  const twin = textTabsOf(uri).find(({ group }) => group.isActive);
  if (twin) await vscode.window.tabGroups.close(twin);
}

export const expectIn3D = (uri: vscode.Uri): void => void expected.add(uri.toString());

/** Puts a 3D tab for `file` in the place of the text tab that VS Code has opened for `shown`, if it has. */
export async function replaceWith3D(shown: vscode.Uri, file: vscode.Uri, viewColumn: vscode.ViewColumn): Promise<void> {
  const isHere = ({ group }: vscode.Tab): boolean => group.viewColumn === viewColumn;
  const text = textTabsOf(shown).find(isHere);
  if (text && !(sameUri(shown, file) && editorTabsOf(file).some(isHere))) {
    const options = { viewColumn, preview: false, background: !text.isActive, preserveFocus: !text.group.isActive };
    await openWith(file, options);
    await closeCleanTabs(textTabsOf(shown).filter(isHere));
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
  if (document.isUntitled || isArchiveText(document.uri) || !/\.json$/i.test(document.uri.path)) return false;
  return SCENE_SIGNATURE.test(
    document.getText(new vscode.Range(new vscode.Position(0, 0), document.positionAt(HEAD_LENGTH))),
  );
}
