import * as vscode from 'vscode';
import { UserError } from '../../core/errors';
import { defineFeature } from '../../core/facet';
import type { OpenFile } from '../../core/model/formats/open';
import { registerCommands } from '../../kit/host/commands';
import { choose } from '../../kit/host/dialogs';
import { ACTIVATIONS } from '../../kit/host/extension-points';
import { showFailure, showInfo, showNotes } from '../../kit/host/messages';
import type { SceneView } from '../../kit/host/scene-view';
import type { Views } from '../../kit/host/views';
import { writableAssetsOf } from '../../kit/host/workspace-files';
import { embed } from './node/embed';
import { extract, folderFor } from './node/extract';
import { applyTransfer, sceneOf, summaryOf, type Transfer } from './node/transfer';

function fileOf({ document }: SceneView): OpenFile {
  document.requireWritable();
  if (!document.file) throw new UserError('The file cannot be read.');
  return document.file;
}

/** Makes the transfer one undo step. */
async function carryOut(view: SceneView, label: string, plan: (file: OpenFile) => Promise<Transfer>) {
  const [{ revision }, file] = [view.document, fileOf(view)];
  const transfer = await vscode.window.withProgress({ location: vscode.ProgressLocation.Window, title: label }, () =>
    plan(file),
  );
  view.document.requireUnchangedSince(revision);
  view.document.record(applyTransfer(file, label, transfer));
  showNotes(transfer.warnings);
  return transfer;
}

async function extractAssets(view: SceneView): Promise<void> {
  const { uri, name } = view.document;
  sceneOf(fileOf(view));
  const folder = folderFor(name);
  const choice = await choose(`What moves to files in ${folder}/?`, [
    { label: 'Images', description: "three.js's ObjectLoader still loads the scene" },
    { label: 'Images and vertices', description: 'Smaller, but ObjectLoader cannot read them. loadScene can' },
  ]);
  if (choice === undefined) return;
  const options = { folder, hasVertices: choice === 1 };
  const transfer = await carryOut(view, 'Extract', (file) => extract(file, writableAssetsOf(uri), options));
  const moved = summaryOf(transfer);
  showInfo(moved ? `Moved ${moved} to ${folder}/.` : `${name} holds nothing to extract.`);
}

async function embedAssets(view: SceneView): Promise<void> {
  const moved = summaryOf(await carryOut(view, 'Embed', (file) => view.embedding(({ assets }) => embed(file, assets))));
  showInfo(moved ? `Embedded ${moved}. Their files were not deleted.` : 'Nothing was embedded.');
}

function activate(views: Views): vscode.Disposable {
  const command = (run: (view: SceneView) => Promise<void>) => async () => {
    const view = views.current;
    if (view) await run(view).catch((error: unknown) => showFailure(view.document.name, error));
  };
  return registerCommands({ extractAssets: command(extractAssets), embedAssets: command(embedAssets) });
}

export default defineFeature(ACTIVATIONS.of([activate]));
