// Finds all the Python that a scene uses.
import * as vscode from 'vscode';
import { toUtf8 } from '../../../core/document/bytes';
import { decodeFile } from '../../../core/document/encoding';
import { asString } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { entriesOf } from '../../../core/model/components/component';
import { nodesWithUserData } from '../../../core/model/components/context';
import { script, SOURCE_KEYS } from '../../../core/model/components/script';
import { folderOf, type AssetSource } from '../../../core/model/files/assets';
import { nodesUnder } from '../../../core/model/nodes/format';
import { isOverridden, isPart } from '../../../core/model/nodes/instances';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { wheelFolderFor } from '../../../kit/host/settings';
import { fileKeyOf, resolveStoredLink, statIfPresent } from '../../../kit/host/workspace-files';
import { namesGivenIn, type SourceRole } from '../model/lint';
import { importedModules } from '../model/python-text';
import type { ScriptTabs } from './script-tabs';
import { copyWheels } from './wheels';

export interface Source {
  uri: vscode.Uri;
  /** The stored text, without a tab's unsaved edits. */
  text: string;
  role: SourceRole;
  /** The node, for an inline source. */
  node?: Handle;
  /** The link, for a source in a file. */
  link?: string;
}

export interface SceneSources {
  sources: Source[];
  /** The names of the scene's nodes, and of those that its scripts make. */
  names: Set<string>;
  /** The paths of copies that pyright can read. */
  wheels: string[];
  /** The files and folders that were looked for, found or not. */
  links: string[];
}

export const stemOf = (link: string): string => link.replace(/^.*[\\/]|\.py$/gi, '');

export const openTextOf = (uri: vscode.Uri): vscode.TextDocument | undefined =>
  vscode.workspace.textDocuments.find((text) => fileKeyOf(text.uri) === fileKeyOf(uri));

/** The file that Play would read. */
export async function locateLink(link: string, document: vscode.Uri): Promise<vscode.Uri | undefined> {
  for (const spelling of new Set([link, link.normalize('NFC'), link.normalize('NFD')])) {
    const uri = resolveStoredLink(spelling, document);
    const stat = uri && (await statIfPresent(uri));
    if (stat && stat.type & vscode.FileType.File) return uri;
  }
  return undefined;
}

/** Reads a Python file from its tab if that has unsaved changes, so that Play and generators run what is on screen. */
export const withUnsavedPython = (assets: AssetSource, document: vscode.Uri): AssetSource => ({
  ...assets,
  async read(link) {
    const file = /\.py$/i.test(link) ? await locateLink(link, document) : undefined;
    const text = file && openTextOf(file);
    return text?.isDirty ? toUtf8(text.getText()) : assets.read(link);
  },
});

export async function sourcesOf(document: SceneDocument, tabs: ScriptTabs, storage: vscode.Uri): Promise<SceneSources> {
  const { format } = document;
  const sources: Source[] = [];
  const names = new Set<string>();
  const roles = new Map<string, SourceRole>();
  for (const node of format ? nodesWithUserData(format) : []) {
    const entries = entriesOf(format!, node);
    const link = script.linkedFile(entries);
    if (link) roles.set(link, 'script');
    // A prefab's inline scripts are checked in its own file, and not once for each instance.
    for (const key of SOURCE_KEYS.filter(
      (each) => !isPart(node.value) || isOverridden(node.value, `/userData/${each}`),
    )) {
      const text = asString(entries(key));
      const role = key === 'scriptSource' ? 'script' : 'generator';
      if (text) sources.push({ uri: tabs.uriOf(document, node.handle, key), text, role, node: node.handle });
    }
  }
  // The loop also reaches the siblings that it adds.
  for (const [link, role] of roles) {
    const uri = await locateLink(link, document.uri);
    const text = uri && (await readText(uri));
    if (!uri || text === undefined) continue;
    sources.push({ uri, text, role, link });
    for (const name of importedModules(text)) {
      const sibling = `${folderOf(link)}${name}.py`;
      if (!roles.has(sibling)) roles.set(sibling, 'module');
    }
  }
  for (const text of new Set(sources.map((source) => source.text)))
    for (const name of namesGivenIn(text)) names.add(name);
  for (const node of format ? nodesUnder(format) : []) names.add(format!.nameOf(node));
  names.delete('');
  const folder = sources.length ? wheelFolderFor(document.uri) : undefined;
  const wheels = folder ? await copyWheels(folder, document.uri, storage) : [];
  return { sources, names, wheels, links: [...roles.keys(), ...(folder ? [folder.replace(/[\\/]?$/, '/')] : [])] };
}

/** Undefined for a file that cannot be read. Play reports that. */
async function readText(uri: vscode.Uri): Promise<string | undefined> {
  try {
    return decodeFile(await vscode.workspace.fs.readFile(uri)).text;
  } catch {
    return undefined;
  }
}
