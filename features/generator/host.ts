import * as vscode from 'vscode';
import { defineFeature } from '../../core/facet';
import { ACTIVATIONS, DELAYED_OUTPUTS, HOST_CALLS } from '../../kit/host/extension-points';
import { askForTrust } from '../../kit/host/messages';
import type { SceneView } from '../../kit/host/scene-view';
import { wheelFolderFor } from '../../kit/host/settings';
import type { Views } from '../../kit/host/views';
import { scriptTabs } from '../script/host';
import { delayedOutputOf } from './model/delayed-output';

function reportUnsaved(view: SceneView): void {
  const send = (): void => {
    if (view.isReady)
      view.post({
        type: 'unsavedGenerators',
        nodes: [...scriptTabs().unsavedTabs(view.document, 'generatorSource').keys()],
      });
  };
  view.own(view.onDidLoad(send), vscode.window.tabGroups.onDidChangeTabs(send));
}

function activate(views: Views): vscode.Disposable {
  scriptTabs().onDidSaveSource(({ document, node, key, source }) => {
    if (key === 'generatorSource' && source) views.playerOf(document)?.post({ type: 'generatorSaved', node });
  });
  return views.onDidOpen(reportUnsaved);
}

export default defineFeature(
  ACTIVATIONS.of([activate]),
  DELAYED_OUTPUTS.of([delayedOutputOf]),
  HOST_CALLS.of([
    ({ document }) => ({
      allowGenerator(isUnasked) {
        if (vscode.workspace.isTrusted) return { wheelFolder: wheelFolderFor(document.uri) };
        if (!isUnasked) void askForTrust("Regenerate runs the scene's Python");
        return undefined;
      },
      async saveGeneratorTab(node) {
        const tab = scriptTabs().unsavedTabs(document, 'generatorSource').get(node);
        return !tab || Boolean(await vscode.workspace.save(tab));
      },
      abandonGenerator: (node) => document.steps.stopWaiting(node),
    }),
  ]),
);
