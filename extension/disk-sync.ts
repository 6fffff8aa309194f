import * as vscode from 'vscode';
import { sameBytes } from '../core/document/bytes';
import { UserError } from '../core/errors';
import { serialQueue } from '../core/serial-queue';
import { askModal, plain, showFailure } from '../kit/host/messages';
import { snapshotOf, type SceneDocument, type Snapshot } from '../kit/host/scene-document';
import { hasTextTab } from '../kit/host/text-view';
import { isAtOrBelow, readIfPresent, replaceFile, sameUri } from '../kit/host/workspace-files';
import { fingerprint, fingerprintInSteps } from './backup';
import { readDocument } from './source-control/versions';

/** Lets a program that writes in several steps finish first. */
const SETTLE_MILLISECONDS = 100;
/** Longer than VS Code's watcher gathers events. */
const COALESCING_MILLISECONDS = 1000;

/** Keeps a document and its file in step. VS Code does none of this for a custom editor. */
export class DiskSync {
  /** Runs reads and writes of the file one after another. */
  readonly inTurn = serialQueue();
  /** The content before the file became unreadable, for the undo step that its repair makes. */
  private lastReadable: Snapshot | undefined;
  private warnedOf = '';
  private timer: NodeJS.Timeout | undefined;
  private readonly watchers: vscode.FileSystemWatcher[] = [];

  constructor(
    private readonly document: SceneDocument,
    /** What we last read or wrote. After hot exit it may be only the fingerprint of a version that is gone. */
    public known: Snapshot | string,
  ) {
    const { uri } = document;
    if (uri.scheme === 'untitled') return;
    // The whole folder, because a name may hold characters that a glob reads as syntax.
    const folder = new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*');
    // `**` reports the parent folders too, since a file that is deleted with its folder gets no event of its own.
    this.watchers = [folder, '**'].map((pattern) => vscode.workspace.createFileSystemWatcher(pattern));
    for (const { onDidChange, onDidCreate, onDidDelete } of this.watchers) {
      onDidChange((changed) => sameUri(changed, uri) && this.lookSoon());
      for (const on of [onDidCreate, onDidDelete]) on((changed) => isAtOrBelow(uri, changed) && this.lookSoon());
    }
  }

  /** The fingerprint of the version of the file that the edits were made on. */
  async base(): Promise<string> {
    return typeof this.known === 'string' ? this.known : fingerprintInSteps(this.known.bytes);
  }

  get isSaved(): boolean {
    return this.isKnown(this.document.bytes());
  }

