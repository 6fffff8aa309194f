import * as vscode from 'vscode';
import { UserError } from '../../core/errors';
import { makeNewFolder } from '../../core/node/recording';
import { recordFolderFor } from './settings';
import { nameOf } from './workspace-files';

/** Creates a folder for one run's files, named by the scene and the local time, so that no run replaces another. */
export function newRecordingFolder(document: vscode.Uri): string {
  const parent = recordFolderFor(document);
  if (parent?.scheme !== 'file') throw new UserError('Recording needs a folder on disk. Save the scene in one first.');
  const now = new Date();
  const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 19);
  const name = `${nameOf(document).replace(/(\.\w+)?\.json$/i, '')}_${local.replace('T', '_').replaceAll(':', '-')}`;
  return makeNewFolder(parent.fsPath, name);
}
