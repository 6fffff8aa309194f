import * as vscode from 'vscode';
import { defineFeature } from '../../core/facet';
import { ACTIVATIONS } from '../../kit/host/extension-points';
import { SceneView } from '../../kit/host/scene-view';
import { settingFor } from '../../kit/host/settings';

function sendSetting(view: SceneView): void {
  const isOn = (): boolean => settingFor(view.document.uri, 'levelsOfDetail.automatic') !== false;
  const send = (): void => view.post({ type: 'automaticLevels', isOn: isOn() });
  view.own(view.onDidLoad(send), vscode.workspace.onDidChangeConfiguration(send));
}

export default defineFeature(ACTIVATIONS.of([(views) => views.onDidOpen(sendSetting)]));
