// Work that copies linked files into the document or into an export.
import * as vscode from 'vscode';
import { folderOf as folderOfLink } from '../../core/model/files/assets';
import { PathAllowlist } from '../../core/node/path-allowlist';
import { askModal } from './messages';
import { projectAround } from './project-files';
import type { SceneDocument } from './scene-document';
import { resolveLink } from './workspace-files';

async function askToEmbed(file: string): Promise<boolean> {
  const detail = `${file}\n\nIts content would be copied, and so would other files from that folder that are needed.`;
  return Boolean(await askModal('Embed a file from outside the workspace?', detail, 'Embed'));
}

/**
 * Asks before a read from beyond the workspace, the document's folder and its project.
 * @param chosen The link of a file that the user has just named. Its folder needs no question.
 */
export async function allowlistFor({ uri, file }: SceneDocument, chosen = ''): Promise<PathAllowlist> {
  const project = file?.format.kind === 'scene' ? '' : (await projectAround(uri)).root;
  const near = ['', project, folderOfLink(chosen)].flatMap((link) => resolveLink(link || '.', uri) ?? []);
  const folders = [...near, ...(vscode.workspace.workspaceFolders ?? []).map((folder) => folder.uri)];
  const paths = folders.map(({ fsPath }) => fsPath);
  return new PathAllowlist(paths, askToEmbed);
}

/** Runs `work` inside `allowlistFor`, and fails if the user refuses a file. */
export async function embedding<T>(
  document: SceneDocument,
  work: (allowlist: PathAllowlist) => Promise<T>,
  chosen?: string,
): Promise<T> {
  const allowlist = await allowlistFor(document, chosen);
  return allowlist.around(work(allowlist), (refused) => `${refused} is outside the workspace, so nothing was changed.`);
}
