// What the script commands do once the page has named the node.
import path from 'node:path';
import * as vscode from 'vscode';
import { decodeFile } from '../../../core/document/encoding';
import type { Handle } from '../../../core/document/record-tree';
import { UserError } from '../../../core/errors';
import { entriesOf } from '../../../core/model/components/component';
import { script } from '../../../core/model/components/script';
import { scriptClassName } from '../../../core/model/components/script-fields';
import { labelOf, nodeFor, requireAbility } from '../../../core/model/nodes/format';
import { embedding } from '../../../kit/host/embedding';
import { requireApart } from '../../../kit/host/outputs';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { closeCleanTabs, textTabsOf } from '../../../kit/host/text-view';
import { assetsOf, folderOf, linkTo, readIfPresent, resolveLink, writeFile } from '../../../kit/host/workspace-files';
import type { SourceTarget } from '../model/calls';
import { scriptTemplate, withScriptInFile } from '../model/sources';
import { showBeside } from './open-scenes';
import { locateLink, openTextOf, stemOf } from './scene-sources';
import type { ScriptTabs } from './script-tabs';
import { fileNameFor } from './script-uri';

function inspect({ format }: SceneDocument, handle: Handle) {
  if (!format) throw new UserError('The file cannot be read just now.');
  const node = nodeFor(format, handle);
  requireAbility(format, node, 'components');
  const type = format.kind === 'scene' ? format.typeOf(node).label : undefined;
  return { entries: entriesOf(format, node), label: labelOf(format, node), type };
}

export async function editSource(tabs: ScriptTabs, document: SceneDocument, target: SourceTarget): Promise<void> {
  if ('path' in target) {
    const file = await locateLink(target.path, document.uri);
    if (!file) throw new UserError(`${target.path} was not found. Restore it, or remove the script and add another.`);
    return void (await showBeside(document, file, target.line));
  }
  const { label, type } = inspect(document, target.node);
  const editor = await tabs.open(document, target.node, target.key, target.line);
  // Typed into the tab and not stored, so that the scene changes only if the user saves it.
  if (target.key === 'scriptSource' && !editor.document.getText() && !document.isReadOnly)
    await editor.edit((text) => text.insert(new vscode.Position(0, 0), scriptTemplate(label, type)));
}

/** @param link The new file's path. If it is empty, a dialog asks. */
export async function moveToFile(tabs: ScriptTabs, document: SceneDocument, node: Handle, link: string) {
  const tabUri = tabs.uriOf(document, node, 'scriptSource');
  const text = openTextOf(tabUri);
  if (text?.isDirty && !(await text.save())) return;
  const { entries, label } = inspect(document, node);
  const className = scriptClassName(script.inlineSource(entries));
  const file = link ? await freeFile(link, document) : await askForFile(className ?? label, document);
  if (!file) return;
  await requireApart(document, file);
  const stored = linkTo(file, document.uri);
  // The scene may have changed behind the dialog, and a refusal must come before the file is written.
  const now = inspect(document, node).entries;
  withScriptInFile(now, stored);
  const source = script.inlineSource(now);
  requireSameClass(source, stored);
  await writeFile(file, Buffer.from(source));
  document.edit([{ kind: 'scriptToFile', node, file: stored }]);
  await showBeside(document, file);
  await closeCleanTabs(textTabsOf(tabUri));
}

/** The file stays, since other nodes and scenes may use it. */
export async function moveInline(tabs: ScriptTabs, document: SceneDocument, node: Handle): Promise<void> {
  const link = script.linkedFile(inspect(document, node).entries);
  if (!link) throw new UserError('This node has no script file.');
  const file = await locateLink(link, document.uri);
  const saved = () => embedding(document, (allowlist) => assetsOf(document.uri, allowlist).read(link));
  const source = (file && openTextOf(file)?.getText()) ?? decodeFile(await saved()).text;
  requireSameClass(source, link);
  document.edit([{ kind: 'scriptToInline', node, source }]);
  await tabs.open(document, node, 'scriptSource');
}

/** Refuses a move that would change which class plays, since a file's name helps to choose it. */
function requireSameClass(source: string, link: string): void {
  const [inFile, inline] = [scriptClassName(source, stemOf(link)), scriptClassName(source)];
  if (inFile === inline) return;
  throw new UserError(
    `The script was not moved. As ${link} it plays the class ${inFile}, and inline it would not. Let only that class have update().`,
  );
}

function askForFile(name: string, { uri }: SceneDocument): Thenable<vscode.Uri | undefined> {
  const folder = folderOf(uri);
  const stem = fileNameFor(name)
    .replace(/(?<=\p{Ll})(?=\p{Lu})|\s+/gu, '_')
    .toLowerCase();
  const defaultUri = folder && vscode.Uri.joinPath(folder, `${stem}.py`);
  return vscode.window.showSaveDialog({ title: 'Move Script to File', defaultUri, filters: { Python: ['py'] } });
}

async function freeFile(link: string, { uri }: SceneDocument): Promise<vscode.Uri> {
  const file = resolveLink(link, uri);
  if (!file) throw new UserError(`Save the scene first, so that ${link} has a folder to start from.`);
  if (await readIfPresent(file)) throw new UserError(`${link} exists already. Choose another name.`);
  await vscode.workspace.fs.createDirectory(file.with({ path: path.posix.dirname(file.path) }));
  return file;
}
