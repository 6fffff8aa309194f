// The versions of a file that can be compared: on disk, in the index, or in any commit.
import * as vscode from 'vscode';
import { UnreadableError } from '../../core/document/unreadable';
import { UserError } from '../../core/errors';
import type { AssetSource } from '../../core/model/files/assets';
import { openFile, readVersion, type OpenFile } from '../../core/model/formats/open';
import { INDEX } from '../../core/node/git';
import { assetsInVersion } from '../../core/node/git-assets';
import type { ExpandedFile } from '../../core/prefabs/expanded-file';
import { withOpenScenes } from '../../kit/host/prefab-sources';
import type { Views } from '../../kit/host/views';
import { assetsOf, nameOf, readIfPresent, sameUri } from '../../kit/host/workspace-files';
import type { ShownVersion } from '../../protocol/review';
import { fileIn, repositoryOf, requireRepository } from './repositories';

export interface Version {
  file: vscode.Uri;
  /** Absent for the file as it is now, with any unsaved edits. */
  ref?: string;
}

const MAX_CANDIDATES = 20;

/** Also reads the `git:` URIs that VS Code's source control has for old versions. */
export function versionAt(uri: vscode.Uri): Version {
  if (uri.scheme !== 'git') return { file: uri };
  const { path, ref } = JSON.parse(uri.query) as { path: string; ref: string };
  return { file: vscode.Uri.file(path), ref: ref === '~' ? INDEX : ref.replace(/^~(?=\d$)/, ':') };
}

/** What an editor opens. VS Code would give an old version as git stores it, which may be a Git LFS pointer. */
export async function readDocument(uri: vscode.Uri): Promise<Uint8Array | undefined> {
  const { file, ref } = versionAt(uri);
  const repository = ref === undefined ? undefined : await repositoryOf(file);
  return (await repository?.read(ref!, repository.nameOf(file.fsPath))) ?? readIfPresent(uri);
}

export function labelOf({ file, ref }: Version, other: Version): string {
  const when =
    ref === undefined ? 'Working Tree' : ref === INDEX ? 'Index' : ref.replace(/^([\da-f]{7})[\da-f]{33,}/, '$1');
  if (sameUri(file, other.file)) return when;
  const name = nameOf(file) === nameOf(other.file) ? vscode.workspace.asRelativePath(file) : nameOf(file);
  return ref === undefined ? name : `${name} (${when})`;
}

/** Nothing if that version has no such file. */
export async function bytesOf({ file, ref }: Version, views: Views): Promise<Uint8Array | undefined> {
  if (ref === undefined) return views.showing(file)?.document.bytes() ?? readIfPresent(file);
  const repository = await requireRepository(file);
  return repository.read(ref, repository.nameOf(file.fsPath));
}

/** @param label Names the version in an error message. */
export function opened(bytes: Uint8Array, label: string): OpenFile {
  try {
    return openFile(bytes);
  } catch (error) {
    if (!(error instanceof UnreadableError)) throw error;
    const place = error.position ? `, line ${error.position.line}` : '';
    throw new UserError(`${label}${place}: ${error.message}`);
  }
}

export const shown = (label: string, file?: ExpandedFile): ShownVersion => ({ label, content: file?.content() });

/** The files that a version links to, from that same version. */
export async function assetsOfVersion({ file, ref }: Version): Promise<AssetSource> {
  if (ref === undefined) return withOpenScenes(assetsOf(file), file);
  return assetsInVersion(await requireRepository(file), ref, file.fsPath, assetsOf(file));
}

/** `old`, under the name that the file had then if it has been renamed since. */
export async function followingRenames(old: Version, version: Version, views: Views): Promise<Version> {
  if (old.ref === undefined || !sameUri(old.file, version.file)) return old;
  const repository = await requireRepository(old.file);
  const name = repository.nameOf(old.file.fsPath);
  if (await repository.blobOf(old.ref, name)) return old;
  const gone = await repository.goneSince(old.ref, version.ref);
  const renamed = gone.find(({ newName }) => newName === name);
  if (renamed) return { ...old, file: fileIn(repository, renamed.name) };

  // Git sees no rename until both names are staged, but the root keeps its id.
  const id = rootIdOf(await bytesOf(version, views));
  const deleted = gone.filter((one) => id && !one.newName && /\.json$/i.test(one.name)).slice(0, MAX_CANDIDATES);
  for (const one of deleted)
    if (rootIdOf(await repository.read(old.ref, one.name).catch(() => undefined)) === id)
      return { ...old, file: fileIn(repository, one.name) };
  return old;
}

function rootIdOf(bytes: Uint8Array | undefined): string | undefined {
  try {
    const format = bytes && readVersion(bytes);
    return format?.idOf(format.root);
  } catch {
    return undefined;
  }
}
