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

/** When a palette or a menu closes, VS Code gives the focus back to the page. A busy page takes it up to this much later. */
const LATE_FOCUS_MILLISECONDS = 2000;

/** As `showQuickPick`, which would close by itself when the focus came late. */
export function quickPick<T extends vscode.QuickPickItem>(
  items: readonly T[],
  options: Partial<Pick<vscode.QuickPick<T>, 'title' | 'placeholder' | 'matchOnDescription' | 'matchOnDetail'>>,
): Promise<T | undefined> {
  const picker = Object.assign(vscode.window.createQuickPick<T>(), options, { items, ignoreFocusOut: true });
  const timer = setTimeout(() => (picker.ignoreFocusOut = false), LATE_FOCUS_MILLISECONDS);
  return new Promise<T | undefined>((resolve) => {
    picker.onDidAccept(() => picker.selectedItems[0] && resolve(picker.selectedItems[0]));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => {
    clearTimeout(timer);
    picker.dispose();
  });
}

type IndexedItem = vscode.QuickPickItem & { index?: number };

export async function choose(placeholder: string, choices: readonly Choice[]): Promise<number | undefined> {
  const items = choices.flatMap(({ label, description = '', section }, index): IndexedItem[] => {
    const item = { label: escapeIcons(label), description: escapeIcons(description), index };
    const startsSection = section !== undefined && section !== choices[index - 1]?.section;
    return startsSection ? [{ label: section, kind: vscode.QuickPickItemKind.Separator }, item] : [item];
  });
  return (await quickPick(items, { placeholder }))?.index;
}
