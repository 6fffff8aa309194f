import * as vscode from 'vscode';
import type { Position } from '../core/document/unreadable';
import { registerCommands } from '../kit/host/commands';
import type { SceneView } from '../kit/host/scene-view';
import { openAsText } from '../kit/host/text-view';
import { openExample, openUntitled } from '../kit/host/untitled';
import type { Views } from '../kit/host/views';
import { VIEW_COMMANDS, type ViewCommand } from '../protocol/commands';
import { offerOpenIn3D, openIn3D } from './open-in-3d';

const PLAY_COMMANDS: readonly ViewCommand[] = ['pause', 'step', 'stop'];

export function registerOwnCommands(views: Views): vscode.Disposable {
  const inView = async (view: SceneView | undefined, act: (view: SceneView) => unknown): Promise<void> => {
    if (view) await act(view);
    else
      void vscode.window.showInformationMessage('Open a scene or a world first, or run "Scenewright: Open Example".');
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
