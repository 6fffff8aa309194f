import * as vscode from 'vscode';
import { isArchiveName } from '../../core/archive/names';
import { kindByName } from '../../core/model/formats/open';
import { starterFile } from '../../core/model/formats/starters';
import type { FormatKind } from '../../core/model/nodes/format';
import { chooseExample, copyOfProject, exampleNamed } from './examples';
import { allTabs } from './text-view';
import { nameOf } from './workspace-files';

export const EDITOR = 'scenewright.editor';
/** The same editor, offered for any `.json` through Open With. A view type has one priority, so it takes two. */
export const EDITOR_ON_REQUEST = 'scenewright.editor.anyJson';

/** The JSON files that package.json opens in 3D, and gives a schema in the text editor. */
export const OWN_NAME = /(^|\.)scene\.json$|\.(world|prefab)\.json$/i;

export const opensIn3D = (name: string): boolean => OWN_NAME.test(name) || isArchiveName(name);

export const editorFor = (uri: vscode.Uri): string => (opensIn3D(nameOf(uri)) ? EDITOR : EDITOR_ON_REQUEST);

export const openWith = (uri: vscode.Uri, options?: vscode.TextDocumentShowOptions, viewType = editorFor(uri)) =>
  vscode.commands.executeCommand('vscode.openWith', uri, viewType, options);

/** The content of an untitled document. It depends only on the name, so an unedited tab survives a restart. */
export async function untitledContent(uri: vscode.Uri, extensionUri: vscode.Uri): Promise<Uint8Array> {
  const name = nameOf(uri);
  const example = exampleNamed(name);
  if (!example) return starterFile(kindByName(name), name);
  return vscode.workspace.fs.readFile(vscode.Uri.joinPath(extensionUri, 'media', 'examples', example.file));
}

export async function openExample(context: vscode.ExtensionContext, label?: unknown): Promise<void> {
  const example = await chooseExample(label);
  if (!example) return;
  if (!example.project) return openUntitled(example.label, kindByName(example.file));
  const copy = await copyOfProject(example.project, context);
  if (copy) await openWith(vscode.Uri.joinPath(copy, example.file));
}

export async function openUntitled(
  stem: string,
  kind: FormatKind,
  folder = vscode.workspace.workspaceFolders?.[0]?.uri,
): Promise<void> {
  const taken = new Set(allTabs().map(({ input }) => input instanceof vscode.TabInputCustom && nameOf(input.uri)));
  let n = 1;
  while (taken.has(`${stem}-${n}.${kind}.json`)) n++;
  // The Save dialog starts at this path.
  const start = folder?.scheme === 'file' && !folder.authority ? folder.path.replace(/\/?$/, '/') : '';
  await openWith(vscode.Uri.from({ scheme: 'untitled', path: `${start}${stem}-${n}.${kind}.json` }));
}
