import * as vscode from 'vscode';

/** Each is `scenewright.NAME` in package.json. */
export const registerCommands = (commands: Record<string, (...args: never[]) => unknown>): vscode.Disposable =>
  vscode.Disposable.from(
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`scenewright.${name}`, run)),
  );

/** Sets `scenewright.KEY` for `when` clauses. */
export const setContext = (key: string, value: unknown): void =>
  void vscode.commands.executeCommand('setContext', `scenewright.${key}`, value);
