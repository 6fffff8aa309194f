import * as vscode from 'vscode';
import { StaleEditError } from '../core/document/json-document';
import type { DiskSync } from './disk-sync';
import { plain } from './messages';
import type { SceneDocument, Step } from './scene-document';
import { editorTabsOf } from './text-view';

/**
 * Hands steps to VS Code's undo stack, and keeps its dirty dot honest. VS Code calls a document clean whenever the
 * stack is as deep as at the last save, which is wrong once that state can no longer be reached.
 */
export class History {
  private depth = 0;
  private savedDepth: number;

  /** @param report Passes a step to VS Code, or with no step marks the document as changed. */
  constructor(
    private readonly document: SceneDocument,
    private readonly disk: DiskSync,
    isFromBackup: boolean,
    private readonly report: (step?: Step) => void,
  ) {
    this.savedDepth = isFromBackup ? Infinity : 0;
    document.onDidStep((step) => this.push(step));
    document.joinedStep.event(() => void this.checkDirtyDot());
  }

  saved(): void {
    this.savedDepth = this.depth;
  }

  /** VS Code is about to call the document saved, and it is not. */
  skippedSave(): void {
    this.saved();
    void vscode.commands.executeCommand('noop').then(() => this.report());
  }

  reverted(): void {
    this.depth = this.savedDepth = Number.isFinite(this.savedDepth) ? this.savedDepth : 0;
  }

  private push(step: Step): void {
    const losesSavedState = this.savedDepth > this.depth++;
    this.report({
      label: step.label,
      undo: () => this.move(-1, 'undone', step.label, () => step.undo()),
      redo: () => this.move(1, 'redone', step.label, () => step.redo()),
    });
    if (losesSavedState) this.report();
  }

  private move(distance: number, verb: string, label: string, apply: () => void): void {
    this.depth += distance;
    try {
      apply();
      void this.checkDirtyDot();
    } catch (error) {
      if (!(error instanceof StaleEditError)) throw error;
      this.report();
      void vscode.window.showWarningMessage(
        plain(`"${label}" cannot be ${verb}, because ${this.document.name} has been reloaded since.`),
      );
    }
  }

  /** An undo that crosses the end of a save on its way here is taken by VS Code to have been saved. */
  private async checkDirtyDot(): Promise<void> {
    const { uri, revision } = this.document;
    // A round trip, after which the tabs are up to date.
    await vscode.commands.executeCommand('noop');
    const looksClean = editorTabsOf(uri).some(({ isDirty }) => !isDirty);
    if (looksClean && revision === this.document.revision && !this.disk.isSaved) this.report();
  }
}
