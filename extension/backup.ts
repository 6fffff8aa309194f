// Hot exit. A backup is one line that says which version of the file was being edited, then the edited bytes.
import { createHash } from 'node:crypto';
import * as vscode from 'vscode';
import { fromUtf8, inSteps, joinInSteps, toUtf8 } from '../core/document/bytes';
import { readIfPresent, writeFile } from './workspace-files';

const HEADER = 'scenewright-backup 1 ';
const LINE_FEED = 0x0a;

const fingerprints = new WeakMap<Uint8Array, string>();
/** The write of the latest backup at each address. */
const latest = new Map<string, Promise<void>>();

export function fingerprint(bytes: Uint8Array): string {
  if (!fingerprints.has(bytes)) fingerprints.set(bytes, createHash('sha256').update(bytes).digest('hex'));
  return fingerprints.get(bytes)!;
}

/** As `fingerprint`, without stalling the thread. */
export async function fingerprintInSteps(bytes: Uint8Array): Promise<string> {
  if (!fingerprints.has(bytes)) {
    const hash = createHash('sha256');
    await inSteps([bytes], (step) => hash.update(step));
    fingerprints.set(bytes, hash.digest('hex'));
  }
  return fingerprints.get(bytes)!;
}

/**
 * Keeps one file for each document. VS Code proposes a new name each time, but a reload just after an edit
 * can ask for the previous one, which would be gone.
 */
export async function writeBackup(
  document: vscode.Uri,
  proposed: vscode.Uri,
  bytes: Uint8Array,
  base: Promise<string>,
): Promise<vscode.CustomDocumentBackup> {
  const folder = vscode.Uri.joinPath(proposed, '..');
  const file = vscode.Uri.joinPath(folder, fingerprint(toUtf8(document.toString())));
  const id = file.toString();
  const write = async (): Promise<void> => {
    await vscode.workspace.fs.createDirectory(folder);
    await writeFile(file, await joinInSteps([toUtf8(`${HEADER}${await base}\n`), bytes]));
  };
  // In turn, or a slow write could replace a later one.
  const written = latest.get(id)?.then(write, write) ?? write();
  latest.set(id, written);
  await written;
  return {
    id,
    delete() {
      if (latest.get(id) === written) vscode.workspace.fs.delete(file).then(undefined, () => {});
    },
  };
}

export async function readBackup(id: string): Promise<{ bytes: Uint8Array; base: string } | undefined> {
  const stored = await readIfPresent(vscode.Uri.parse(id));
  const end = stored?.indexOf(LINE_FEED) ?? -1;
  const header = stored && end > 0 ? fromUtf8(stored.subarray(0, end)) : '';
  return stored && header.startsWith(HEADER)
    ? { bytes: stored.subarray(end + 1), base: header.slice(HEADER.length) }
    : undefined;
}
