import path from 'node:path';
import * as vscode from 'vscode';
import { UNSEARCHED } from '../../../core/model/files/asset-kinds';
import { anyCase, assetsOf } from '../../../kit/host/workspace-files';
import { INDEX, ITEM_LIST, MANIFEST } from '../model/lists';
import type { WorkspaceList } from '../node/find-packs';
import { PackLibrary } from '../node/library';

const MAX_LISTS = 500;
const DEFAULT_TIMEOUT = 30;

let library: PackLibrary | undefined;

const settings = (): vscode.WorkspaceConfiguration => vscode.workspace.getConfiguration('scenewright.packs');

/** VS Code hands over whatever the user has typed. */
const textsIn = (value: unknown): string[] => (Array.isArray(value) ? value.map((each) => String(each).trim()) : []);

/** One for the window. It reads nothing until it is asked. */
export function packLibraryOf({ globalStorageUri, extensionUri }: vscode.ExtensionContext): PackLibrary {
  return (library ??= new PackLibrary({
    storage: path.join(globalStorageUri.fsPath, 'packs'),
    starterFolder: vscode.Uri.joinPath(extensionUri, 'media/starter-pack').fsPath,
    workspaceLists,
    isWorkspaceTrusted: () => vscode.workspace.isTrusted,
    sources: () => textsIn(settings().get('sources')),
    // Looked up late, because VS Code replaces it with one that knows the proxy.
    fetch: (url, options) => fetch(url, options),
    timeoutSeconds: () => Math.min(3600, Math.max(0, Number(settings().get('timeout'))) || DEFAULT_TIMEOUT),
  }));
}

async function workspaceLists(): Promise<WorkspaceList[]> {
  const found = await vscode.workspace.findFiles(
    anyCase(`**/{${MANIFEST},${INDEX},${ITEM_LIST}}`),
    UNSEARCHED,
    MAX_LISTS,
  );
  return found.map((uri) => ({
    path: vscode.workspace.asRelativePath(uri),
    folderName: path.posix.basename(path.posix.dirname(uri.path)),
    assets: assetsOf(uri),
  }));
}

/** Changes the list that is in force: the workspace's if it has one, and otherwise the user's. */
export async function setSource(url: string, isWanted: boolean): Promise<void> {
  const sources = textsIn(settings().get('sources'));
  if (sources.includes(url) === isWanted) return;
  const changed = isWanted ? [...sources, url] : sources.filter((each) => each !== url);
  await settings().update('sources', changed, settings().inspect('sources')?.workspaceValue === undefined);
}
