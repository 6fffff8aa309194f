import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { EditorProvider } from './editor-provider';
import { Problems } from './problems';
import { EDITOR, EDITOR_ON_REQUEST } from './untitled';
import { Views } from './views';

export function activate(context: vscode.ExtensionContext): void {
  const { extensionUri, subscriptions } = context;
  const views = new Views(context);
  const problems = new Problems(extensionUri);
  // A hidden tab keeps its camera and its Play.
  const options = { supportsMultipleEditorsPerDocument: true, webviewOptions: { retainContextWhenHidden: true } };
  for (const viewType of [EDITOR, EDITOR_ON_REQUEST]) {
    subscriptions.push(
      vscode.window.registerCustomEditorProvider(viewType, new EditorProvider(extensionUri, views, problems), options),
    );
  }
  subscriptions.push(problems, registerCommands(views));
}
