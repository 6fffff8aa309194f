import * as vscode from 'vscode';
import { openStored } from '../../core/archive/open';
import type { JsonObject } from '../../core/document/json';
import { UserError } from '../../core/errors';
import { requireInstantiable } from '../../core/prefabs/new-instance';
import type { HostCalls } from '../../protocol/editor';
import { listAssets } from './asset-list';
import { copiedNodes, copyNodes } from './clipboard';
import { exportModel, exportPicture, importedContent } from './conversions';
import { choose, pickFile } from './dialogs';
import { linksTo } from './dropped-files';
import { HOST_CALLS, IMPORTERS } from './extension-points';
import { showFailure } from './messages';
import type { SceneView } from './scene-view';
import { openWith } from './untitled';
import { nameOf, readWholeFile, resolveLink } from './workspace-files';

export type Answers = {
  [M in keyof HostCalls]: (
    ...args: Parameters<HostCalls[M]>
  ) => ReturnType<HostCalls[M]> | Thenable<ReturnType<HostCalls[M]>>;
};

export function answersFor(view: SceneView): Answers {
  const { document } = view;
  const { uri } = document;
  const imports = new Map<string, JsonObject>();
  const own: Partial<Answers> = {
    play: () => view.play(),
    save: () => vscode.commands.executeCommand('workbench.action.files.save'),
    openAsText: () => view.openAsText(),
    reviewChanges: () => vscode.commands.executeCommand('scenewright.reviewChanges', uri),
    resolveConflicts: () => vscode.commands.executeCommand('scenewright.resolveConflicts', uri),
    fillEmptyFile: () => view.fillEmptyFile(),
    showFailure: (message) => showFailure(document.name, message),
    keepLayout: (layout) => view.context.globalState.update('layout', layout),
    pickFile: (...args) => pickFile(uri, ...args),
    choose,
    // After a Quick Pick the page takes the focus back, which would close this.
    askText: (prompt, value) => vscode.window.showInputBox({ prompt, value, ignoreFocusOut: true }),
    copy: (nodes) => copyNodes(document, nodes),
    copyText: (text) => vscode.env.clipboard.writeText(text),
    paste: async (text) =>
      view.applyPrepared([{ kind: 'insert', verb: 'Paste', content: await copiedNodes(document, text) }]),
    listAssets: () => listAssets(uri),
    linksTo: (addresses) => linksTo(addresses, uri),
    keepDropped: (files) => view.dropped.keep(files),
    watch: (links) => view.linkWatcher.watch(links),
    openScene: (link) => openScene(resolveLink(link, uri)!),
    canInstantiate: (link) =>
      requireInstantiable(link, document.name, document.prefabs.assets).then(() => true as const),
    async startImport(link) {
      const run = IMPORTERS.all.find((importer) => importer.takes(link))?.run ?? importedContent;
      const content = await run(view, link);
      if (content === 'link') return content;
      if (content) imports.set(link, content);
      return content && { ...content, images: [], textures: [], animations: [] };
    },
    finishImport(link, at) {
      const content = imports.get(link);
      imports.delete(link);
      return content ? view.apply([{ kind: 'insert', verb: 'Import', content, at }]) : [];
    },
    exportModel: (nodes) => exportModel(view, nodes ?? undefined),
    exportPicture: (png) => exportPicture(view, png),
    editInProject: (intents) => view.applyPrepared(intents),
  };
  return Object.assign(own, ...HOST_CALLS.all.map((answer) => answer(view))) as Answers;
}

async function openScene(uri: vscode.Uri): Promise<void> {
  try {
    await openStored(await readWholeFile(uri));
  } catch (error) {
    if (error instanceof UserError) throw new UserError(`${nameOf(uri)} was not opened. ${error.message}`);
    throw error;
  }
  await openWith(uri);
}
