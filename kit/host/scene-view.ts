import * as vscode from 'vscode';
import { newArchive } from '../../core/archive/archive';
import { isArchiveName } from '../../core/archive/names';
import type { Handle } from '../../core/document/record-tree';
import type { AssetSource } from '../../core/model/files/assets';
import { serveAssets } from '../../core/model/files/remote-assets';
import { kindByName } from '../../core/model/formats/open';
import { starterFile } from '../../core/model/formats/starters';
import type { Intent } from '../../core/model/intents';
import { withModelConverter } from '../../core/node/converter';
import type { PathAllowlist } from '../../core/node/path-allowlist';
import { connect, type Connection } from '../../core/rpc';
import type { PlaySettings } from '../../core/runtime/context/protocol';
import type { FromView, ToView } from '../../protocol/editor';
import type { PlayState } from '../../viewer/playback';
import { answersFor } from './answers';
import type { ConvertContext } from './conversions';
import { DroppedFiles } from './dropped-files';
import { embedding } from './embedding';
import { ASSET_LAYERS, PLAY_SETTINGS } from './extension-points';
import { LinkWatcher } from './link-watcher';
import { askForTrust, showFailure, showInfo, showNotes } from './messages';
import { distOf, loadPage } from './page';
import { withOpenScenes } from './prefab-sources';
import { snapshotOf, type SceneDocument } from './scene-document';
import { scriptTimeoutFor, snapStepsFor, wheelFolderFor } from './settings';
import { editorTabsOf, openAsText } from './text-view';
import { assetsOf } from './workspace-files';

const DELETED_MARK = ' (deleted)';

/** The host's side of one editor tab. */
export class SceneView {
  /** What the page last reported of Play and its focus. */
  state: Extract<FromView, { type: 'state' }> | undefined;
  /** Whether the page is listening. */
  isReady = false;
  private readonly loaded = new vscode.EventEmitter<void>();
  /** The page has been given its document. It fires again if the page is reloaded. */
  readonly onDidLoad = this.loaded.event;
  /** Messages posted while the page was still loading. */
  private readonly early: ToView[] = [];
  readonly dropped = new DroppedFiles();
  readonly linkWatcher: LinkWatcher;
  private readonly calls: Connection<object>;
  private readonly answerAsset = serveAssets(
    () => this.layered(this.surroundings.assets, true),
    (packet) => this.post({ type: 'asset', packet }),
  );

  constructor(
    readonly document: SceneDocument,
    readonly panel: vscode.WebviewPanel,
    readonly context: vscode.ExtensionContext,
    private readonly onStateChange: () => void,
    /** What the page remembers of its camera and panels. */
    public memory?: object,
  ) {
    this.calls = connect((packet) => {
      // The user is told here, so that the page's call only resolves with nothing.
      if (packet.e) showFailure(document.name, packet.e);
      this.post({ type: 'call', packet: { ...packet, e: undefined } });
    }, answersFor(this));
    this.linkWatcher = new LinkWatcher(
      document.uri,
      (links) => {
        this.post({ type: 'linksChanged', links });
        document.linksChanged.fire();
      },
      () => panel.visible,
    );
    this.own(
      this.linkWatcher,
      document.onDidChange((change) => {
        if (!this.isReady) return;
        if (change === 'replaced') this.sendDocument();
        else this.post({ type: 'patches', revision: document.revision, patches: change });
      }),
      vscode.workspace.onDidChangeConfiguration(() => this.sendSettings()),
      document.deletedChanged.event(() => this.showDeleted()),
    );
    panel.onDidDispose(() => (this.isReady = false));
    panel.webview.onDidReceiveMessage((message: FromView) => {
      this.receive(message).catch((error: unknown) => showFailure(document.name, error));
    });
    loadPage(panel.webview, distOf(context), { layout: context.globalState.get('layout'), memory });
  }

  get playState(): PlayState {
    return this.state?.play ?? 'stopped';
  }

  /** Disposes them when the tab closes. */
  own(...disposables: vscode.Disposable[]): void {
    this.panel.onDidDispose(() => void vscode.Disposable.from(...disposables).dispose());
  }

  /** What an import or an export needs in order to read the document's links. */
  get surroundings(): ConvertContext {
    return this.surroundingsWithin(undefined);
  }

  /** As `surroundings`, for work that copies the files which it reads. */
  embedding<T>(work: (surroundings: ConvertContext) => Promise<T>, chosen?: string): Promise<T> {
    return embedding(this.document, (allowlist) => work(this.surroundingsWithin(allowlist)), chosen);
  }

  /** For work that copies what the prefabs bring. It has an allowlist refuse a source as it would any other file. */
  async admitPrefabs({ assets }: ConvertContext): Promise<void> {
    const { sources, links = [] } = this.document.expanded ?? {};
    await sources?.refreshed(links, assets);
  }

  /** As `surroundings`, with the files as the page and Play see them, such as unsaved scripts. */
  surroundingsAsShown(allowlist: PathAllowlist): ConvertContext {
    const { dist, assets } = this.surroundingsWithin(allowlist);
    return { dist, assets: this.layered(assets, true) };
  }

