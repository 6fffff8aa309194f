import * as vscode from 'vscode';
import { setContext } from './commands';
import { TEXT_OWNERS } from './extension-points';
import type { SceneDocument } from './scene-document';
import { SceneView } from './scene-view';
import { sameUri } from './workspace-files';

/** Tracks the open editor tabs, picks the one that a command applies to, and sets the context keys. */
export class Views {
  /** The most recently active first. */
  private views: SceneView[] = [];
  private readonly context = new Map<string, unknown>();
  /** Saved page state, by the URI whose tab is about to open. */
  private readonly memories = new Map<string, object | undefined>();
  private readonly changed = new vscode.EventEmitter<void>();
  /** Fires when `current` may have changed. */
  readonly onDidChange = this.changed.event;
  private readonly opened = new vscode.EventEmitter<SceneView>();
  readonly onDidOpen = this.opened.event;

  constructor(readonly extension: vscode.ExtensionContext) {
    extension.subscriptions.push(vscode.window.onDidChangeActiveTextEditor(() => this.publish()));
  }

  /** The active view, or a visible one while the user works in a script beside it. */
  get current(): SceneView | undefined {
    return this.views.find(({ panel }) => panel.active) ?? this.views.find(({ panel }) => panel.visible);
  }

  /** A document plays in one view at a time, and Play commands go there from any of its views or scripts. */
  get player(): SceneView | undefined {
    const { current } = this;
    const text = current?.panel.active ? undefined : vscode.window.activeTextEditor?.document;
    const scenes = text ? TEXT_OWNERS.all.flatMap((scenesOf) => scenesOf(text)) : [];
    if (scenes[0] && !scenes.some((scene) => scene === current?.document)) return this.playerOf(scenes[0]);
    return current && this.playerOf(current.document, current);
  }

  playerOf(document: SceneDocument, otherwise?: SceneView): SceneView | undefined {
    const own = this.views.filter((view) => view.document === document);
    return own.find(({ playState }) => playState !== 'stopped') ?? otherwise ?? own[0];
  }

  showing(uri: vscode.Uri): SceneView | undefined {
    return this.views.find(({ document }) => sameUri(document.uri, uri));
  }

  /** After Save As or a rename, VS Code replaces the tab. The new one starts with the same camera and panels. */
  sceneMoved(from: vscode.Uri, to: vscode.Uri): void {
    this.memories.set(to.toString(), this.showing(from)?.memory);
  }

  open(document: SceneDocument, panel: vscode.WebviewPanel): void {
    const memory = this.memories.get(document.uri.toString());
    this.memories.delete(document.uri.toString());
    const view = new SceneView(document, panel, this.extension, () => this.publish(), memory);
    document.library.unsaved = () =>
      this.views.flatMap(({ document: { file } }) => (file?.format.kind === 'prefab' ? [file.format.root.value] : []));
    const others = (): SceneView[] => this.views.filter((other) => other !== view);
    const arrange = (views: SceneView[]): void => {
      this.views = views;
      this.publish();
    };
    panel.onDidChangeViewState(() => arrange(panel.active ? [view, ...others()] : this.views));
    panel.onDidDispose(() => arrange(others()));
    arrange([view, ...this.views]);
    this.opened.fire(view);
  }

  private publish(): void {
    const { current, player } = this;
    const isFocusFree = Boolean(current?.panel.active && current.state?.isFocusFree);
    const values = {
      hasEditor: Boolean(current),
      fileKind: current?.document.file?.format.kind,
      hasPlayer: Boolean(player),
      playState: player?.playState ?? 'stopped',
      isFocusFree,
      isInDock: Boolean(current?.state?.isInDock),
      takesShortcuts: isFocusFree && !current?.state?.playHasKeys,
    };
    for (const [key, value] of Object.entries(values)) {
      if (this.context.get(key) !== value) setContext(key, value);
      this.context.set(key, value);
    }
    this.changed.fire();
  }
}
