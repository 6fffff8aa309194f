// Keeps an open scene's prefab instances in step with their sources: on disk, or with unsaved edits in another tab.
import * as vscode from 'vscode';
import type { Patch } from '../../core/document/edit';
import type { AssetSource } from '../../core/model/files/assets';
import type { Intent } from '../../core/model/intents';
import type { ExpandedFile } from '../../core/prefabs/expanded-file';
import { serialQueue } from '../../core/serial-queue';
import { LinkWatcher } from './link-watcher';
import { showFailure } from './messages';
import { assetsOf, fileKeyOf, resolveStoredLink } from './workspace-files';

interface Document {
  uri: vscode.Uri;
  name: string;
  expanded: ExpandedFile | undefined;
  bytes(): Uint8Array;
}

const open = new Set<PrefabSources>();

/** Reads a scene that is open from its tab. */
export const withOpenScenes = (assets: AssetSource, from: vscode.Uri): AssetSource => ({
  ...assets,
  async read(link) {
    // The file is read in any case, so that an allowlist has its say.
    const [stored, file] = [await assets.read(link), /\.json$/i.test(link) && resolveStoredLink(link, from)];
    return (file && [...open].findLast(({ key }) => key === fileKeyOf(file))?.document.bytes()) || stored;
  },
});

export class PrefabSources {
  readonly key: string;
  readonly assets: AssetSource;
  private readonly watcher: LinkWatcher;
  private readonly inTurn = serialQueue();
  /** The files that it was last made from, as `fileKeyOf` gives them. */
  private used = new Set<string>();
  private isDue = false;

  /** @param announce Gets the patches for the views, or none if only Problems may have changed. */
  constructor(
    readonly document: Document,
    private readonly announce: (patches: Patch[]) => void,
  ) {
    this.key = fileKeyOf(document.uri);
    this.assets = withOpenScenes(assetsOf(document.uri), document.uri);
    this.watcher = new LinkWatcher(
      document.uri,
      () => this.refresh(),
      () => this.used.size > 0,
    );
    open.add(this);
  }

  /** Reads the sources that the document and these intents need. */
  prepare(intents: readonly Intent[]): Promise<void> {
    return this.inTurn(async () => {
      const { expanded } = this.document;
      const [known, patches] = [expanded?.sources, await expanded?.prepare(intents, this.assets)];
      if (expanded === this.document.expanded && expanded?.sources !== known) this.took(patches!);
    });
  }

  /** Call it after each change to the document. */
  changed(): void {
    const { expanded } = this.document;
    if (expanded?.links.some((link) => !expanded.sources.isRead(link))) this.refresh();
    this.tellUsers();
  }

  dispose(): void {
    open.delete(this);
    this.watcher.dispose();
    this.tellUsers();
  }

  /** Reads all the sources again. Those whose bytes are the same cost nothing more. */
  refresh(): void {
    if (this.isDue) return;
    this.isDue = true;
    this.inTurn(async () => {
      this.isDue = false;
      const { expanded } = this.document;
      const sources = await expanded?.sources.refreshed(expanded.links, this.assets);
      if (!open.has(this) || !expanded || expanded !== this.document.expanded) return;
      // An edit meanwhile may have added an instance of a source that was read before.
      if (expanded.links.some((link) => !sources!.isRead(link))) this.refresh();
      else this.took(expanded.useSources(sources!));
    }).catch((error: unknown) => showFailure(this.document.name, error));
  }

  private tellUsers(): void {
    for (const other of open) if (other.used.has(this.key)) other.refresh();
  }

  private took(patches: Patch[]): void {
    const { paths } = this.document.expanded!.sources;
    this.watcher.watch(paths);
    this.used = new Set(paths.flatMap((path) => resolveStoredLink(path, this.document.uri) ?? []).map(fileKeyOf));
    this.announce(patches);
  }
}
