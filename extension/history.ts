import * as vscode from 'vscode';
import { StaleEditError } from '../core/document/json-document';
import { showWarning } from '../kit/host/messages';
import type { Step } from '../kit/host/scene-document';
import { syncTabs } from '../kit/host/text-view';
import { OpenDocument } from './open-document';

/** How long a tab may look clean over unsaved edits, as it does while its file is being moved or deleted. */
const GRACE_MILLISECONDS = 2000;

/** Passes a step to VS Code, or with no step marks the document as changed. */
export type ReportStep = (step?: { label: string; undo(): void; redo(): void }) => void;

/**
 * Hands steps to VS Code's undo stack, and keeps its dirty dot honest. VS Code calls a document clean whenever the
 * stack is as deep as at the last save, which is wrong once that state can no longer be reached. It also clears the dot
 * before it moves or deletes a file, and does not set it again if that fails.
 */
export class History {
  private readonly steps: Step[] = [];
  private depth = 0;
  /** The depth of the undo stack at which VS Code considers the document saved. */
  private savedDepth = 0;
  /** The steps from here on are not in the file. */
  private firstUnsaved = 0;
  private wasDirty = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly following = vscode.window.tabGroups.onDidChangeTabs(() => this.followDirtyDot());

  constructor(
    private readonly owner: OpenDocument,
    private readonly report: ReportStep,
  ) {
    const document = owner.content;
    document.onDidStep((step) => this.push(step));
    document.joinedStep.event(() => void this.checkDirtyDot());
  }

  get unsavedSteps(): Step[] {
    return this.steps.slice(this.firstUnsaved, this.depth);
  }

  /** For a document that opens with unsaved edits. @param steps Those that made them, if they are known. */
  resume(steps: readonly Step[]): void {
    for (const step of steps) this.push(step);
    if (!steps.length) this.report();
  }

  saved(): void {
    this.firstUnsaved = this.savedDepth = this.depth;
    this.owner.discardBackup();
  }

  /** VS Code is about to call the document saved, and it is not. */
  skippedSave(): void {
    this.savedDepth = this.depth;
  }

  reverted(): void {
    this.depth = this.savedDepth;
    this.saved();
  }

  /** Sets the dot if it is missing over unsaved edits. */
  async checkDirtyDot(): Promise<void> {
    const { revision } = this.owner.content;
    await syncTabs();
    const looksClean = this.owner.tabs.some(({ isDirty }) => !isDirty);
    if (looksClean && revision === this.owner.content.revision && !this.owner.disk.isSaved) this.report();
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.following.dispose();
  }

  private push(step: Step): void {
    const losesSavedState = this.savedDepth > this.depth;
    this.firstUnsaved = Math.min(this.firstUnsaved, this.depth);
    this.steps.splice(this.depth++, Infinity, step);
    this.report({
      label: step.label,
      undo: () => this.move(-1, 'undone', step.label, () => step.undo(this.owner.content)),
      redo: () => this.move(1, 'redone', step.label, () => step.redo(this.owner.content)),
    });
    if (losesSavedState) this.report();
  }

  private move(distance: number, verb: string, label: string, apply: () => void): void {
    this.depth += distance;
    try {
      apply();
      if (this.depth === this.savedDepth && this.owner.disk.isSaved) this.owner.discardBackup();
      // An undo that crosses the end of a save on its way here is taken by VS Code to have been saved.
      void this.checkDirtyDot();
    } catch (error) {
      if (!(error instanceof StaleEditError)) throw error;
      this.report();
      showWarning(`"${label}" cannot be ${verb}, because ${this.owner.content.name} has been reloaded since.`);
    }
  }

  private followDirtyDot(): void {
    const tabs = this.owner.tabs;
    const isDirty = tabs.some((tab) => tab.isDirty);
    if (this.wasDirty && !isDirty && tabs.length) {
      this.owner.discardBackup();
      clearTimeout(this.timer);
      this.timer = setTimeout(() => void this.checkDirtyDot(), GRACE_MILLISECONDS);
    }
    this.wasDirty = isDirty;
  }
}
