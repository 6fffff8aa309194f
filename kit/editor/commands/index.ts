import { messageOf } from '../../../core/errors';
import { GENERATOR_COMMANDS } from '../../../features/generator/editor/commands';
import { LANDSCAPE_COMMANDS } from '../../../features/landscape/editor/commands';
import { PACK_COMMANDS } from '../../../features/packs/editor/commands';
import { PHYSICS_COMMANDS } from '../../../features/physics/editor/commands';
import { ROBOT_COMMANDS } from '../../../features/robot/editor/commands';
import { SCRIPT_COMMANDS } from '../../../features/script/editor/commands';
import { SENSOR_COMMANDS } from '../../../features/sensor/editor/commands';
import { VEHICLE_COMMANDS } from '../../../features/vehicle/editor/commands';
import { WORLD_COMMANDS } from '../../../features/world/editor/commands';
import type { ViewCommand } from '../../../protocol/commands';
import type { Editor } from '../editor';
import { COMMANDS, type Command } from '../extension-points';
import { call, choose } from '../state/host';
import { NotNow } from '../state/notice';
import { ARRANGE_COMMANDS } from './arrange';
import { COMPONENT_COMMANDS } from './components';
import { FILE_COMMANDS } from './files';
import { MENUS } from './menus';
import { CONTENT_COMMANDS } from './paths';
import { STRUCTURE_COMMANDS } from './structure';
import { VIEW_COMMANDS } from './view';

const BUILT_IN: Record<string, Command> = {
  ...STRUCTURE_COMMANDS,
  ...ARRANGE_COMMANDS,
  ...VIEW_COMMANDS,
  ...COMPONENT_COMMANDS,
  ...CONTENT_COMMANDS,
  ...FILE_COMMANDS,
  ...LANDSCAPE_COMMANDS,
  ...ROBOT_COMMANDS,
  ...WORLD_COMMANDS,
  ...PACK_COMMANDS,
  ...SCRIPT_COMMANDS,
  ...PHYSICS_COMMANDS,
  ...VEHICLE_COMMANDS,
  ...SENSOR_COMMANDS,
  ...GENERATOR_COMMANDS,
  pause: ({ playback }) => playback.togglePause(),
  step: ({ playback }) => playback.step(),
  stop: ({ playback }) => playback.stop(),
};

export function handlerOf(command: string): Command {
  const owner = [BUILT_IN, ...COMMANDS.all].find((commands) => Object.hasOwn(commands, command));
  if (!owner) throw new Error(`No feature has a handler for the command "${command}".`);
  return owner[command]!;
}

/** Runs a command for the palette, a shortcut or a button. */
export function runCommand(editor: Editor, command: ViewCommand, argument?: unknown): void {
  if (editor.mirror.format.peek()) attempt(editor, () => handlerOf(command)(editor, argument));
}

export function showMenu(editor: Editor, name: keyof typeof MENUS): void {
  void choose(name, MENUS[name]).then((choice) => choice && runCommand(editor, choice.command));
}

/** Tells the user why `work` failed, if it does. */
export function attempt({ notice }: Editor, work: () => unknown): void {
  new Promise((resolve) => resolve(work())).catch((error: unknown) => {
    if (error instanceof NotNow) notice.show(error.message);
    else void call('showFailure', messageOf(error));
  });
}
