import * as vscode from 'vscode';
import { messageOf, UserError } from '../../core/errors';
import type { AssetSource } from '../../core/model/files/assets';
import { serveAssets } from '../../core/model/files/remote-assets';
import { withModelConverter } from '../../core/node/converter';
import { serialQueue } from '../../core/serial-queue';
import { showFailure } from '../../kit/host/messages';
import { distOf, loadPage } from '../../kit/host/page';
import { openWith } from '../../kit/host/untitled';
import type { Views } from '../../kit/host/views';
import { whenQuiet } from '../../kit/host/when-quiet';
import { nameOf } from '../../kit/host/workspace-files';
import type { FromReview, PaneName, ReviewAction, ToReview } from '../../protocol/review';
import { isUnmerged, repositoryOf } from './repositories';
import type { TextDiffs } from './text-diffs';

export interface Services {
  views: Views;
  texts: TextDiffs;
}

/** The host's side of a tab that reviews changes or resolves conflicts. It does one thing at a time. */
export abstract class ReviewPage {
  protected isDisposed = false;
  private readonly inTurn = serialQueue();
  private isReady = false;
  private watching: vscode.Disposable | undefined;
  private readonly later = whenQuiet(() => this.refresh());

  constructor(
    readonly panel: vscode.WebviewPanel,
    protected readonly services: Services,
  ) {
    const dist = distOf(services.views.extension);
    loadPage(panel.webview, dist, { page: 'webview.review' });
    panel.webview.onDidReceiveMessage((message: FromReview) => {
      if (message.type === 'paneAsset') {
        const { pane, packet } = message;
        const assets = () => withModelConverter(this.assetsIn(pane), dist.fsPath);
        void serveAssets(assets, (answer) => this.post({ type: 'paneAsset', pane, packet: answer }))(packet);
      } else if (message.type === 'ready') {
        this.isReady = true;
        this.restart();
      } else this.inTurn(() => this.act(message)).catch((error: unknown) => showFailure(nameOf(this.file), error));
    });
    panel.onDidChangeViewState(this.refreshSoon);
    panel.onDidDispose(() => {
      this.isDisposed = true;
      this.later.dispose();
      this.watching?.dispose();
    });
  }

  /** The file in the working tree. */
  abstract get file(): vscode.Uri;
  /** The files that a pane's links lead to. */
  protected abstract assetsIn(pane: PaneName): AssetSource;
  /** Posts to the page whatever has changed since the last call. */
  protected abstract show(): Promise<void>;
  /** Drops cached state, so that the next `show` posts everything. */
  protected abstract forget(): void;
  protected abstract act(action: ReviewAction): Promise<unknown>;
  protected abstract watch(): Promise<vscode.Disposable[]>;

  protected post(message: ToReview): void {
    if (!this.isDisposed) void this.panel.webview.postMessage(message);
  }

  protected refreshSoon = (): void => {
    if (!this.isDisposed && this.panel.visible) this.later.soon();
  };

  /** For a page that has just loaded, or is to show other versions. */
  protected restart(): void {
    void this.inTurn(async () => {
      this.forget();
      this.watching?.dispose();
      this.watching = vscode.Disposable.from(...(await this.watch().catch(() => [])));
      if (this.isDisposed) this.watching.dispose();
    });
    void this.refresh();
  }

  protected async openEditor(): Promise<void> {
    const view = this.services.views.showing(this.file);
    if (view) return view.panel.reveal();
    await openWith(this.file, { viewColumn: this.panel.viewColumn, preview: false });
  }

  private refresh(): Promise<void> {
    return this.inTurn(async () => {
      if (!this.isReady || this.isDisposed) return;
      try {
        await this.show();
      } catch (error) {
        this.forget();
        const message = error instanceof UserError ? error.message : `It could not be compared. ${messageOf(error)}`;
        const canResolve = await this.offersResolving().catch(() => false);
        this.post({ type: 'problem', title: nameOf(this.file), message, canResolve });
      }
    });
  }

  protected async offersResolving(): Promise<boolean> {
    return isUnmerged(await repositoryOf(this.file), this.file);
  }
}
