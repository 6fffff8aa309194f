import * as vscode from 'vscode';
import { messageOf } from '../../core/errors';

/** A notification turns `[text](command:…)` into a link, and a name in a file must not be able to make one. */
export function plain(text: string): string {
  return text.replaceAll('](', ']\u200b(');
}

export const showInfo = (text: string): void => void vscode.window.showInformationMessage(plain(text));
export const showWarning = (text: string): void => void vscode.window.showWarningMessage(plain(text));

export function showFailure(fileName: string, error: unknown): void {
  void vscode.window.showErrorMessage(plain(`${fileName}: ${messageOf(error)}`));
}

/** Shows the first note in one notification, with a count of the others. */
export function showNotes([first, ...others]: readonly string[]): void {
  if (first) showWarning(others.length ? `${first} (And ${others.length} more.)` : first);
}

/** @param reason The start of the message, such as "Play runs the scene's scripts". */
export async function askForTrust(reason: string): Promise<void> {
  const message = `${reason}, so it needs a trusted workspace. You can edit and save without that.`;
  if (await vscode.window.showWarningMessage(message, 'Manage Workspace Trust'))
    await vscode.commands.executeCommand('workbench.trust.manage');
}

/** Shows a modal warning. @returns The button that was chosen, or nothing for Cancel. */
export const askModal = <T extends string>(message: string, detail: string | undefined, ...buttons: T[]) =>
  vscode.window.showWarningMessage(message, { modal: true, detail }, ...buttons);

/** A Quick Pick would draw `$(name)` as an icon. */
export const escapeIcons = (text: string): string => text.replaceAll('$(', '\\$(');
