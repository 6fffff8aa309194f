// The archives that are open in the editor. Their entries come from memory, since the file may be newer, or gone.
import type * as vscode from 'vscode';
import type { Archive } from '../../core/archive/archive';

export interface ArchiveDocument {
  uri: vscode.Uri;
  archive: Archive | undefined;
  /** True for a damaged one too, which has no `archive`. */
  isZip: boolean;
  /** The JSON, with any unsaved edits. */
  text(): Uint8Array;
  onDidChange: vscode.Event<unknown>;
}

export const archiveDocuments = new Set<ArchiveDocument>();

export const openZipAt = (uri: vscode.Uri): ArchiveDocument | undefined =>
  [...archiveDocuments].findLast((document) => document.isZip && document.uri.toString() === uri.toString());
