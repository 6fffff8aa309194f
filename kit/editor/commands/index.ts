import { messageOf } from '../../../core/errors';
import type { ViewCommand } from '../../../protocol/commands';
import type { Editor } from '../editor';
import { COMMANDS, type Command, type Commands } from '../extension-points';
import { call, choose } from '../state/host';
import { ARRANGE_COMMANDS } from './arrange';
import { COMPONENT_COMMANDS } from './components';
import { FILE_COMMANDS } from './files';
import { NotNow } from './guards';
import { menuNamed, type MenuName } from './menus';
import { PLAY_COMMANDS } from './play';
import { STRUCTURE_COMMANDS } from './structure';
import { VIEW_COMMANDS } from './view';

/** @public test/unit/commands.test.ts compares these and the features' with the declared commands. */
export const BUILT_IN_COMMANDS: Commands = {
  ...STRUCTURE_COMMANDS,
  ...ARRANGE_COMMANDS,
  ...VIEW_COMMANDS,
  ...COMPONENT_COMMANDS,
  ...FILE_COMMANDS,
  ...PLAY_COMMANDS,
};

function handlerOf(command: ViewCommand): Command {
  const handler = [BUILT_IN_COMMANDS, ...COMMANDS.all].find((commands) => commands[command])?.[command];
  if (!handler)
    throw new Error(`The command ${command} has no handler. Add it to COMMANDS in its feature's editor entry.`);
  return handler;
}

/** Runs a command for the palette, a shortcut or a button. */
export function runCommand(editor: Editor, command: ViewCommand, argument?: unknown): void {
  if (editor.mirror.format.peek()) attempt(editor, () => handlerOf(command)(editor, argument));
}

export function showMenu(editor: Editor, name: MenuName): void {
  void choose(name, menuNamed(name)).then((choice) => choice && runCommand(editor, choice.command));
}

/** Runs `work`. `NotNow` becomes a notice, and any other error a notification. */
export function attempt({ notice }: Editor, work: () => unknown): void {
  new Promise((resolve) => resolve(work())).catch((error: unknown) => {
    if (error instanceof NotNow) notice.show(error.message);
    else void call('showFailure', messageOf(error));
  });
}