  lookSoon(delay = SETTLE_MILLISECONDS): void {
    if (!this.watchers.length) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.inTurn(() => this.follow()).catch((error: unknown) => showFailure(this.document.name, error));
    }, delay);
  }

  save(): Promise<void> {
    return this.inTurn(async () => {
      while (!(await this.trySaving()));
      this.noteDeleted(false);
      // The watcher takes a save for a new file, and reports nothing if that file is deleted at once.
      this.lookSoon(COALESCING_MILLISECONDS);
    });
  }

  /** Writes the document to where its file has been moved. The document that is open there follows. */
  saveMoved(uri: vscode.Uri): Promise<void> {
    return this.inTurn(async () => {
      const [onDisk, snapshot] = [await readIfPresent(uri), this.document.snapshot()];
      const isOurs = onDisk && (this.isKnown(onDisk) || sameBytes(onDisk, snapshot.bytes));
      if (!isOurs || !(await replaceFile(uri, onDisk, snapshot.bytes)))
        throw new UserError(`It has been moved, and has changed since. Save it from its tab at ${uri.fsPath}.`);
      this.known = snapshot;
    });
  }

  /** @returns False if another program wrote the file just before we could. */
  private async trySaving(): Promise<boolean> {
    const { document } = this;
    let onDisk = await readIfPresent(document.uri);
    if (onDisk && !this.isKnown(onDisk) && !sameBytes(onDisk, document.bytes())) {
      if (this.isSaved) return (this.lookSoon(), true);
      await this.confirmOverwrite();
    }
    // A deleted file may have gone with its folder.
    if (!onDisk) await vscode.workspace.fs.createDirectory(vscode.Uri.joinPath(document.uri, '..'));
    // VS Code counts an edit made during a save as saved, so it has to be.
    for (let revision = -1; revision !== document.revision;) {
      await document.prepareBytes();
      revision = document.revision;
      const snapshot = document.snapshot();
      if (document.unreadable && this.isKnown(snapshot.bytes)) return true;
      const isThere = onDisk && sameBytes(onDisk, snapshot.bytes);
      if (!isThere && !(await replaceFile(document.uri, onDisk, snapshot.bytes))) return false;
      this.known = snapshot;
      onDisk = snapshot.bytes;
    }
    return true;
  }

  revert(): Promise<void> {
    return this.inTurn(async () => {
      const { document, known } = this;
      // At once, because VS Code does not wait, and the next edit may already be on its way.
      if (typeof known !== 'string') document.replace(known);
      const onDisk = document.uri.scheme === 'untitled' ? undefined : await readIfPresent(document.uri);
      if (!onDisk || (typeof known !== 'string' && this.isKnown(onDisk))) return;
      document.replace(await snapshotOf(onDisk));
      this.known = document.snapshot();
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
    for (const watcher of this.watchers) watcher.dispose();
  }

  private isKnown(bytes: Uint8Array): boolean {
    return typeof this.known === 'string' ? fingerprint(bytes) === this.known : sameBytes(bytes, this.known.bytes);
  }

  private async follow(): Promise<void> {
    const onDisk = await readDocument(this.document.uri);
    this.noteDeleted(!onDisk);
    if (!onDisk || this.isKnown(onDisk)) return;
    const stored = await snapshotOf(onDisk);
    const current = this.document.bytes();
    if (this.isKnown(current) || sameBytes(current, onDisk)) return this.reload(stored);
    if (this.warnedOf === fingerprint(onDisk)) return;
    this.warnedOf = fingerprint(onDisk);
    const message = `${this.document.name} has changed on disk, and has unsaved edits here. You will be asked before a save overwrites it.`;
    void vscode.window.showWarningMessage(plain(message), 'Load the File from Disk').then((choice) => {
      const latest = async () => snapshotOf((await readIfPresent(this.document.uri)) ?? onDisk);
      if (choice) this.inTurn(async () => this.reload(await latest())).catch(() => {});
    });
  }

  private noteDeleted(isDeleted: boolean): void {
    if (isDeleted === this.document.isDeleted || this.document.isReadOnly) return;
    this.document.isDeleted = isDeleted;
    this.document.deletedChanged.fire();
  }

  /** Loads the bytes as one undo step, so that Undo brings back the previous content. */
  private reload(stored: Snapshot): void {
    const { document } = this;
    const before = document.file ? document.snapshot() : this.lastReadable;
    document.replace(stored);
    this.known = document.snapshot();
    // Nothing may lead to an unreadable file being overwritten, not even Undo.
    this.lastReadable = document.file ? undefined : before;
    // The save below would also force a text editor on this file to write what it holds.
    if (!before || !document.file || document.isReadOnly || hasTextTab(document.uri)) return;
    document.recordReplacement('Reload from Disk', before);
    // This writes nothing, and is the only way to tell VS Code that the step left the document clean.
    void vscode.workspace.save(document.uri);
  }

  private async confirmOverwrite(): Promise<void> {
    const detail =
      'Another program or editor changed it after it was opened here. Saving replaces those changes with yours.';
    if (await askModal(`Overwrite the newer ${this.document.name} on disk?`, detail, 'Overwrite')) return;
    throw new UserError(
      'The file on disk is newer. Use Save As to keep both versions, or Revert File to drop your edits.',
    );
  }
}
