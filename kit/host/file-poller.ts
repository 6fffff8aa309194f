import * as vscode from 'vscode';

const POLL_MILLISECONDS = 2000;
/** The pause between polls grows by this multiple of the time that a poll took. */
const PAUSE_PER_WORK = 20;

/** For a file, its time and size. For a folder, the names in it. Empty for what is not there. */
async function stateOf(uri: vscode.Uri): Promise<{ stamp: string; names: string[] }> {
  const { fs } = vscode.workspace;
  try {
    const { type, mtime, size } = await fs.stat(uri);
    if (!(type & vscode.FileType.Directory)) return { stamp: `${mtime} ${size}`, names: [] };
    return { stamp: '', names: (await fs.readDirectory(uri)).map(([name]) => name) };
  } catch {
    return { stamp: '', names: [] };
  }
}

/** Polls files for changes. VS Code's watcher can miss a new folder, a symbolic link or a network drive. */
export class FilePoller {
  private readonly known = new Map<string, { uri: vscode.Uri; state: ReturnType<typeof stateOf> }>();
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly isWanted: () => boolean,
    private readonly onChange: (file: vscode.Uri) => void,
  ) {
    this.rest(0);
  }

  add(uri: vscode.Uri): void {
    const key = uri.path.replace(/\/$/, '');
    if (!this.known.has(key)) this.known.set(key, { uri, state: stateOf(uri) });
  }

  /** Takes the file's current state as known, so that a change which a watcher reported is not reported twice. */
  accept(file: vscode.Uri): void {
    for (const { path } of [file, vscode.Uri.joinPath(file, '..')]) {
      const entry = this.known.get(path);
      if (entry) entry.state = stateOf(entry.uri);
    }
  }

  dispose(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
  }

  private rest(worked: number): void {
    this.timer = setTimeout(() => void this.look(), POLL_MILLISECONDS + PAUSE_PER_WORK * Math.min(worked, 500));
  }

  private async look(): Promise<void> {
    const start = performance.now();
    for (const entry of this.isWanted() ? this.known.values() : []) {
      const [old, now] = await Promise.all([entry.state, (entry.state = stateOf(entry.uri))]);
      if (!this.timer) return;
      if (old.stamp !== now.stamp) this.onChange(entry.uri);
      const [before, after] = [new Set(old.names), new Set(now.names)];
      for (const name of [...before, ...after])
        if (before.has(name) !== after.has(name)) this.onChange(vscode.Uri.joinPath(entry.uri, name));
    }
    this.rest(performance.now() - start);
  }
}
