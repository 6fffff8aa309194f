import * as vscode from 'vscode';
import { UserError } from '../core/errors';
import { withLinks } from '../core/links';
import { fingerprint, readBackup, writeBackup } from './backup';
import { DiskSync } from './disk-sync';
import { History } from './history';
import { plain } from './messages';
import type { Problems } from './problems';
import type { Python } from './python/python';
import { SceneDocument } from './scene-document';
import { untitledContent } from './untitled';
import type { Views } from './views';
import { linkAfterSaveAs, nameOf, readIfPresent, writeFile } from './workspace-files';

/** A document with all that serves it while it is open. */
interface OpenDocument extends vscode.CustomDocument {
  content: SceneDocument;
  disk: DiskSync;
  history: History;
}

export class EditorProvider implements vscode.CustomEditorProvider<OpenDocument> {
  private readonly changed = new vscode.EventEmitter<vscode.CustomDocumentContentChangeEvent<OpenDocument>>();
  /** VS Code takes both kinds of event from one emitter, and tells them apart by `undo`. */
  readonly onDidChangeCustomDocument = this.changed.event;

  constructor(
    private readonly extensionUri: vscode.Uri,
    private readonly views: Views,
    private readonly problems: Problems,
    private readonly python: Python,
  ) {}

  async openCustomDocument(
    uri: vscode.Uri,
    { backupId, untitledDocumentData }: vscode.CustomDocumentOpenContext,
  ): Promise<OpenDocument> {
    const saved =
      uri.scheme === 'untitled'
        ? (untitledDocumentData ?? (await untitledContent(uri, this.extensionUri)))
        : await readIfPresent(uri);
    const backup = backupId ? await readBackup(backupId) : undefined;
    const bytes = backup?.bytes ?? saved;
    if (!bytes) throw new UserError(`${nameOf(uri)} was not found. It may have been moved or deleted.`);
    if (backupId && !backup) {
      void vscode.window.showWarningMessage(
        plain(`The unsaved edits to ${nameOf(uri)} could not be restored, so it is shown as last saved.`),
      );
    }

    const content = new SceneDocument(uri, bytes);
    await content.prepare();
    const base = !backup
      ? content.snapshot()
      : saved && fingerprint(saved) === backup.base
        ? { bytes: saved }
        : backup.base;
    const disk = new DiskSync(content, base);
    const history = new History(content, disk, Boolean(backup), (step) => this.changed.fire({ document, ...step }));
    // The watcher can miss a change, as it does through a symbolic link or on a network drive.
    const onReturn = vscode.window.onDidChangeWindowState(({ focused }) => focused && disk.lookSoon());
    const parts = vscode.Disposable.from(
      this.problems.watch(content),
      this.python.watch(content),
      onReturn,
      disk,
      content,
    );
    const document: OpenDocument = { uri, content, disk, history, dispose: () => void parts.dispose() };
    disk.lookSoon();
    return document;
  }

  resolveCustomEditor({ content, disk }: OpenDocument, panel: vscode.WebviewPanel): void {
    this.views.open(content, panel);
    panel.onDidChangeViewState(() => panel.active && disk.lookSoon());
  }

  async saveCustomDocument({ content, disk, history }: OpenDocument): Promise<void> {
    if (content.skipsNextSave) {
      content.skipsNextSave = false;
      return history.skippedSave();
    }
    await disk.save();
    history.saved();
  }

  async saveCustomDocumentAs({ content, disk }: OpenDocument, destination: vscode.Uri): Promise<void> {
    const linkFor = (link: string): string => linkAfterSaveAs(link, content.uri, destination);
    await disk.inTurn(() =>
      writeFile(destination, content.file ? withLinks(content.bytes(), linkFor) : content.bytes()),
    );
    this.python.tabs.sceneMoved(content.uri, destination);
    this.views.sceneMoved(content.uri, destination);
  }

  async revertCustomDocument({ disk, history }: OpenDocument): Promise<void> {
    history.reverted();
    await disk.revert();
  }

  async backupCustomDocument(
    { uri, content, disk }: OpenDocument,
    { destination }: vscode.CustomDocumentBackupContext,
  ): Promise<vscode.CustomDocumentBackup> {
    await content.prepareBytes();
    return writeBackup(uri, destination, content.bytes(), disk.base());
  }
}
