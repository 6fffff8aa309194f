import * as vscode from 'vscode';
import { DEFAULT_SCRIPT_TIMEOUT } from '../core/play/protocol';
import type { SnapSteps } from '../core/protocol';

/** VS Code hands over whatever the user has typed, valid or not. */
function positive(document: vscode.Uri, key: string, fallback: number): number {
  const value = vscode.workspace.getConfiguration('scenewright', document).get(key);
  return typeof value === 'number' && value > 0 ? value : fallback;
}

export const scriptTimeoutFor = (document: vscode.Uri): number =>
  Math.min(positive(document, 'play.scriptTimeout', DEFAULT_SCRIPT_TIMEOUT), 3600);

export const snapStepsFor = (document: vscode.Uri): SnapSteps => ({
  move: positive(document, 'snap.move', 0.5),
  rotate: positive(document, 'snap.rotate', 15),
  scale: positive(document, 'snap.scale', 0.1),
});
