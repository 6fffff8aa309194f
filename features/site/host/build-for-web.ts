import * as vscode from 'vscode';
import { messageOf, UserError } from '../../../core/errors';
import { stemOfDocument } from '../../../core/model/formats/open';
import { withProgress } from '../../../kit/host/conversions';
import { allowlistFor } from '../../../kit/host/embedding';
import { plain, showNotes } from '../../../kit/host/messages';
import type { SceneView } from '../../../kit/host/scene-view';
import { folderOf, resolveLink } from '../../../kit/host/workspace-files';
import { formatBytes, sizesOf, sizeTable } from '../node/sizes';
import { requireSiteFolder, writeSite } from '../node/write-site';
import { previewInBrowser } from './preview';
import { buildShownSite } from './shown-site';

const [PREVIEW, DETAILS, ELSEWHERE] = ['Preview', 'Show Sizes', 'Build Elsewhere…'];

/** @param asksAgain Otherwise the folder is that of this document's last build. */
export async function buildForWeb(
  view: SceneView,
  report: () => vscode.OutputChannel,
  asksAgain = false,
): Promise<void> {
  const { document, context } = view;
  const key = `site folder of ${document.uri.toString()}`;
  // Untitled documents reuse their names.
  const isRemembered = document.uri.scheme !== 'untitled';
  const last = isRemembered ? context.workspaceState.get<string>(key) : undefined;
  const folder = last && !asksAgain && !(await problemWith(last)) ? last : await askForFolder(view, last);
  if (!folder) return;

  const built = await withProgress(`Building ${document.name} for the web`, async (progress) => {
    const { level, files } = await buildShownSite(view, await allowlistFor(document), progress);
    const sizes = await sizesOf(files);
    progress.signal?.throwIfAborted();
    progress.onProgress?.('Writing the site');
    // Forgotten until the write has worked, so that a folder which refuses it is asked for again.
    await context.workspaceState.update(key, undefined);
    await writeSite(folder, files, level.inputs);
    if (isRemembered) await context.workspaceState.update(key, folder);
    return { ...level, sizes };
  });
  if (!built) return;

  const { sizes, warnings, scriptFiles } = built;
  const shipped = scriptFiles.length
    ? [`Its scripts may open these files, so they are in the site: ${scriptFiles.join(', ')}.`]
    : [];
  report().replace(
    [`${document.name}, built into ${folder}`, '', sizeTable(sizes), '', ...warnings, ...shipped, ''].join('\n'),
  );
  showNotes([...warnings, ...shipped]);
  const largest = sizes.parts.slice(0, 3).map(([part, { stored }]) => `${part} ${formatBytes(stored)}`);
  const { stored, gzipped } = sizes.total;
  const message = `Built ${vscode.workspace.asRelativePath(folder)}: ${formatBytes(stored)}, or ${formatBytes(gzipped)} gzipped. The largest parts are ${largest.join(', ')}.`;
  const choice = await vscode.window.showInformationMessage(plain(message), PREVIEW, DETAILS, ELSEWHERE);
  if (choice === DETAILS) report().show();
  else if (choice === PREVIEW) await previewInBrowser(view);
  else if (choice === ELSEWHERE) await buildForWeb(view, report, true);
}

const problemWith = (folder: string): Promise<string | undefined> =>
  requireSiteFolder(folder).then(() => undefined, messageOf);

/** Typed, because a remote workspace's folder dialog cannot make a new folder. */
async function askForFolder(
  { document: { uri, name } }: SceneView,
  last: string | undefined,
): Promise<string | undefined> {
  const base = vscode.workspace.getWorkspaceFolder(uri)?.uri ?? folderOf(uri);
  if (base && base.scheme !== 'file')
    throw new UserError(
      'A site is written to a disk, and this workspace is not on one. Preview in Browser works here.',
    );
  const pathOf = (typed: string) => resolveLink(typed.trim(), base ? vscode.Uri.joinPath(base, name) : uri)?.fsPath;
  const typed = await vscode.window.showInputBox({
    title: 'Build for the Web',
    prompt: plain(`A new or empty folder, or an earlier build${base ? `, from ${base.fsPath}` : ''}.`),
    value: last ?? (base && `${stemOfDocument(name)}-site`),
    ignoreFocusOut: true,
    async validateInput(text) {
      const folder = text.trim() && pathOf(text);
      if (!folder) return base ? 'Name a folder.' : 'Type the whole path of a folder.';
      return (await problemWith(folder)) && 'This is not a new or empty folder, or an earlier build.';
    },
  });
  return typed && pathOf(typed);
}
