import path from 'node:path';
import * as vscode from 'vscode';
import { newFile } from '../../../core/model/formats/starters';
import { PROJECT_FILE } from '../../../core/model/world-format/project';
import { showInfo } from '../../../kit/host/messages';
import { projectAround, uriIn } from '../../../kit/host/project-files';
import type { SceneDocument } from '../../../kit/host/scene-document';
import { anyCase, assetsOf, folderOf, isAtOrBelow, sameUri, writeFile } from '../../../kit/host/workspace-files';
import { readCatalog } from '../model/catalog';

/**
 * Without a project file a world's paths start at its own folder, so saving it in a subfolder would part it from its
 * models and prefabs. This writes a project file that holds the root where it is, unless that would move another's.
 */
export async function keepProjectRoot({ uri, file }: SceneDocument, destination: vscode.Uri): Promise<void> {
  if (file?.format.kind !== 'world' || !folderOf(uri)) return;
  const [old, next] = [await projectAround(uri), await projectAround(destination)];
  const root = uriIn(old, '.');
  if (old.hasFile || next.hasFile || sameUri(root, uriIn(next, '.'))) return;
  if (!isAtOrBelow(destination, root) || !vscode.workspace.getWorkspaceFolder(root)) return;
  const { items } = await readCatalog(assetsOf(uri));
  if (!file.format.links().length && !items.some(({ link }) => link)) return;

  for (const other of await vscode.workspace.findFiles(
    new vscode.RelativePattern(root, anyCase('**/*.{world,prefab}.json')),
    null,
  )) {
    const project = await projectAround(other);
    if (!project.hasFile && !sameUri(uriIn(project, '.'), root) && !sameUri(other, destination)) return;
  }
  const settings = {
    name: path.posix.basename(root.path),
    worldsDir: path.posix.relative(root.path, folderOf(destination)!.path) || '.',
  };
  await writeFile(uriIn(old, PROJECT_FILE), newFile(settings));
  const message = `Added ${PROJECT_FILE} to ${settings.name}, so that the paths of this world's models still start there.`;
  showInfo(message);
}
