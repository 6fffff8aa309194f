import * as vscode from 'vscode';
import { ACTIVATIONS } from '../kit/host/extension-points';
import { EDITOR, EDITOR_ON_REQUEST } from '../kit/host/untitled';
import { Views } from '../kit/host/views';
import '../registry/host';
import { Backups } from './backup';
import { registerOwnCommands } from './commands';
import { EditorProvider } from './editor-provider';
import { Moves } from './moves';
import { Problems } from './problems';
import { registerSourceControl } from './source-control/source-control';

let backups: Backups | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const { subscriptions } = context;
  const views = new Views(context);
  subscriptions.push(...ACTIVATIONS.all.flatMap((start) => start(views) ?? []));
  backups = new Backups(context);
  const services = { views, problems: new Problems(context), moves: new Moves(views), backups };
  // A hidden tab keeps its camera and its Play.
  const options = { supportsMultipleEditorsPerDocument: true, webviewOptions: { retainContextWhenHidden: true } };
  for (const viewType of [EDITOR, EDITOR_ON_REQUEST]) {
    const provider = new EditorProvider(viewType, services);
    subscriptions.push(vscode.window.registerCustomEditorProvider(viewType, provider, options));
  }
  subscriptions.push(registerOwnCommands(views), registerSourceControl(views));
}

export const deactivate = (): Promise<void> | undefined => backups?.finish();
