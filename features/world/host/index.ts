import * as vscode from 'vscode';
import { defineFeature } from '../../../core/facet';
import { registerCommands } from '../../../kit/host/commands';
import { ACTIVATIONS, BEFORE_SAVE_AS, HOST_CALLS } from '../../../kit/host/extension-points';
import { showFailure } from '../../../kit/host/messages';
import type { Views } from '../../../kit/host/views';
import { repairWorld, upgradeWorld } from './mending';
import { playInGame } from './play-in-game';
import { makePrefab, modelRefOf, newPrefab, textureRefOf } from './project-actions';
import { keepProjectRoot } from './project-root';
import { WorldSwitcher } from './switcher';

function activate(views: Views): vscode.Disposable {
  const switcher = new WorldSwitcher(views);
  const commands = registerCommands({
    newWorld: () => switcher.newWorld(),
    switchWorld: () => switcher.switchWorld().catch((error: unknown) => showFailure('Switch World', error)),
    openProject: (file?: unknown) =>
      switcher
        .openProject(file instanceof vscode.Uri ? file : undefined)
        .catch((error: unknown) => showFailure('Open Project', error)),
  });
  return vscode.Disposable.from(switcher, commands);
}

export default defineFeature(
  ACTIVATIONS.of([activate]),
  BEFORE_SAVE_AS.of([keepProjectRoot]),
  HOST_CALLS.of([
    (view) => ({
      modelRefOf: (link) => modelRefOf(view, link),
      textureRefOf: (link) => textureRefOf(view, link),
      makePrefab: (nodes) => makePrefab(view, nodes),
      newPrefab: () => newPrefab(view),
      upgradeWorld: () => upgradeWorld(view),
      repairWorld: () => repairWorld(view),
      playInGame: () => playInGame(view.document),
    }),
  ]),
);
