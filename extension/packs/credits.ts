import path from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../../core/errors';
import { CREDITS_FILE, itemsUsedBy, withCredits } from '../../core/packs/credits';
import { plain } from '../messages';
import type { SceneView } from '../scene-view';
import { assetsOf } from '../workspace-files';
import { exists, uriIn, writeWithFolder } from '../worlds/project-files';
import { homeOf } from './using';

/** It edits through a text document, which keeps the file's encoding, its unsaved changes and a way to undo. */
export async function writeCredits(view: SceneView): Promise<void> {
  const { uri, name, file } = view.document;
  if (!file) return;
  if (uri.scheme === 'untitled') throw new UserError(`Save it first, so that ${CREDITS_FILE} has a folder.`);
  const home = await homeOf(view);
  const [target, items] = [uriIn(home, CREDITS_FILE), await itemsUsedBy(file.format, assetsOf(uri))];
  if (!(await exists(target))) {
    if (!items.length)
      return void vscode.window.showInformationMessage(
        plain(`${name} uses nothing from a pack, so there is no one to credit.`),
      );
    await writeWithFolder(target, new Uint8Array());
  }
  const credits = await vscode.workspace.openTextDocument(target);
  const [before, wasDirty] = [credits.getText(), credits.isDirty];
  const after = withCredits(before, path.posix.relative(uriIn(home, '.').path, uri.path), items);
  await vscode.window.showTextDocument(credits, { viewColumn: vscode.ViewColumn.Beside, preserveFocus: true });
  if (after === before) return;
  const edit = new vscode.WorkspaceEdit();
  edit.replace(target, new vscode.Range(credits.positionAt(0), credits.positionAt(before.length)), after);
  if (!(await vscode.workspace.applyEdit(edit)))
    throw new UserError(`${CREDITS_FILE} could not be changed. Make it writable.`);
  if (!wasDirty) await credits.save();
}
