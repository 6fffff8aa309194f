// What a feature's `host` entry can add.
import type * as vscode from 'vscode';
import type { JsonObject } from '../../core/document/json';
import { Facet } from '../../core/facet';
import type { Problem } from '../../core/model/check/problem';
import type { AssetSource } from '../../core/model/files/assets';
import type { PlaySettings } from '../../core/runtime/context/protocol';
import type { Answers } from './answers';
import type { SceneDocument } from './scene-document';
import type { SceneView } from './scene-view';
import type { DelayedOutputOf } from './undo-steps';
import type { Views } from './views';

/** Called once, as the extension starts. */
export const ACTIVATIONS = new Facet<(views: Views) => vscode.Disposable | void>('host');

/** For each editor tab, the answers to the calls that the feature has added to `HostCalls`. */
export const HOST_CALLS = new Facet<(view: SceneView) => Partial<Answers>>('host');

/** Called for each document that opens. The result is disposed as it closes. */
export const DOCUMENT_WATCHERS = new Facet<(document: SceneDocument) => vscode.Disposable>('host');

/** Adds files that a document can link to. With `isForPage`, imports and exports do not see them. */
export const ASSET_LAYERS = new Facet<{ isForPage?: boolean; over(assets: AssetSource, view: SceneView): AssetSource }>(
  'host',
);

/** Importers that replace the default one for some files, so that they can show their own dialogs. */
export const IMPORTERS = new Facet<{
  takes(link: string): boolean;
  run: (view: SceneView, link: string) => Promise<JsonObject | undefined>;
}>('host');

export const PLAY_SETTINGS = new Facet<(view: SceneView) => Promise<Partial<PlaySettings>>>('host');

/** The open scenes that a text belongs to, so that Play works from its tab. */
export const TEXT_OWNERS = new Facet<(text: vscode.TextDocument) => SceneDocument[]>('host');

/** Save As waits for each before it writes the new file. */
export const BEFORE_SAVE_AS = new Facet<(document: SceneDocument, to: vscode.Uri) => Promise<void>>('host');

/** Each tells which of its intents start or deliver delayed output, so that the two make one undo step. */
export const DELAYED_OUTPUTS = new Facet<DelayedOutputOf>('host');

export const SAVE_AS_LISTENERS = new Facet<(from: vscode.Uri, to: vscode.Uri) => void>('host');

/** Called once VS Code has renamed or moved files, and their tabs and unsaved edits have followed. */
export const MOVE_LISTENERS = new Facet<(moves: vscode.FileRenameEvent['files']) => void>('host');

/** Each may give the command that fixes a problem, for the link in its row. */
export const PROBLEM_FIXES = new Facet<(problem: Problem, document: vscode.Uri) => vscode.Command | undefined>('host');
