import * as vscode from 'vscode';
import { withProgress } from '../../../kit/host/conversions';
import { quickPick } from '../../../kit/host/dialogs';
import { escapeIcons, showInfo } from '../../../kit/host/messages';
import { unusedAssets } from '../node/unused';
import type { HostWorkspace } from './workspace';

export async function listUnusedAssets(workspace: HostWorkspace): Promise<void> {
  const open = workspace.documents.flatMap((document) =>
    document.file ? [[workspace.pathOf(document), document.file.format] as const] : [],
  );
  const files = await withProgress('Finding unused assets', ({ signal }) => unusedAssets(workspace, open, signal));
  if (!files) return;
  if (!files.length) return showInfo('Every asset in the workspace is used.');
  const chosen = await quickPick(
    files.map((file) => ({ label: escapeIcons(workspace.show(file)), file })),
    {
      title: `${files.length} unused ${files.length > 1 ? 'assets' : 'asset'}`,
      placeholder: 'No document links to these, and no file spells out their names',
    },
  );
  if (chosen) await vscode.commands.executeCommand('revealInExplorer', workspace.uriOf(chosen.file));
}
