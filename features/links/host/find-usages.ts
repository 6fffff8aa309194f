import * as vscode from 'vscode';
import { messageOf } from '../../../core/errors';
import { labelOf, type Format } from '../../../core/model/nodes/format';
import { withProgress } from '../../../kit/host/conversions';
import { quickPick } from '../../../kit/host/dialogs';
import { escapeIcons, showInfo, showNotes } from '../../../kit/host/messages';
import { openAsText, waitFor } from '../../../kit/host/text-view';
import { openWith } from '../../../kit/host/untitled';
import type { Views } from '../../../kit/host/views';
import { nameOf } from '../../../kit/host/workspace-files';
import '../messages';
import { DOCUMENT_EXTENSIONS, mayLinkTo, openDocument } from '../node/documents';
import { filesMentioning, usersOf } from '../node/usages';
import { HostWorkspace } from './workspace';

interface Usage extends vscode.QuickPickItem {
  show(): Promise<void>;
}

const MAX_NAMES = 3;
const OPENING_MILLISECONDS = 30_000;

export async function findUsages(views: Views, used: vscode.Uri): Promise<void> {
  const name = nameOf(used);
  const usages = await withProgress(`Finding the usages of ${name}`, ({ signal }) => usagesOf(views, used, signal));
  if (!usages) return;
  if (!usages.length) return showInfo(`No scene, world, prefab, model or script uses ${name}.`);
  await (await quickPick(usages, { title: `Usages of ${name}`, matchOnDescription: true }))?.show();
}

async function usagesOf(views: Views, used: vscode.Uri, signal?: AbortSignal): Promise<Usage[]> {
  const workspace = new HostWorkspace(used);
  const [usages, unread] = [[] as Usage[], [] as string[]];
  const labelFor = (uri: vscode.Uri): string =>
    escapeIcons(vscode.workspace.asRelativePath(uri.scheme === 'untitled' ? nameOf(uri) : uri));

  async function addDocument(uri: vscode.Uri, file: string, format: Format | undefined): Promise<void> {
    const nodes = format && (await usersOf(used.fsPath, format, file, workspace));
    if (!nodes) return;
    const names = nodes.slice(0, MAX_NAMES).map((node) => labelOf(format, node));
    const others = nodes.length > MAX_NAMES ? ` and ${nodes.length - MAX_NAMES} more` : '';
    const description = escapeIcons(names.join(', ') + others);
    usages.push({ label: `$(symbol-method) ${labelFor(uri)}`, description, show: () => showUsers(views, uri, used) });
  }

  const open = new Map(workspace.documents.map((document) => [workspace.pathOf(document), document]));
  const isWanted = mayLinkTo([used.fsPath]);
  for (const file of new Set([...(await workspace.find(DOCUMENT_EXTENSIONS)), ...open.keys()])) {
    signal?.throwIfAborted();
    const document = open.get(file);
    try {
      const opened = document?.file ?? (await openDocument(file, await workspace.read(file), isWanted));
      await addDocument(document?.uri ?? workspace.uriOf(file), file, opened?.format);
    } catch (error) {
      unread.push(`${workspace.show(file)} was not searched. ${messageOf(error)}`);
    }
  }
  for (const { file, line } of await filesMentioning(used.fsPath, workspace)) {
    const uri = workspace.uriOf(file);
    const show = () => openAsText(uri, undefined, { line, column: 1 });
    usages.push({ label: `$(code) ${labelFor(uri)}`, description: `line ${line}`, show });
  }
  showNotes(unread);
  return usages;
}

async function showUsers(views: Views, uri: vscode.Uri, used: vscode.Uri): Promise<void> {
  await openWith(uri);
  if (!views.showing(uri)) await waitFor(views.onDidOpen, () => Boolean(views.showing(uri)), OPENING_MILLISECONDS);
  const view = views.showing(uri);
  const [format, workspace] = [view?.document.format, new HostWorkspace(used)];
  const nodes = format && (await usersOf(used.fsPath, format, workspace.pathOf(view!.document), workspace));
  if (nodes?.length) view!.post({ type: 'showUsers', nodes: nodes.map(({ handle }) => handle) });
}
