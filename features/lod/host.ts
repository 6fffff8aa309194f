import * as vscode from 'vscode';
import { defineFeature } from '../../core/facet';
import { ACTIVATIONS } from '../../kit/host/extension-points';
import { SceneView } from '../../kit/host/scene-view';

function sendSetting(view: SceneView): void {
  const send = (): void => {
    const settings = vscode.workspace.getConfiguration('scenewright', view.document.uri);
    view.post({ type: 'automaticLevels', isOn: settings.get('levelsOfDetail.automatic') !== false });
  };
  const listening = vscode.Disposable.from(view.onDidLoad(send), vscode.workspace.onDidChangeConfiguration(send));
  view.panel.onDidDispose(() => void listening.dispose());
}

export default defineFeature(ACTIVATIONS.of([(views) => views.onDidOpen(sendSetting)]));
