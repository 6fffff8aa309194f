import * as vscode from 'vscode';
import type { Choice } from '../../protocol/editor';
import { escapeIcons } from './messages';
import { folderOf, linkTo } from './workspace-files';

export async function pickFile(document: vscode.Uri, title: string, kind: string, extensions: readonly string[]) {
  // Some dialogs' filters are case-sensitive, and CAD programs write .STL and .URDF.
  const filters = { [kind]: extensions.flatMap((each) => [each, each.toUpperCase()]) };
  const [chosen] = (await vscode.window.showOpenDialog({ title, defaultUri: folderOf(document), filters })) ?? [];
  return chosen && linkTo(chosen, document);
}

type IndexedItem = vscode.QuickPickItem & { index?: number };

export async function choose(placeHolder: string, choices: readonly Choice[]): Promise<number | undefined> {
  const items = choices.flatMap(({ label, description = '', section }, index): IndexedItem[] => {
    const item = { label: escapeIcons(label), description: escapeIcons(description), index };
    const startsSection = section !== undefined && section !== choices[index - 1]?.section;
    return startsSection ? [{ label: section, kind: vscode.QuickPickItemKind.Separator }, item] : [item];
  });
  return (await vscode.window.showQuickPick(items, { placeHolder }))?.index;
}
