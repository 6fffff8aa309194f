import type * as vscode from 'vscode';
import { fileOfLink } from '../../core/archive/names';
import { UserError } from '../../core/errors';
import { filesUsedBy } from '../../core/model/used-files';
import { isSameFile } from '../../core/node/real-path';
import type { SceneDocument } from './scene-document';
import { assetsOf, exists, nameOf, resolveStoredLink, sameUri } from './workspace-files';

/**
 * Refuses to replace a document, or a file that it uses, with something made from it. The save dialog has asked only
 * whether to replace a file of that name.
 * @param alsoRead Links that only a view knows of, such as a model's images.
 */
export async function requireApart(
  { uri, name, format }: SceneDocument,
  target: vscode.Uri,
  alsoRead: readonly string[] = [],
): Promise<void> {
  if (!(await exists(target))) return;
  const links = [...alsoRead, ...(format ? await filesUsedBy(format, assetsOf(uri)) : [])];
  const linked = links.flatMap((link) => resolveStoredLink(fileOfLink(link), uri) ?? []);
  const isTarget = async (input: vscode.Uri): Promise<boolean> =>
    input.scheme === 'file' && target.scheme === 'file'
      ? isSameFile(input.fsPath, target.fsPath)
      : sameUri(input, target);
  if ((await Promise.all([uri, ...linked].map(isTarget))).includes(true))
    throw new UserError(`${nameOf(target)} was not replaced, because ${name} uses it. Choose another name.`);
}
