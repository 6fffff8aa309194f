import * as vscode from 'vscode';
import { getOrInsert } from '../../../core/collections';
import { defineFeature } from '../../../core/facet';
import { keepWrittenFile } from '../../../core/node/script-output';
import { registerCommands, setContext } from '../../../kit/host/commands';
import {
  ACTIVATIONS,
  ASSET_LAYERS,
  DOCUMENT_WATCHERS,
  HOST_CALLS,
  PLAY_SETTINGS,
  SAVE_AS_LISTENERS,
  TEXT_OWNERS,
} from '../../../kit/host/extension-points';
import { showFailure } from '../../../kit/host/messages';
import { newRecordingFolder } from '../../../kit/host/recordings';
import type { Views } from '../../../kit/host/views';
import { setUpPylance } from './other-servers';
import { Python } from './python';
import { withUnsavedPython } from './scene-sources';
import { editSource, moveInline, moveToFile } from './script-actions';
import type { ScriptTabs } from './script-tabs';
import { SCRIPT_SCHEME } from './script-uri';

export { openTextOf } from './scene-sources';

const NOTE_MILLISECONDS = 8000;

/** Made as the extension starts, before any other feature's activation. */
let python: Python;

export const scriptTabs = (): ScriptTabs => python.tabs;

/** The folder of each run of Play in which a script has written a file. */
const outputFolders = new Map<string, string>();

function activate(views: Views): vscode.Disposable {
  python = new Python(views.extension);
  python.tabs.onDidSaveSource(({ document }) => {
    if ((views.playerOf(document)?.playState ?? 'stopped') !== 'stopped')
      vscode.window.setStatusBarMessage('Saved to the scene. The change applies when Play stops.', NOTE_MILLISECONDS);
  });
  // For the walkthrough, which does not hear of `resourceScheme`.
  const publish = () =>
    setContext('isInScriptTab', vscode.window.activeTextEditor?.document.uri.scheme === SCRIPT_SCHEME);
  // A tab that is restored at start-up is active before the extension is.
  publish();
  const commands = registerCommands({
    setUpPylance: () =>
      setUpPylance(views.extension, views.current?.document.uri).catch((error: unknown) =>
        showFailure('Pylance was not set up', error),
      ),
  });
  return vscode.Disposable.from(commands, vscode.window.onDidChangeActiveTextEditor(publish));
}

export default defineFeature(
  ACTIVATIONS.of([activate], 0),
  DOCUMENT_WATCHERS.of([(document) => python.watch(document)]),
  SAVE_AS_LISTENERS.of([(from, to) => python.tabs.sceneMoved(from, to)]),
  TEXT_OWNERS.of([(text) => python.analysis.subjectOf(text)?.scenes ?? []]),
  ASSET_LAYERS.of([{ isForPage: true, over: (assets, { document }) => withUnsavedPython(assets, document.uri) }]),
  PLAY_SETTINGS.of([async ({ document }) => ({ drafts: await python.tabs.unsavedScripts(document) })]),
  HOST_CALLS.of([
    ({ document }) => ({
      editSource: (target) => editSource(python.tabs, document, target),
      moveScriptToFile: (node, link) => moveToFile(python.tabs, document, node, link),
      moveScriptInline: (node) => moveInline(python.tabs, document, node),
      showScriptFailures: (failures) => python.analysis.setFailures(document, failures),
      editJsonEntry: async (node, key) => void (await python.tabs.open(document, node, `json:${key}`)),
      keepWrittenFile(run, file) {
        const folder = getOrInsert(outputFolders, run, () => newRecordingFolder(document.uri));
        keepWrittenFile(folder, file);
        return vscode.workspace.asRelativePath(folder);
      },
    }),
  ]),
);
