import * as vscode from 'vscode';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { editorTabsOf, textTabsOf } from '../../../kit/host/text-view';
import { editorFor, openWith } from '../../../kit/host/untitled';
import { readIfPresent, sameUri } from '../../../kit/host/workspace-files';
import { NodeAddresses } from '../model/node-address';

export class OpenScenes {
  readonly all = new Set<SceneDocument>();
  private readonly addresses = new WeakMap<SceneDocument, NodeAddresses>();
  private readonly changed = new vscode.EventEmitter<{ document: SceneDocument; isNew: boolean }>();
  private readonly closed = new vscode.EventEmitter<SceneDocument>();
  /** `isNew` when it has just been opened or reloaded. */
  readonly onDidChange = this.changed.event;
  readonly onDidClose = this.closed.event;

  add(document: SceneDocument): vscode.Disposable {
    this.all.add(document);
    this.changed.fire({ document, isNew: true });
    const following = document.onDidChange((change) => {
      this.addresses.delete(document);
      this.changed.fire({ document, isNew: change === 'replaced' });
    });
    return new vscode.Disposable(() => {
      following.dispose();
      this.all.delete(document);
      this.closed.fire(document);
    });
  }

  find(uri: vscode.Uri): SceneDocument | undefined {
    return [...this.all].findLast((document) => sameUri(document.uri, uri));
  }

  addressesOf(document: SceneDocument): NodeAddresses | undefined {
    if (document.format && !this.addresses.has(document))
      this.addresses.set(document, new NodeAddresses(document.format));
    return this.addresses.get(document);
  }

  /** Opens a scene that is closed, or whose tab has not been shown since the window was loaded. */
  async reopen(uri: vscode.Uri): Promise<SceneDocument | undefined> {
    const [tab] = editorTabsOf(uri);
    if (this.find(uri)) return this.find(uri);
    if (!tab && (uri.scheme === 'untitled' || !(await readIfPresent(uri)))) return undefined;
    const viewType = tab?.input instanceof vscode.TabInputCustom ? tab.input.viewType : editorFor(uri);
    const viewColumn = tab?.group.viewColumn ?? vscode.ViewColumn.Beside;
    await openWith(uri, { viewColumn, preserveFocus: true, preview: false }, viewType);
    return this.find(uri);
  }
}

/** Shows a text next to the scene's viewport, in the group that has it already. `line` counts from 1. */
export function showBeside(document: SceneDocument, uri: vscode.Uri, line?: number): Thenable<vscode.TextEditor> {
  const sceneTabs = editorTabsOf(document.uri);
  const sceneGroup = (sceneTabs.find(({ isActive }) => isActive) ?? sceneTabs[0])?.group;
  const own = textTabsOf(uri).find(({ group }) => group !== sceneGroup);
  const other = vscode.window.tabGroups.all.find((group) => group !== sceneGroup);
  const viewColumn = (own?.group ?? (sceneGroup && other))?.viewColumn ?? vscode.ViewColumn.Beside;
  const selection = line ? new vscode.Range(line - 1, 0, line - 1, 0) : undefined;
  return vscode.window.showTextDocument(uri, { viewColumn, selection, preview: false });
}
