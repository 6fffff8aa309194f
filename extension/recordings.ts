import fs from 'node:fs';
import path from 'node:path';
import * as vscode from 'vscode';
import { UserError } from '../core/errors';
import { prepareRecording, writeRows } from '../core/node/recording';
import type { Rows } from '../core/sensors/csv';
import { recordFolderFor } from './settings';
import { nameOf } from './workspace-files';

/** The folders of one tab's recordings. Each is new, so that none replaces another. */
export class Recordings {
  /** Nothing for one that has failed, and been reported. */
  private readonly folders = new Map<string, string | undefined>();

  constructor(private readonly document: vscode.Uri) {}

  /** @returns The folder, from the workspace's root. */
  write(recording: string, rows: Rows): string | undefined {
    try {
      const folder = this.folders.has(recording) ? this.folders.get(recording) : this.newFolder();
      if (folder) writeRows(folder, rows);
      this.folders.set(recording, folder);
      return folder && vscode.workspace.asRelativePath(folder);
    } catch (error) {
      this.folders.set(recording, undefined);
      throw error;
    }
  }

  private newFolder(): string {
    const parent = recordFolderFor(this.document);
    if (parent?.scheme !== 'file')
      throw new UserError('Recording needs a folder on disk. Save the scene in one first.');
    prepareRecording(parent.fsPath);
    const now = new Date();
    const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 19);
    const name = `${nameOf(this.document).replace(/(\.\w+)?\.json$/i, '')}_${local.replace('T', '_').replaceAll(':', '-')}`;
    let folder = path.join(parent.fsPath, name);
    for (let n = 2; fs.existsSync(folder); n++) folder = path.join(parent.fsPath, `${name}_${n}`);
    return folder;
  }
}
