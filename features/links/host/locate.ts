import path from 'node:path';
import * as vscode from 'vscode';
import { extensionOf, fileNameOf } from '../../../core/model/files/asset-kinds';
import { percentDecoded } from '../../../core/model/files/assets';
import { componentLinks } from '../../../core/model/links';
import { quickPick } from '../../../kit/host/dialogs';
import { escapeIcons, showInfo } from '../../../kit/host/messages';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { folderOf } from '../../../kit/host/workspace-files';
import { isFileIn } from '../node/files';
import { changesToReach } from '../node/locate';
import { setLinks } from '../node/move-plan';
import { linksOf, type StoredLink } from '../node/stored-links';
import { HostWorkspace } from './workspace';

/** @param text The link as it is stored. Without it the user chooses among those that are missing. */
export async function locateMissingFile(document: SceneDocument, text?: string): Promise<void> {
  document.requireWritable();
  const workspace = HostWorkspace.around(document);
  const linksNow = async () =>
    document.file ? linksOf(document.file.format, workspace.pathOf(document), workspace) : [];
  const missing = (await missingAmong(await linksNow(), document, workspace)).filter(
    (link) => link.text === (text ?? link.text),
  );
  if (!missing.length) return showInfo(`${text ?? `Every file of ${document.name}`} is in its place.`);

  const items = missing.map((link) => ({ label: escapeIcons(link.text), link }));
  const link = (items.length > 1 ? await quickPick(items, { title: 'Locate Missing File' }) : items[0])?.link;
  const found = link && (await askForPlace(link, document, workspace));
  if (!found) return;
  const { revision } = document;
  const changes = await changesToReach(found, link.target, await linksNow(), workspace);
  document.requireUnchangedSince(revision);
  document.record(setLinks(document.file!, 'Locate Missing File', changes));
  const others = new Set(changes.map((change) => change.text)).size - 1;
  if (others > 0) showInfo(`${others} more missing ${others > 1 ? 'files were' : 'file was'} found the same way.`);
}

/** One link for each text that Problems lists. */
async function missingAmong(links: StoredLink[], { file }: SceneDocument, workspace: HostWorkspace) {
  const loaded = new Set(file && [...file.format.links(), ...componentLinks(file.format)].map((link) => link.file));
  const missing: StoredLink[] = [];
  for (const link of links)
    if (loaded.delete(link.text) && !(await isFileIn(workspace, link.target))) missing.push(link);
  return missing;
}

/** It offers the workspace's files of that name, if there are any. */
async function askForPlace({ target }: StoredLink, { uri }: SceneDocument, workspace: HostWorkspace) {
  const name = percentDecoded(path.basename(target).replace(/\?.*/s, ''));
  const title = `Locate ${name}`;
  const isNamesake = (file: string): boolean =>
    fileNameOf(file).normalize().toLowerCase() === name.normalize().toLowerCase();
  const namesakes = /^\w+$/.test(extensionOf(name))
    ? (await workspace.find([extensionOf(name)])).filter(isNamesake)
    : [];
  if (namesakes.length) {
    const items = namesakes.map((file) => ({ label: escapeIcons(workspace.show(file)), file }));
    const chosen = await quickPick([...items, { label: '$(folder-opened) Browse…', file: '' }], { title });
    if (chosen?.file !== '') return chosen?.file;
  }
  return (await vscode.window.showOpenDialog({ title, defaultUri: folderOf(uri) }))?.[0]?.fsPath;
}
