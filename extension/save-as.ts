// Save As, and the first save of a new document.
import * as vscode from 'vscode';
import { isArchiveName } from '../core/archive/names';
import { UserError } from '../core/errors';
import { withFileName } from '../core/model/formats/file-name';
import { stemOfDocument } from '../core/model/formats/open';
import { bytesForCopy } from '../core/node/save-copy';
import { allowlistFor } from '../kit/host/embedding';
import { BEFORE_SAVE_AS } from '../kit/host/extension-points';
import { askModal, plain, showFailure } from '../kit/host/messages';
import { requireApart } from '../kit/host/outputs';
import type { SceneDocument } from '../kit/host/scene-document';
import { allTabs, uriOfTab, whenTabs } from '../kit/host/text-view';
import { opensIn3D } from '../kit/host/untitled';
import { assetsOf, exists, nameOf, sameUri, writableAssetsOf, writeFile } from '../kit/host/workspace-files';
import { expectIn3D, replaceWith3D } from './open-in-3d';

/** @returns The file that was written, whose name may have been completed. */
export async function saveAs(document: SceneDocument, chosen: vscode.Uri): Promise<vscode.Uri> {
  const file = await completed(document, chosen);
  // The scene may link into the archive that it would replace.
  if (isArchiveName(nameOf(file)) && !sameUri(file, document.uri)) await requireApart(document, file);
  for (const prepare of BEFORE_SAVE_AS.all) await prepare(document, file);
  // VS Code counts an edit made during a save as saved, so it has to be.
  for (let revision = -1; revision !== document.revision;) {
    revision = document.revision;
    await writeFile(file, await bytesAt(document, file));
  }
  return file;
}

/** VS Code now opens the chosen name, as text unless it is one of ours. */
export function showSavedAs(chosen: vscode.Uri, file: vscode.Uri): void {
  if (opensIn3D(nameOf(chosen))) return;
  expectIn3D(chosen);
  const tabs = (): vscode.Tab[] => allTabs().filter((tab) => uriOfTab(tab)?.toString() === chosen.toString());
  whenTabs(() => tabs().length > 0)
    .then(async () => {
      for (const { group } of tabs()) await replaceWith3D(chosen, file, group.viewColumn);
    })
    .catch((error: unknown) => showFailure(nameOf(file), error));
}

async function bytesAt(document: SceneDocument, file: vscode.Uri): Promise<Uint8Array> {
  const { uri, name } = document;
  if (!document.file) return document.bytes();
  const [from, to] = [assetsOf(uri, await allowlistFor(document)), writableAssetsOf(file)];
  const bytes = await bytesForCopy(document.bytes(), nameOf(file), {
    from,
    to,
    isFirstSave: uri.scheme === 'untitled',
  });
  return document.file?.format.kind === 'scene' ? bytes : withFileName(bytes, name, nameOf(file), to);
}

/** A dialog knows of `.json` at most, and VS Code chooses an editor by the whole ending. */
async function completed({ uri, file, archive }: SceneDocument, chosen: vscode.Uri): Promise<vscode.Uri> {
  const name = nameOf(chosen);
  const isDeliberate = uri.scheme !== 'untitled' && /\.json$/i.test(name);
  if (!file || opensIn3D(name) || isDeliberate || (await exists(chosen))) return chosen;
  const ending = archive ? 'tpz' : `${file.format.kind}.json`;
  const whole = vscode.Uri.joinPath(chosen, '..', `${stemOfDocument(name)}.${ending}`);
  if (sameUri(whole, uri) || !(await exists(whole))) return whole;
  const question = plain(`${nameOf(whole)} already exists. Do you want to replace it?`);
  if (await askModal(question, undefined, 'Replace')) return whole;
  throw new UserError(`${nameOf(whole)} was left as it is. Save again under another name.`);
}
