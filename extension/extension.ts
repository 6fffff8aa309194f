import * as vscode from 'vscode';
import type { Position } from '../core/document/unreadable';
import { registerArchiveText } from '../kit/host/archive-text';
import { registerCommands } from '../kit/host/commands';
import { ACTIVATIONS } from '../kit/host/extension-points';
import { showInfo } from '../kit/host/messages';
import type { SceneView } from '../kit/host/scene-view';
import { openAsText } from '../kit/host/text-view';
import { EDITOR, EDITOR_ON_REQUEST, openExample, openUntitled } from '../kit/host/untitled';
import { Views } from '../kit/host/views';
import { VIEW_COMMANDS, type ViewCommand } from '../protocol/commands';
import { Backups } from './backup';
import { EditorProvider } from './editor-provider';
import { Moves } from './moves';
import { offerOpenIn3D, openIn3D } from './open-in-3d';
import { Problems } from './problems';
import { registerSourceControl } from './source-control/source-control';
import '../registry/host';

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
  subscriptions.push(registerOwnCommands(views), registerSourceControl(views), registerArchiveText());
}

export const deactivate = (): Promise<void> | undefined => backups?.finish();

const PLAY_COMMANDS: readonly ViewCommand[] = ['pause', 'step', 'stop'];

function registerOwnCommands(views: Views): vscode.Disposable {
  const inView = async (view: SceneView | undefined, act: (view: SceneView) => unknown): Promise<void> => {
    if (view) await act(view);
    else showInfo('Open a scene or a world first, or run "Scenewright: Open Example".');
  };
  const commands: Record<string, (...args: never[]) => unknown> = {
    newScene: () => openUntitled('Untitled', 'scene'),
    openExample: (label?: unknown) => openExample(views.extension, label),
    play: () => inView(views.player, (view) => view.play()),
    openIn3D,
    openAsText: (file?: unknown, position?: Position) =>
      typeof file === 'string'
        ? openAsText(vscode.Uri.parse(file), undefined, position)
        : inView(views.current, (view) => view.openAsText()),
  };
  for (const command of VIEW_COMMANDS) {
    // A menu passes its context, which is no argument of ours.
    commands[command] = (argument?: unknown) =>
      inView(PLAY_COMMANDS.includes(command) ? views.player : views.current, (view) =>
        view.post({ type: 'command', command, argument: typeof argument === 'string' ? argument : undefined }),
      );
  }
  return vscode.Disposable.from(offerOpenIn3D(views), registerCommands(commands));
}
