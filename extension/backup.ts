// Hot exit. A backup is one line that says which version of the file was being edited, then the edited bytes.
import { createHash, randomUUID } from 'node:crypto';
import * as vscode from 'vscode';
import { getOrInsert } from '../core/collections';
import { fromUtf8, inSteps, joinInSteps, toUtf8 } from '../core/document/bytes';
import { readIfPresent, writeWithFolder } from '../kit/host/workspace-files';

const HEADER = 'scenewright-backup 1 ';
const LINE_FEED = 0x0a;

const fingerprints = new WeakMap<Uint8Array, string>();

export const fingerprint = (bytes: Uint8Array): string =>
  getOrInsert(fingerprints, bytes, () => createHash('sha256').update(bytes).digest('hex'));

/** As `fingerprint`, without stalling the thread. */
export async function fingerprintInSteps(bytes: Uint8Array): Promise<string> {
  if (!fingerprints.has(bytes)) {
    const hash = createHash('sha256');
    await inSteps([bytes], (step) => hash.update(step));
    fingerprints.set(bytes, hash.digest('hex'));
  }
  return fingerprints.get(bytes)!;
}

export interface Backup {
  bytes: Uint8Array;
  /** The fingerprint of the file that the edits were made on. */
  base: string;
}

type Owner = { uri: vscode.Uri; viewType: string };

/**
 * Keeps one file for each document with unsaved edits, at an address that follows from the document. VS Code asks for
 * a backup only through the tab's stored state, which lags by seconds, so each opening looks here for itself.
 */
export class Backups {
  private readonly folder: vscode.Uri;
  /** The latest operation on each backup. They run in order, or a slow write could finish after a deletion. */
  private readonly latest = new Map<string, Promise<unknown>>();

  constructor({ storageUri, globalStorageUri, workspaceState }: vscode.ExtensionContext) {
    // Windows with no folder share one storage, and may each have an Untitled-1.
    const window = storageUri ? '' : workspaceState.get('window', randomUUID());
    if (window) void workspaceState.update('window', window);
    this.folder = vscode.Uri.joinPath(vscode.Uri.file((storageUri ?? globalStorageUri).fsPath), 'backups', window);
  }

  /** @returns The backup's id. */
  write(owner: Owner, make: () => Promise<Backup>): Promise<string> {
    return this.inTurn(owner, async (file) => {
      const { base, bytes } = await make();
      await writeWithFolder(file, await joinInSteps([toUtf8(`${HEADER}${base}\n`), bytes]));
      return file.toString();
    });
  }

  /** @param id The backup id that VS Code remembers, which may be in another folder. */
  read(owner: Owner, id?: string): Promise<Backup | undefined> {
    return this.inTurn(owner, async (file) => {
      const stored = (await readIfPresent(file)) ?? (id ? await readIfPresent(vscode.Uri.parse(id)) : undefined);
      const end = stored?.indexOf(LINE_FEED) ?? -1;
      const header = stored && end > 0 ? fromUtf8(stored.subarray(0, end)) : '';
      return stored && header.startsWith(HEADER)
        ? { bytes: stored.subarray(end + 1), base: header.slice(HEADER.length) }
        : undefined;
    });
  }

  discard(owner: Owner): void {
    this.inTurn(owner, async (file) => vscode.workspace.fs.delete(file)).catch(() => {});
  }

  /** Waits for pending operations. A deletion cut off by shutdown would bring back edits that the user discarded. */
  async finish(): Promise<void> {
    await Promise.all(this.latest.values());
  }

  private inTurn<T>({ uri, viewType }: Owner, work: (file: vscode.Uri) => Promise<T>): Promise<T> {
    const name = fingerprint(toUtf8(`${viewType} ${uri.toString()}`));
    const result = (this.latest.get(name) ?? Promise.resolve()).then(() =>
      work(vscode.Uri.joinPath(this.folder, name)),
    );
    this.latest.set(name, Promise.allSettled([result]));
    return result;
  }
}
