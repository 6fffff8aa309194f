import * as vscode from 'vscode';
import { isRemotePath } from '../../core/model/files/assets';
import { FilePoller } from './file-poller';
import { nameOf, resolveLink } from './workspace-files';

/** Lets an exporter that writes in several steps finish first. */
const SETTLE_MILLISECONDS = 250;

const keyOf = (uri: vscode.Uri): string => uri.path.normalize('NFC').replace(/\/$/, '').toLowerCase();

/** Hears when a file that a document links to changes, comes or goes. */
export class LinkWatcher {
  private readonly watchers = new Map<string, vscode.Disposable>();
  private readonly links = new Map<string, Set<string>>();
  private readonly changed = new Set<string>();
  private readonly rounds: FilePoller | undefined;
  private timer: NodeJS.Timeout | undefined;

  /** @param isInSight While it holds, the files are also looked at now and then. */
  constructor(
    private readonly document: vscode.Uri,
    private readonly onChange: (links: string[]) => void,
    isInSight?: () => boolean,
  ) {
    this.rounds = isInSight && new FilePoller(isInSight, (file) => this.note(file));
  }

  /** A link that ends in a slash is a folder, and changes with any file in it. */
  watch(links: readonly string[]): void {
    for (const link of links) {
      const uri = isRemotePath(link) ? undefined : resolveLink(link.replaceAll('\\', '/'), this.document);
      if (!uri) continue;
      this.links.set(keyOf(uri), (this.links.get(keyOf(uri)) ?? new Set<string>()).add(link));
      this.rounds?.add(uri);
      const folder = link.endsWith('/') ? uri : vscode.Uri.joinPath(uri, '..');
      if (this.watchers.has(keyOf(folder))) continue;
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*'));
      for (const on of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) on((file) => this.note(file));
      this.watchers.set(keyOf(folder), watcher);
    }
  }

  /** Every link that has been asked for. */
  get watched(): string[] {
    return [...this.links.values()].flatMap((spellings) => [...spellings]);
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.rounds?.dispose();
    for (const watcher of this.watchers.values()) watcher.dispose();
  }

  private note(file: vscode.Uri): void {
    const inFolders = [...(this.links.get(keyOf(vscode.Uri.joinPath(file, '..'))) ?? [])];
    const links = [...(this.links.get(keyOf(file)) ?? []), ...inFolders.map((folder) => folder + nameOf(file))];
    if (!links.length) return;
    this.rounds?.accept(file);
    for (const link of links) this.changed.add(link);
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.onChange([...this.changed]);
      this.changed.clear();
    }, SETTLE_MILLISECONDS);
  }
}
