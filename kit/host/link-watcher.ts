import * as vscode from 'vscode';
import { fileOfLink } from '../../core/archive/names';
import { getOrInsert } from '../../core/collections';
import { FilePoller } from './file-poller';
import { nameOf, resolveStoredLink, watchFolder } from './workspace-files';

/** Lets an exporter that writes in several steps finish first. */
const SETTLE_MILLISECONDS = 250;

const keyOf = (uri: vscode.Uri): string => uri.path.normalize('NFC').replace(/\/$/, '').toLowerCase();

/** Reports when a file that a document links to is changed, created or deleted. */
export class LinkWatcher {
  private readonly watchers = new Map<string, vscode.Disposable>();
  private readonly links = new Map<string, Set<string>>();
  private readonly changed = new Set<string>();
  private readonly poller: FilePoller | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** @param isInSight While it returns true, the files are also polled. */
  constructor(
    private readonly document: vscode.Uri,
    private readonly onChange: (links: string[]) => void,
    isInSight?: () => boolean,
  ) {
    this.poller = isInSight && new FilePoller(isInSight, this.note);
  }

  /** A link that ends in a slash is a folder, and changes with any file in it. */
  watch(links: readonly string[]): void {
    for (const link of links) {
      const uri = resolveStoredLink(fileOfLink(link), this.document);
      if (!uri) continue;
      getOrInsert(this.links, keyOf(uri), () => new Set()).add(link);
      this.poller?.add(uri);
      const folder = link.endsWith('/') ? uri : vscode.Uri.joinPath(uri, '..');
      getOrInsert(this.watchers, keyOf(folder), () => watchFolder(folder, this.note));
    }
  }

  /** Every link that has been asked for. */
  get watched(): string[] {
    return [...this.links.values()].flatMap((spellings) => [...spellings]);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.poller?.dispose();
    for (const watcher of this.watchers.values()) watcher.dispose();
  }

  private readonly note = (file: vscode.Uri): void => {
    const inFolders = [...(this.links.get(keyOf(vscode.Uri.joinPath(file, '..'))) ?? [])];
    const links = [...(this.links.get(keyOf(file)) ?? []), ...inFolders.map((folder) => folder + nameOf(file))];
    if (!links.length) return;
    this.poller?.accept(file);
    for (const link of links) this.changed.add(link);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.onChange([...this.changed]);
      this.changed.clear();
    }, SETTLE_MILLISECONDS);
  };
}
