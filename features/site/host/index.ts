import * as vscode from 'vscode';
import { defineFeature } from '../../../core/facet';
import { registerCommands } from '../../../kit/host/commands';
import { ACTIVATIONS, DOCUMENT_WATCHERS } from '../../../kit/host/extension-points';
import { showFailure } from '../../../kit/host/messages';
import type { SceneView } from '../../../kit/host/scene-view';
import type { Views } from '../../../kit/host/views';
import { buildForWeb } from './build-for-web';
import { previewInBrowser, stopPreview, stopPreviews } from './preview';

function activate(views: Views): vscode.Disposable {
  let output: vscode.OutputChannel | undefined;
  const report = () => (output ??= vscode.window.createOutputChannel('Scenewright Build'));
  // The title menu passes its own tab's file, and that tab need not be the active one.
  const command = (run: (view: SceneView) => Promise<void>) => async (file?: unknown) => {
    const view = (file instanceof vscode.Uri && views.showing(file)) || views.current;
    if (view) await run(view).catch((error: unknown) => showFailure(view.document.name, error));
    else
      void vscode.window.showInformationMessage('Open a scene or a world first, or run "Scenewright: Open Example".');
  };
  const commands = registerCommands({
    buildForWeb: command((view) => buildForWeb(view, report)),
    previewInBrowser: command(previewInBrowser),
  });
  return vscode.Disposable.from(commands, { dispose: stopPreviews }, { dispose: () => output?.dispose() });
}

export default defineFeature(
  ACTIVATIONS.of([activate]),
  DOCUMENT_WATCHERS.of([(document) => ({ dispose: () => stopPreview(document) })]),
);
