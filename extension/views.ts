import * as vscode from 'vscode';
import type { SceneDocument } from './scene-document';
import { SceneView } from './scene-view';

/** The open editor tabs: which one a command means, and the `when` clauses that follow from it. */
export class Views {
  /** The most recently active first. */
  private views: SceneView[] = [];
  private readonly context = new Map<string, unknown>();

  constructor(private readonly extension: vscode.ExtensionContext) {}

  /** The active one, or one in sight while the user works in a script beside it. */
  get current(): SceneView | undefined {
    return this.views.find(({ panel }) => panel.active) ?? this.views.find(({ panel }) => panel.visible);
  }

  /** A document plays in one view at a time, and Play commands go there from any of its views. */
  get player(): SceneView | undefined {
    const { current } = this;
    return (
      this.views.find(({ document, playState }) => document === current?.document && playState !== 'stopped') ?? current
    );
  }

  open(document: SceneDocument, panel: vscode.WebviewPanel): void {
    const view = new SceneView(document, panel, this.extension, () => this.publish());
    const others = (): SceneView[] => this.views.filter((other) => other !== view);
    const arrange = (views: SceneView[]): void => {
      this.views = views;
      this.publish();
    };
    panel.onDidChangeViewState(() => arrange(panel.active ? [view, ...others()] : this.views));
    panel.onDidDispose(() => arrange(others()));
    arrange([view, ...this.views]);
  }

  private publish(): void {
    const { current, player } = this;
    const isFocusFree = Boolean(current?.panel.active && current.isFocusFree);
    const values = {
      hasEditor: Boolean(current),
      playState: player?.playState ?? 'stopped',
      isFocusFree,
      // During Play, the keys are the scripts'.
      takesShortcuts: isFocusFree && current?.playState === 'stopped',
    };
    for (const [key, value] of Object.entries(values)) {
      if (this.context.get(key) !== value)
        void vscode.commands.executeCommand('setContext', `scenewright.${key}`, value);
      this.context.set(key, value);
    }
  }
}
