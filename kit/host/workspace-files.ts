import path from 'node:path';
import * as vscode from 'vscode';
import type { Archive } from '../../core/archive/archive';
import { withArchives, type ArchiveAssets, type OwnArchive } from '../../core/archive/archive-assets';
import { isArchiveName } from '../../core/archive/names';
import { requireReadableSize } from '../../core/document/limits';
import { UserError } from '../../core/errors';
import { guardedAssets, isAbsolutePath, isRemotePath, type WritableAssets } from '../../core/model/files/assets';
import { isRelativePath } from '../../core/model/links';
import { isAsExpected, writeAtomically } from '../../core/node/atomic-write';
import { linkBetween } from '../../core/node/link-between';
import { withLock, writeIfUnchanged } from '../../core/node/locked-write';
import type { PathAllowlist } from '../../core/node/path-allowlist';
import { recentArchive } from '../../core/node/recent-archives';
import { openZipAt } from './archives';

const { fs } = vscode.workspace;

export const nameOf = (uri: vscode.Uri): string => path.posix.basename(uri.path);
export const sameUri = (a: vscode.Uri, b: vscode.Uri): boolean => a.toString() === b.toString();

/** A key that is equal for all spellings of a file. VS Code ignores case on Windows and macOS. */
export const fileKeyOf = (uri: vscode.Uri): string =>
  uri.scheme === 'file' && process.platform !== 'linux' ? uri.fsPath.toLowerCase() : uri.toString();

