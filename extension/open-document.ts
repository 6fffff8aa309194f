import * as vscode from 'vscode';
import type { Handle } from '../core/document/record-tree';
import { SceneDocument, type Snapshot, type Step } from '../kit/host/scene-document';
import { editorTabsOf, hasTextTab, isDirty } from '../kit/host/text-view';
import type { Backups } from './backup';
import { DiskSync } from './disk-sync';
import { History, type ReportStep } from './history';

/** A document's state, from its file, a backup, or the tab that it had before it was moved. */
export interface DocumentState {
  current: Snapshot;
  /** The version on disk that `current` was made from, or its fingerprint. Nothing if they are the same. */
  base?: Snapshot | string;
  /** The undo steps that lead from `base` to `current`. */
  steps?: readonly Step[];
  firstFreeHandle?: Handle;
}

/** VS Code's custom document: the content, with its disk sync, history and backup. */
export class OpenDocument implements vscode.CustomDocument {
  readonly content: SceneDocument;
  readonly disk: DiskSync;
  readonly history: History;
  readonly subscriptions: vscode.Disposable[] = [];
  /** Its file was moved, and another document has taken over its edits. */
  isSuperseded = false;
  private isMarkingSaved = false;
  private resumed: readonly Step[] | undefined;

  constructor(
    readonly uri: vscode.Uri,
    readonly viewType: string,
    { current, base, steps = [], firstFreeHandle }: DocumentState,
    private readonly backups: Backups,
    report: ReportStep,
  ) {
    const content = (this.content = new SceneDocument(uri, current, firstFreeHandle));
    const disk = (this.disk = new DiskSync(content, base ?? content.snapshot()));
    content.hasUnsavedEdits = () => !this.isSuperseded && !disk.isSaved;
    this.history = new History(this, (step) => (step || !this.isSuperseded) && report(step));
    this.resumed = base === undefined ? undefined : steps;
    this.subscriptions.push(
      // The watcher can miss a change, as it does through a symbolic link or on a network drive.
      vscode.window.onDidChangeWindowState(({ focused }) => focused && disk.lookSoon()),
      this.history,
      disk,
      content,
    );
    disk.lookSoon();
  }

  get tabs(): vscode.Tab[] {
    return editorTabsOf(this.uri).filter(({ input }) => (input as vscode.TabInputCustom).viewType === this.viewType);
  }

  /** Gives its unsaved edits, if it has any, to the document at its file's new place. */
  handOver(): DocumentState | undefined {
    const { content, disk, history } = this;
    this.isSuperseded = true;
    this.discardBackup();
    if (disk.isSaved) return undefined;
    const firstFreeHandle = content.file?.format.tree.firstFreeHandle;
    return { current: content.snapshot(), base: disk.known, steps: history.unsavedSteps, firstFreeHandle };
  }

  /** Replays restored steps. VS Code ignores change events until the document has an editor. */
  didShow(): void {
    if (this.resumed) this.history.resume(this.resumed);
    this.resumed = undefined;
  }

  /** Takes the edits of a file that was moved into its place, as one step. */
  adopt({ current, base }: DocumentState): void {
    // Without the handles, which are another document's.
    if (base) this.disk.known = typeof base === 'string' ? base : { ...base, handles: undefined };
    this.content.replaceAsStep('Move File Here', current);
  }

  /** Clears the dirty dot and writes nothing. `History` sets it again, unless the tab closes soon. */
  async markSavedWithoutWriting(): Promise<void> {
    // The save would also force a text editor on this file to write what it holds.
    if (!this.tabs.some(isDirty) || hasTextTab(this.uri)) return;
    this.isMarkingSaved = true;
    try {
      await vscode.workspace.save(this.uri);
    } finally {
      this.isMarkingSaved = false;
    }
  }

  async save(): Promise<void> {
    const { content, disk, history } = this;
    if (this.isMarkingSaved) return history.skippedSave();
    if (content.skipsNextSave) {
      content.skipsNextSave = false;
      history.skippedSave();
      return void setTimeout(() => void history.checkDirtyDot());
    }
    await disk.save();
    history.saved();
  }

  async revert(): Promise<void> {
    this.history.reverted();
    await this.disk.revert();
  }

  discardBackup(): void {
    this.backups.discard(this);
  }

  async backUp(): Promise<vscode.CustomDocumentBackup> {
    const id = await this.backups.write(this, async () => {
      await this.content.prepareBytes();
      return { bytes: this.content.bytes(), base: await this.disk.base() };
    });
    // VS Code deletes each backup once it has the next, and ours is the same file.
    return { id, delete() {} };
  }

  dispose(): void {
    for (const part of this.subscriptions.splice(0)) part.dispose();
  }
}