  private surroundingsWithin(allowlist: PathAllowlist | undefined): ConvertContext {
    const dist = distOf(this.context).fsPath;
    const files = this.dropped.over(withOpenScenes(assetsOf(this.document.uri, allowlist), this.document.uri));
    return { dist, assets: withModelConverter(this.layered(files, false), dist) };
  }

  private layered(assets: AssetSource, isForPage: boolean): AssetSource {
    const layers = ASSET_LAYERS.all.filter((layer) => Boolean(layer.isForPage) === isForPage);
    return layers.reduce((below, layer) => layer.over(below, this), assets);
  }

  post(message: ToView): void {
    if (this.isReady) void this.panel.webview.postMessage(message);
    else this.early.push(message);
  }

  async play(): Promise<void> {
    if (!vscode.workspace.isTrusted) return askForTrust("Play runs the scene's scripts");
    // Without a column, `reveal` would move the tab into the group of the script beside it.
    this.panel.reveal(this.panel.viewColumn);
    this.post({ type: 'play', settings: await this.playSettings() });
  }

  async playSettings(): Promise<PlaySettings> {
    const { uri } = this.document;
    const settings = { scriptTimeout: scriptTimeoutFor(uri), wheelFolder: wheelFolderFor(uri) };
    for (const settingsOf of PLAY_SETTINGS.all) Object.assign(settings, await settingsOf(this));
    return settings;
  }

  openAsText(): Promise<void> {
    return openAsText(this.document.uri, this.panel.viewColumn, this.document.unreadable?.position);
  }

  private async receive(message: FromView): Promise<void> {
    switch (message.type) {
      case 'ready':
        this.isReady = true;
        this.sendSettings();
        this.sendDocument();
        this.loaded.fire();
        this.showDeleted();
        for (const waiting of this.early.splice(0)) this.post(waiting);
        return this.handOverForeignFile();
      case 'edit':
        return this.edit(message.intents, message.revision);
      case 'call':
        return this.calls.receive(message.packet);
      case 'state':
        this.state = message;
        return this.onStateChange();
      case 'memory':
        return void (this.memory = message.memory);
      case 'asset':
        return this.answerAsset(message.packet);
    }
  }

  private edit(intents: Intent[], revision: number): void {
    let added: Handle[] = [];
    try {
      added = this.apply(intents, revision);
    } finally {
      this.post({ type: 'outcome', added });
    }
  }

  apply(intents: Intent[], revision = this.document.revision): Handle[] {
    const { added, notes } = this.document.edit(intents, revision);
    showNotes(notes);
    return added;
  }

  /** As `apply`, for intents that may bring in a model or a prefab. */
  async applyPrepared(intents: Intent[]): Promise<Handle[]> {
    const { revision } = this.document;
    await this.document.prepare(intents);
    return this.apply(intents, revision);
  }

  private sendSettings(): void {
    this.post({ type: 'snapSteps', steps: snapStepsFor(this.document.uri) });
  }

  /** VS Code strikes out the tab of a deleted text file, and does nothing for a custom editor's. */
  private showDeleted(): void {
    const { name, isDeleted } = this.document;
    // An empty title gives the tab back its own.
    if (isDeleted !== this.panel.title.endsWith(DELETED_MARK)) this.panel.title = isDeleted ? name + DELETED_MARK : '';
    if (this.isReady) this.post({ type: 'deleted', isDeleted });
  }

  private sendDocument(): void {
    const { file, expanded, unreadable: problem, name, revision, isReadOnly: readOnly } = this.document;
    if (file && expanded) {
      const content = expanded.content();
      this.post({
        type: 'document',
        revision,
        readOnly: readOnly || file.format.whyReadOnly?.() !== undefined,
        ...content,
      });
      const patches = expanded.format.tree.hintPatches();
      if (patches.length) this.post({ type: 'patches', revision, patches });
      // Indexes the text for later edits, while the page is busy parsing.
      setTimeout(() => file.document.scan());
    } else if (problem) {
      const { kind, message, position, excerpt } = problem;
      this.post({ type: 'unreadable', readOnly, problem: { name, kind, message, position, excerpt } });
    }
  }

  async fillEmptyFile(): Promise<void> {
    const { document } = this;
    const text = starterFile(kindByName(document.name), document.name);
    const starter = await snapshotOf(isArchiveName(document.name) ? newArchive(text) : text);
    if (document.unreadable?.kind !== 'empty' || document.isReadOnly) return;
    document.replaceAsStep('Create Starter Content', starter);
  }

  /** Reopens JSON that is no scene as text, unless it is one side of a diff, which has no tab of its own. */
  private async handOverForeignFile(): Promise<void> {
    const { uri, name, unreadable } = this.document;
    if (unreadable?.kind !== 'foreign' || !editorTabsOf(uri).length) return;
    showInfo(`${name} is not a three.js scene or a Bloom world, so it is open as text.`);
    await this.openAsText();
    this.panel.dispose();
  }
}
