import * as vscode from 'vscode';
import { messageOf } from '../../../core/errors';
import { defineFeature } from '../../../core/facet';
import { ASSET_EXTENSIONS } from '../../../core/model/files/asset-kinds';
import { isRemotePath } from '../../../core/model/files/assets';
import { kindByName } from '../../../core/model/formats/open';
import { registerCommands } from '../../../kit/host/commands';
import { quickPick } from '../../../kit/host/dialogs';
import { ACTIVATIONS, DOCUMENT_WATCHERS, MOVE_LISTENERS, PROBLEM_FIXES } from '../../../kit/host/extension-points';
import { escapeIcons, plain } from '../../../kit/host/messages';
import type { Views } from '../../../kit/host/views';
import { findUsages } from './find-usages';
import { followMoves } from './follow-moves';
import { listUnusedAssets } from './list-unused';
import { locateMissingFile } from './locate';
import { HostWorkspace, openDocuments } from './workspace';

function activate(views: Views): vscode.Disposable {
  const reporting = (work: Promise<void>) =>
    work.catch((error: unknown) => void vscode.window.showErrorMessage(plain(messageOf(error))));
  const workspace = () => new HostWorkspace(vscode.workspace.workspaceFolders?.[0]?.uri ?? vscode.Uri.file('/'));
  return registerCommands({
    async findUsages(file?: unknown) {
      const used = file instanceof vscode.Uri ? file : await chooseAsset(workspace());
      if (used) await reporting(findUsages(views, used));
    },
    listUnusedAssets: () => reporting(listUnusedAssets(workspace())),
    async locateMissingFile(uri?: unknown, text?: string) {
      const view = typeof uri === 'string' ? views.showing(vscode.Uri.parse(uri)) : views.current;
      if (view) await reporting(locateMissingFile(view.document, text));
    },
  });
}

async function chooseAsset(workspace: HostWorkspace): Promise<vscode.Uri | undefined> {
  const prefabs = (await workspace.find(['json'])).filter((file) => kindByName(file) === 'prefab');
  const files = [...(await workspace.find(Object.values(ASSET_EXTENSIONS).flat())), ...prefabs];
  const items = files.map((file) => ({ label: escapeIcons(workspace.show(file)), file }));
  const chosen = await quickPick(items, {
    title: 'Find Usages in Scenes',
    placeholder: 'A model, image, sound, script or prefab',
  });
  return chosen && workspace.uriOf(chosen.file);
}

export default defineFeature(
  ACTIVATIONS.of([activate]),
  DOCUMENT_WATCHERS.of([
    (document) => {
      openDocuments.add(document);
      return { dispose: () => openDocuments.delete(document) };
    },
  ]),
  MOVE_LISTENERS.of([followMoves]),
  PROBLEM_FIXES.of([
    ({ missingFile }, uri) =>
      missingFile && !isRemotePath(missingFile)
        ? { title: 'locate…', command: 'scenewright.locateMissingFile', arguments: [uri.toString(), missingFile] }
        : undefined,
  ]),
);
