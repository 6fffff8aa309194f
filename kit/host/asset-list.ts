import * as vscode from 'vscode';
import { ASSET_EXTENSIONS, UNSEARCHED } from '../../core/model/files/asset-kinds';
import { MAX_ASSETS, type AssetFile } from '../../protocol/editor';
import { anyCase, folderOf, linkTo, sameUri, statIfPresent } from './workspace-files';

const WANTED = `**/{${[...Object.values(ASSET_EXTENSIONS).flat(), 'scene.json'].map((ending) => `*.${anyCase(ending)}`).join()},scene.json}`;

/** The asset files of the workspace, or of the document's own folder if it lies outside. */
export async function listAssets(document: vscode.Uri): Promise<AssetFile[]> {
  const folder = folderOf(document);
  if (!folder) return [];
  const pattern = vscode.workspace.getWorkspaceFolder(folder) ? WANTED : new vscode.RelativePattern(folder, WANTED);
  const found = await vscode.workspace.findFiles(pattern, UNSEARCHED, MAX_ASSETS);
  const files = await Promise.all(
    found
      .filter((uri) => !sameUri(uri, document))
      .map(async (uri) => {
        const stat = await statIfPresent(uri);
        const path = vscode.workspace.asRelativePath(uri);
        return stat ? [{ link: linkTo(uri, document), path, size: stat.size, modified: stat.mtime }] : [];
      }),
  );
  return files.flat();
}