/** A glob that matches its lower-case letters in either case. */
export const anyCase = (glob: string): string =>
  glob.replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`);

export const isAtOrBelow = (uri: vscode.Uri, folder: vscode.Uri): boolean =>
  `${uri.toString()}/`.startsWith(folder.toString().replace(/\/?$/, '/'));

/** Where `uri` is once the file or folder `from` has become `to`. Nothing, if it was not there. */
export function movedUri(uri: vscode.Uri, from: vscode.Uri, to: vscode.Uri): vscode.Uri | undefined {
  return isAtOrBelow(uri, from) ? to.with({ path: to.path + uri.path.slice(from.path.length) }) : undefined;
}

export const isReadOnly = ({ scheme }: vscode.Uri): boolean =>
  scheme !== 'untitled' && fs.isWritableFileSystem(scheme) === false;

export async function readWholeFile(uri: vscode.Uri): Promise<Uint8Array> {
  requireReadableSize((await fs.stat(uri)).size);
  return fs.readFile(uri);
}

export async function readIfPresent(uri: vscode.Uri): Promise<Uint8Array | undefined> {
  try {
    return await readWholeFile(uri);
  } catch (error) {
    if (error instanceof vscode.FileSystemError && error.code === 'FileNotFound') return undefined;
    throw error;
  }
}

/** The extension runs beside the files, so `file:` is this machine's disk even in a remote workspace. */
export async function writeFile(uri: vscode.Uri, bytes: Uint8Array): Promise<void> {
  if (uri.scheme === 'file') await withLock(uri.fsPath, () => writeAtomically(uri.fsPath, bytes));
  else await fs.writeFile(uri, bytes);
}

/**
 * For a write that depends on what was read.
 * @returns False if the file no longer holds `before`, and so was left alone.
 */
export async function replaceFile(
  uri: vscode.Uri,
  before: Uint8Array | undefined,
  bytes: Uint8Array,
): Promise<boolean> {
  if (uri.scheme === 'file') return writeIfUnchanged(uri.fsPath, before, bytes);
  if (!isAsExpected(await readIfPresent(uri), { bytes: before })) return false;
  await fs.writeFile(uri, bytes);
  return true;
}

/** Creates the parent folder first, which may be new or may have been deleted. */
export async function writeWithFolder(uri: vscode.Uri, bytes: Uint8Array): Promise<void> {
  await fs.createDirectory(vscode.Uri.joinPath(uri, '..'));
  await writeFile(uri, bytes);
}

export const statIfPresent = (uri: vscode.Uri) => fs.stat(uri).then(undefined, () => undefined);

/** Calls `listener` whenever a file directly in the folder is written, made or deleted. */
export function watchFolder(folder: vscode.Uri, listener: (file: vscode.Uri) => void): vscode.Disposable {
  const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(folder, '*'));
  for (const event of [watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete]) event(listener);
  return watcher;
}

export const exists = (uri: vscode.Uri): Thenable<boolean> => fs.stat(uri).then(Boolean, () => false);

/** Where a document's links start. An old revision from git uses the files of the working tree. */
export function folderOf(uri: vscode.Uri): vscode.Uri | undefined {
  if (uri.scheme === 'untitled' && !uri.path.startsWith('/')) return vscode.workspace.workspaceFolders?.[0]?.uri;
  const isOnDisk = uri.scheme === 'git' || uri.scheme === 'untitled';
  return vscode.Uri.joinPath(isOnDisk ? uri.with({ scheme: 'file', query: '' }) : uri, '..');
}

/** Undefined for a relative link of an untitled document with no workspace folder. */
export function resolveLink(link: string, document: vscode.Uri): vscode.Uri | undefined {
  const folder = folderOf(document);
  if (!isAbsolutePath(link)) return folder && vscode.Uri.joinPath(folder, link);
  if (folder && folder.scheme !== 'file') return folder.with({ path: link.replace(/^\/*/, '/') });
  // A network share is a file URI's authority, and the link may lead onto one or off one.
  return vscode.Uri.file(path.resolve(folder?.fsPath ?? '', link));
}

/** As `resolveLink`, for a link as a file has it, which may have backslashes. Nothing for a remote one. */
export const resolveStoredLink = (link: string, document: vscode.Uri): vscode.Uri | undefined =>
  isRemotePath(link) ? undefined : resolveLink(link.replaceAll('\\', '/'), document);

export function assetsOf(uri: vscode.Uri, allowlist?: PathAllowlist): ArchiveAssets {
  const resolve = (link: string): vscode.Uri => {
    const file = resolveLink(link.replaceAll('\\', '/'), uri);
    if (!file) throw vscode.FileSystemError.FileNotFound(link);
    return file;
  };
  const admit = async (link: string): Promise<void> => {
    const file = resolve(link);
    if (file.scheme === 'file') await allowlist?.admit(file.fsPath);
  };
  const files = guardedAssets({
    folder: folderOf(uri)?.fsPath,
    isFile: async (link) => Boolean((await fs.stat(resolve(link))).type & vscode.FileType.File),
    read: (link) => admit(link).then(() => readWholeFile(resolve(link))),
    list: async (link) => (await fs.readDirectory(resolve(link))).map(([name]) => name),
  });
  return withArchives(files, { ownArchive: () => ownArchiveAt(uri), open: (link) => archiveAt(resolve(link)), admit });
}

async function archiveAt(uri: vscode.Uri): Promise<Archive> {
  const { size, mtime } = await fs.stat(uri);
  return recentArchive([uri.toString(), size, mtime].join(), () => readWholeFile(uri));
}

/** A damaged archive is reported when it is opened. */
async function ownArchiveAt(uri: vscode.Uri): Promise<OwnArchive | undefined> {
  const name = nameOf(uri);
  const archive = openZipAt(uri)?.archive ?? (isArchiveName(name) && (await archiveAt(uri).catch(() => undefined)));
  return archive ? { name, archive } : undefined;
}

export function writableAssetsOf(uri: vscode.Uri): WritableAssets & ArchiveAssets {
  return {
    ...assetsOf(uri),
    async write(link, bytes) {
      const file = resolveLink(link, uri);
      if (!file) throw new UserError(`Save ${nameOf(uri)} first, so that it has a project folder.`);
      await writeWithFolder(file, bytes);
    },
  };
}

/** How a document refers to `file`: relatively where it can, so that the two can move together. */
export function linkTo(file: vscode.Uri, document: vscode.Uri): string {
  const link = directLinkTo(file, document);
  return openZipAt(document)?.archive?.linkBeside(link, folderOf(document)?.path ?? '') ?? link;
}

function directLinkTo(file: vscode.Uri, document: vscode.Uri): string {
  const folder = document.scheme === 'untitled' ? undefined : folderOf(document);
  if (file.scheme !== 'file') return folder ? path.posix.relative(folder.path, file.path) : file.path;
  return folder ? linkBetween(folder.fsPath, file.fsPath) : file.fsPath.split(path.sep).join('/');
}

/** The link by which `document` reaches what `link` reached from `folder`. */
export function movedLink(link: string, folder: vscode.Uri, document: vscode.Uri): string {
  return isRelativePath(link) ? linkTo(vscode.Uri.joinPath(folder, link.replaceAll('\\', '/')), document) : link;
}
