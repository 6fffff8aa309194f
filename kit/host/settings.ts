import * as vscode from 'vscode';
import { DEFAULT_SCRIPT_TIMEOUT } from '../../core/runtime/context/protocol';
import type { SnapSteps } from '../../protocol/editor';
import { movedLink, resolveLink } from './workspace-files';

/** VS Code hands over whatever the user has typed, valid or not. */
export const settingFor = (document: vscode.Uri, key: string): unknown =>
  vscode.workspace.getConfiguration('scenewright', document).get(key);

function positive(document: vscode.Uri, key: string, fallback: number): number {
  const value = settingFor(document, key);
  return typeof value === 'number' && value > 0 ? value : fallback;
}

export const scriptTimeoutFor = (document: vscode.Uri): number =>
  Math.min(positive(document, 'play.scriptTimeout', DEFAULT_SCRIPT_TIMEOUT), 3600);

/** As a link from the document. The setting starts at the workspace folder, so that one value serves every scene. */
export function wheelFolderFor(document: vscode.Uri): string | undefined {
  const value = settingFor(document, 'play.wheelFolder');
  const folder = typeof value === 'string' ? value.trim() : '';
  if (!folder) return undefined;
  const root = vscode.workspace.getWorkspaceFolder(document) ?? vscode.workspace.workspaceFolders?.[0];
  return root ? movedLink(folder, root.uri, document) || '.' : folder;
}

/** Undefined for an untitled document with no workspace folder. */
export function recordFolderFor(document: vscode.Uri): vscode.Uri | undefined {
  const value = settingFor(document, 'play.recordFolder');
  return resolveLink((typeof value === 'string' && value.trim().replaceAll('\\', '/')) || 'recordings', document);
}

export const snapStepsFor = (document: vscode.Uri): SnapSteps => ({
  move: positive(document, 'snap.move', 0.5),
  rotate: positive(document, 'snap.rotate', 15),
  scale: positive(document, 'snap.scale', 0.1),
});
