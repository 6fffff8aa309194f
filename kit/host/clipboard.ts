// Copied nodes are plain JSON on the system's clipboard, so they also cross between windows.
import * as vscode from 'vscode';
import { parseJson, stringifyExact, withExactNumbers } from '../../core/document/exact-numbers';
import { asString, isObject, type Json, type JsonObject } from '../../core/document/json';
import type { Handle } from '../../core/document/record-tree';
import { UserError } from '../../core/errors';
import { relocateContent } from '../../core/node/relocate';
import { allowlistFor } from './embedding';
import type { SceneDocument } from './scene-document';
import { assetsOf, folderOf, writableAssetsOf } from './workspace-files';

export async function copyNodes({ expanded, uri, archive, name }: SceneDocument, nodes: Handle[]): Promise<boolean> {
  if (!expanded) return false;
  const content = {
    ...expanded.copyOf(nodes),
    copiedFrom: folderOf(uri)?.toString(),
    copiedFromArchive: archive && name,
  };
  await vscode.env.clipboard.writeText(stringifyExact(content));
  return true;
}

/** The nodes on the clipboard, with their links rewritten to reach the same files from `document`. */
export async function copiedNodes(document: SceneDocument, text: string): Promise<JsonObject> {
  let content: Json = null;
  try {
    content = withExactNumbers(parseJson(text || (await vscode.env.clipboard.readText())));
  } catch {
    // Reported below, like any other text.
  }
  if (!isObject(content) || !(content.object ?? content.entities))
    throw new UserError('The clipboard holds no nodes. Copy some in a scene or a world first.');
  const origin = asString(content.copiedFrom);
  if (!origin) return content;
  // Only an archive's name matters, since links may lead into it.
  const name = asString(content.copiedFromArchive) || 'copied.json';
  const from = assetsOf(vscode.Uri.joinPath(vscode.Uri.parse(origin), name), await allowlistFor(document));
  return relocateContent(content, { from, to: writableAssetsOf(document.uri) });
}
