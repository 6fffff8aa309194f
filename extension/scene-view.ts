import * as vscode from 'vscode';
import { answerAssetRequest } from '../core/assets';
import { portableBytes } from '../core/document/bytes';
import type { Intent } from '../core/intents';
import { kindByName } from '../core/formats/open';
import { starterFile } from '../core/formats/starters';
import { DEFAULT_SCRIPT_TIMEOUT } from '../core/play/protocol';
import type { FromView, PlayState, ToView } from '../core/protocol';
import { plain, showFailure, showNotes } from './messages';
import { pageHtml } from './page';
import type { SceneDocument } from './scene-document';
import { editorTabsOf, openAsText } from './text-view';
import { assetsOf, folderOf, linkTo } from './workspace-files';

/** The host's side of one editor tab. */
export class SceneView {
  playState: PlayState = 'stopped';
  /** Whether single-letter shortcuts may fire, which they must not while the user types. */
  takesShortcuts = false;
  private isReady = false;
  /** Commands given while the page was still loading. */
  private readonly early: ToView[] = [];

  constructor(
    readonly document: SceneDocument,
    readonly panel: vscode.WebviewPanel,
    extensionUri: vscode.Uri,
    private readonly onStateChange: () => void,
  ) {
    const dist = vscode.Uri.joinPath(extensionUri, 'dist');
    const following = document.onDidChange((change) => {
      if (!this.isReady) return;
      if (change === 'replaced') this.sendDocument();
      else this.post({ type: 'patches', revision: document.revision, patches: change });
    });
    panel.onDidDispose(() => {
      this.isReady = false;
      following.dispose();
    });
    panel.webview.onDidReceiveMessage((message: FromView) => {
      this.receive(message).catch((error: unknown) => showFailure(document.name, error));
    });
    panel.webview.options = { enableScripts: true, localResourceRoots: [dist] };
    panel.webview.html = pageHtml(panel.webview, dist);
  }

  post(message: ToView): void {
    if (this.isReady) void this.panel.webview.postMessage(message);
    else this.early.push(message);
  }

  async play(): Promise<void> {
    if (vscode.workspace.isTrusted) {
      const setting = vscode.workspace.getConfiguration('scenewright', this.document.uri).get('play.scriptTimeout');
      const scriptTimeout =
        typeof setting === 'number' && setting > 0 ? Math.min(setting, 3600) : DEFAULT_SCRIPT_TIMEOUT;
      this.panel.reveal();
      return this.post({ type: 'play', scriptTimeout });
    }
    const message =
      "Play runs the scene's scripts, so it needs a trusted workspace. You can edit and save without that.";
    if (await vscode.window.showWarningMessage(message, 'Manage Workspace Trust'))
      await vscode.commands.executeCommand('workbench.trust.manage');
  }

  /** @param id Asked for, if absent. */
  async add(id?: string): Promise<void> {
    const addables = this.document.file?.format.addables;
    if (!addables) return;
    const addable = id ?? (await vscode.window.showQuickPick([...addables], { placeHolder: 'Choose what to add' }))?.id;
    if (addable) this.post({ type: 'add', addable });
  }

  openAsText(): Promise<void> {
    return openAsText(this.document.uri, this.panel.viewColumn, this.document.fault?.position);
  }

  private async receive(message: FromView): Promise<void> {
    switch (message.type) {
      case 'ready':
        this.isReady = true;
        this.sendDocument();
        for (const waiting of this.early.splice(0)) this.post(waiting);
        return this.handOverForeignFile();
      case 'edit':
        return this.edit(message.intents, message.revision);
      case 'pickFile':
        return this.pickFile(message);
      case 'request':
        return this[message.request]();
      case 'state':
        this.playState = message.play;
        this.takesShortcuts = message.takesShortcuts;
        return this.onStateChange();
      case 'asset':
        return this.post({
          type: 'asset',
          reply: await answerAssetRequest(assetsOf(this.document.uri), message.request),
        });
    }
  }

  private edit(intents: Intent[], revision: number): void {
    let outcome;
    try {
      outcome = this.document.edit(intents, revision);
    } finally {
      this.post({ type: 'outcome', added: outcome?.added ?? [] });
    }
    showNotes(outcome.notes);
  }

  private sendDocument(): void {
    const { file, fault, name, revision, isReadOnly: readOnly } = this.document;
    if (file) {
      this.post({
        type: 'document',
        revision,
        readOnly,
        utf8: portableBytes(file.document.utf8()),
        handles: file.format.tree.handles(),
      });
    } else if (fault) {
      const { kind, message, position, excerpt } = fault;
      this.post({ type: 'unreadable', readOnly, fault: { name, kind, message, position, excerpt } });
    }
  }

  private async pickFile({ title, kind, extensions }: FromView & { type: 'pickFile' }): Promise<void> {
    const { uri } = this.document;
    const filters = { [kind]: [...extensions] };
    const [chosen] = (await vscode.window.showOpenDialog({ title, defaultUri: folderOf(uri), filters })) ?? [];
    this.post({ type: 'pickedFile', link: chosen && linkTo(chosen, uri) });
  }

  private fillEmptyFile(): void {
    const { document } = this;
    if (document.fault?.kind !== 'empty' || document.isReadOnly) return;
    const before = document.snapshot();
    document.replace({ bytes: starterFile(kindByName(document.name), document.name) });
    document.recordReplacement('Create Starter Content', before);
  }

  /** Not from one side of a diff, which has no tab of its own to replace. */
  private async handOverForeignFile(): Promise<void> {
    const { uri, name, fault } = this.document;
    if (fault?.kind !== 'foreign' || !editorTabsOf(uri).length) return;
    void vscode.window.showInformationMessage(
      plain(`${name} is not a three.js scene or a Bloom world, so it is open as text.`),
    );
    await this.openAsText();
    this.panel.dispose();
  }
}
