import * as vscode from 'vscode';
import { sameBytes } from '../core/document/bytes';
import { requireReadableSize } from '../core/document/limits';
import { UserError } from '../core/errors';
import { DOCUMENT_WATCHERS, SAVE_AS_LISTENERS } from '../kit/host/extension-points';
import { showFailure, showWarning } from '../kit/host/messages';
import { snapshotOf } from '../kit/host/scene-document';
import { untitledContent } from '../kit/host/untitled';
import type { Views } from '../kit/host/views';
import { nameOf, statIfPresent } from '../kit/host/workspace-files';
import { fingerprint, type Backups } from './backup';
import type { Moves } from './moves';
import { OpenDocument, type DocumentState } from './open-document';
import type { Problems } from './problems';
import { saveAs, showSavedAs } from './save-as';
import { readDocument } from './source-control/versions';

export interface EditorServices {
  views: Views;
  problems: Problems;
  backups: Backups;
  moves: Moves;
}

export class EditorProvider implements vscode.CustomEditorProvider<OpenDocument> {
  private readonly changed = new vscode.EventEmitter<vscode.CustomDocumentContentChangeEvent<OpenDocument>>();
  /** VS Code takes both kinds of event from one emitter, and tells them apart by `undo`. */
  readonly onDidChangeCustomDocument = this.changed.event;

  constructor(
    private readonly viewType: string,
    private readonly services: EditorServices,
  ) {}

  async openCustomDocument(uri: vscode.Uri, context: vscode.CustomDocumentOpenContext): Promise<OpenDocument> {
    const { problems, backups, moves } = this.services;
    // VS Code's page for an editor that failed does not say why.
    const explain = (error: unknown): never => {
      showFailure(nameOf(uri), error);
      throw error;
    };
    const moved = await moves.takeUnsaved(uri);
    const state = moved ?? (await this.storedState(uri, context).catch(explain));
    const document: OpenDocument = new OpenDocument(uri, this.viewType, state, backups, (step) =>
      this.changed.fire({ document, ...step }),
    );
    // VS Code drops a document unseen if another tab comes to the front while it opens.
    if (moved) document.backUp().catch(() => {});
    const { content } = document;
    await content.prepare();
    document.subscriptions.unshift(
      problems.watch(content),
      ...DOCUMENT_WATCHERS.all.map((watch) => watch(content)),
      moves.watch(document),
    );
    return document;
  }

  resolveCustomEditor(document: OpenDocument, panel: vscode.WebviewPanel): void {
    this.services.views.open(document.content, panel);
    panel.onDidChangeViewState(() => panel.active && document.disk.lookSoon());
    document.didShow();
  }

  async saveCustomDocument(document: OpenDocument): Promise<void> {
    if (!(await this.services.moves.saveWhereMoved(document))) await document.save();
  }

  async saveCustomDocumentAs(document: OpenDocument, chosen: vscode.Uri): Promise<void> {
    const { views } = this.services;
    const file = await document.disk.inTurn(() => saveAs(document.content, chosen));
    document.history.saved();
    for (const listener of SAVE_AS_LISTENERS.all) listener(document.uri, file);
    views.sceneMoved(document.uri, file);
    showSavedAs(chosen, file);
  }

  revertCustomDocument(document: OpenDocument): Promise<void> {
    return document.revert();
  }

  backupCustomDocument(document: OpenDocument): Promise<vscode.CustomDocumentBackup> {
    return document.backUp();
  }

  /** From the backup if there is one, and otherwise from the file. */
  private async storedState(
    uri: vscode.Uri,
    { backupId, untitledDocumentData }: vscode.CustomDocumentOpenContext,
  ): Promise<DocumentState> {
    const { backups, views } = this.services;
    const owner = { uri, viewType: this.viewType };
    if (uri.scheme === 'file') requireReadableSize((await statIfPresent(uri))?.size ?? 0);
    const saved =
      uri.scheme === 'untitled'
        ? (untitledDocumentData ?? (await untitledContent(uri, views.extension.extensionUri)))
        : await readDocument(uri);
    const backup = await backups.read(owner, backupId);
    if (backup && (backupId || !saved || !sameBytes(saved, backup.bytes))) {
      const base = saved && fingerprint(saved) === backup.base ? await snapshotOf(saved) : backup.base;
      return { current: await snapshotOf(backup.bytes), base };
    }
    if (backup) backups.discard(owner);
    if (!saved) throw new UserError('It was not found. It may have been moved or deleted.');
    if (backupId)
      showWarning(`The unsaved edits to ${nameOf(uri)} could not be restored, so it is shown as last saved.`);
    return { current: await snapshotOf(saved) };
  }
}
