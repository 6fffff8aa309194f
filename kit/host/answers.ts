// What the host does for a page's calls.
import * as vscode from 'vscode';
import type { JsonObject } from '../../core/document/json';
import { UserError } from '../../core/errors';
import { openFile } from '../../core/model/formats/open';
import type { HostCalls } from '../../protocol/editor';
import { isRobotFile } from '../../features/robot/model/urdf/arguments';
import { listAssets } from './asset-list';
import { copiedNodes, copyNodes } from './clipboard';
import { exportModel, exportPicture, importedContent } from './conversions';
import { choose, pickFile } from './dialogs';
import { linksTo } from './dropped-files';
import { askForTrust, showFailure } from './messages';
import { packAnswers } from '../../features/packs/host/answers';
import { editSource, moveInline, moveToFile } from '../../features/script/host/script-actions';
import { Recordings } from './recordings';
import { findJointTable, importedRobot, reimportRobot } from '../../features/robot/host';
import type { SceneView } from './scene-view';
import { wheelFolderFor } from './settings';
import { editorFor } from './untitled';
import { nameOf, readWholeFile, resolveLink } from './workspace-files';
import { repairWorld, upgradeWorld } from '../../features/world/host/mending';
import { playInGame } from '../../features/world/host/play-in-game';
import { makePrefab, modelRefOf, newPrefab, textureRefOf } from '../../features/world/host/project-actions';

export type Answers = {
  [M in keyof HostCalls]: (
    ...args: Parameters<HostCalls[M]>
  ) => ReturnType<HostCalls[M]> | Thenable<ReturnType<HostCalls[M]>>;
};

export function answersFor(view: SceneView): Answers {
  const { document, python } = view;
  const { uri } = document;
  const recordings = new Recordings(uri);
  const imports = new Map<string, JsonObject>();
  return {
    ...packAnswers(view),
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
    async startImport(link) {
      const content = await (isRobotFile(link) ? importedRobot(view, link) : importedContent(view, link));
      if (content) imports.set(link, content);
      return content && { ...content, images: [], textures: [], animations: [] };
    },
    finishImport(link, at) {
      const content = imports.get(link);
      imports.delete(link);
      return content ? view.apply([{ kind: 'insert', verb: 'Import', content, at }]) : [];
    },
    reimportRobot: (...args) => reimportRobot(view, ...args),
    findJointTable: (node) => findJointTable(view, node),
    exportModel: (nodes) => exportModel(view, nodes ?? undefined),
    exportPicture: (png) => exportPicture(view, png),
    record: (...args) => recordings.write(...args),
    keepWrittenFile: (...args) => recordings.keep(...args),
    editSource: (target) => editSource(python.tabs, document, target),
    moveScriptToFile: (node, link) => moveToFile(python.tabs, document, node, link),
    moveScriptInline: (node) => moveInline(python.tabs, document, node),
    allowGenerator(isUnasked) {
      if (vscode.workspace.isTrusted) return { wheelFolder: wheelFolderFor(uri) };
      if (!isUnasked) void askForTrust("Regenerate runs the scene's Python");
      return undefined;
    },
    async saveGeneratorTab(node) {
      const tab = python.tabs.unsavedGenerators(document).get(node);
      return !tab || Boolean(await vscode.workspace.save(tab));
    },
    abandonGenerator: (node) => document.steps.stopWaiting(node),
    showScriptFailures: (failures) => python.showFailures(document, failures),
    editInProject: (intents) => view.applyPrepared(intents),
    editJsonEntry: async (node, key) => void (await python.tabs.open(document, node, `json:${key}`)),
    modelRefOf: (link) => modelRefOf(view, link),
    textureRefOf: (link) => textureRefOf(view, link),
    makePrefab: (nodes) => makePrefab(view, nodes),
    newPrefab: () => newPrefab(view),
    upgradeWorld: () => upgradeWorld(view),
    repairWorld: () => repairWorld(view),
    playInGame: () => playInGame(document),
  };
}

async function openScene(uri: vscode.Uri): Promise<void> {
  try {
    openFile(await readWholeFile(uri));
  } catch (error) {
    if (error instanceof UserError) throw new UserError(`${nameOf(uri)} was not opened. ${error.message}`);
    throw error;
  }
  await vscode.commands.executeCommand('vscode.openWith', uri, editorFor(uri));
}
