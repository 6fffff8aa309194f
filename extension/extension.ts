import * as vscode from 'vscode';
import { registerCommands } from './commands';
import { EditorProvider } from './editor-provider';
import { Problems } from './problems';
import { Python } from './python/python';
import { registerSourceControl } from './source-control/source-control';
import { EDITOR, EDITOR_ON_REQUEST } from './untitled';
import { Views } from './views';

export function activate(context: vscode.ExtensionContext): void {
  const { extensionUri, subscriptions } = context;
  const python = new Python(context);
  const views = new Views(context, python);
  const problems = new Problems(extensionUri);
  // A hidden tab keeps its camera and its Play.
  const options = { supportsMultipleEditorsPerDocument: true, webviewOptions: { retainContextWhenHidden: true } };
  for (const viewType of [EDITOR, EDITOR_ON_REQUEST]) {
    subscriptions.push(
      vscode.window.registerCustomEditorProvider(
        viewType,
        new EditorProvider(extensionUri, views, problems, python),
        options,
      ),
    );
  }
  subscriptions.push(problems, registerCommands(views), registerSourceControl(views));
}
