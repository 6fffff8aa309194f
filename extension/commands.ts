import * as vscode from 'vscode';
import type { Position } from '../core/document/parse';
import { VIEW_COMMANDS, type ViewCommand } from '../protocol/editor';
import { showFailure } from '../kit/host/messages';
import { offerOpenIn3D, openIn3D } from './open-in-3d';
import { setUpPylance } from '../features/script/host/other-servers';
import type { SceneView } from '../kit/host/scene-view';
import { openAsText } from '../kit/host/text-view';
import { openExample, openUntitled } from '../kit/host/untitled';
import type { Views } from '../kit/host/views';
import { WorldSwitcher } from '../features/world/host/switcher';

const PLAY_COMMANDS: readonly ViewCommand[] = ['pause', 'step', 'stop'];

export function registerCommands(views: Views): vscode.Disposable {
  const inView = async (view: SceneView | undefined, act: (view: SceneView) => unknown): Promise<void> => {
    if (view) await act(view);
    else
      void vscode.window.showInformationMessage('Open a scene or a world first, or run "Scenewright: Open Example".');
  };
  const switcher = new WorldSwitcher(views);
  const commands: Record<string, (...args: never[]) => unknown> = {
    newScene: () => openUntitled('Untitled', 'scene'),
    newWorld: () => switcher.newWorld(),
    switchWorld: () => switcher.switchWorld().catch((error: unknown) => showFailure('Switch World', error)),
    openProject: (file?: unknown) =>
      switcher
        .openProject(file instanceof vscode.Uri ? file : undefined)
        .catch((error: unknown) => showFailure('Open Project', error)),
    openExample: (label?: unknown) => openExample(views.extension, label),
    play: () => inView(views.player, (view) => view.play()),
    setUpPylance: () =>
      setUpPylance(views.extension, views.current?.document.uri).catch((error: unknown) =>
        showFailure('Pylance was not set up', error),
      ),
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
  return vscode.Disposable.from(
    switcher,
    offerOpenIn3D(views),
    ...Object.entries(commands).map(([name, run]) => vscode.commands.registerCommand(`scenewright.${name}`, run)),
  );
}
