import * as vscode from 'vscode';
import { UserError } from '../../core/errors';
import { makeNewFolder, RowWriter } from '../../core/node/recording';
import { keepWrittenFile } from '../../core/node/script-output';
import type { WrittenFile } from '../../core/runtime/context/protocol';
import type { Rows } from '../../core/runtime/context/rows';
import { recordFolderFor } from './settings';
import { nameOf } from './workspace-files';

/** The folders of one tab's recordings. Each is new, so that none replaces another. */
export class Recordings {
  /** Nothing for one that has failed, and been reported. */
  private readonly writers = new Map<string, RowWriter | undefined>();
  private readonly outputs = new Map<string, string>();

  constructor(private readonly document: vscode.Uri) {}

  /** @returns The folder, from the workspace's root. */
  write(recording: string, rows: Rows): string | undefined {
    try {
      const writer = this.writers.has(recording) ? this.writers.get(recording) : new RowWriter(this.newFolder());
      writer?.write(rows);
      this.writers.set(recording, writer);
      return writer && vscode.workspace.asRelativePath(writer.folder);
    } catch (error) {
      this.writers.set(recording, undefined);
      throw error;
    }
  }

  /** Keeps a file that a script has written. @returns The folder, from the workspace's root. */
  keep(run: string, file: WrittenFile): string {
    if (!this.outputs.has(run)) this.outputs.set(run, this.newFolder());
    keepWrittenFile(this.outputs.get(run)!, file);
    return vscode.workspace.asRelativePath(this.outputs.get(run)!);
  }

  private newFolder(): string {
    const parent = recordFolderFor(this.document);
    if (parent?.scheme !== 'file')
      throw new UserError('Recording needs a folder on disk. Save the scene in one first.');
    const now = new Date();
    const local = new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 19);
    const name = `${nameOf(this.document).replace(/(\.\w+)?\.json$/i, '')}_${local.replace('T', '_').replaceAll(':', '-')}`;
    return makeNewFolder(parent.fsPath, name);
  }
}
