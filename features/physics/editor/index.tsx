import { defineFeature } from '../../../core/facet';
import { physics } from '../../../core/model/components/physics';
import { runCommand } from '../../../kit/editor/commands';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { IconButton } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';
import {
  ADD_BUTTONS,
  COMMANDS,
  COMPONENT_BUTTONS,
  MENU_ITEMS,
  PLAY_BUTTONS,
} from '../../../kit/editor/extension-points';
import { joint } from '../model/joint';
import { PHYSICS_COMMANDS } from './commands';
import { JointTools } from './joint-tools';
import { PhysicsTools } from './physics-tools';

function KeepPosesButton({ editor }: { editor: Editor }) {
  const { selection, mirror } = editor;
  return (
    <IconButton
      icon="pin"
      label="Keep Poses"
      disabled={!selection.nodes.value.length || mirror.isReadOnly.value}
      onClick={() => runCommand(editor, 'keepPoses')}
    />
  );
}

export default defineFeature(
  COMMANDS.of([PHYSICS_COMMANDS]),
  MENU_ITEMS.of([{ label: 'Settle', command: 'settle', before: 'align' }]),
  COMPONENT_BUTTONS.of([
    { component: physics, Buttons: PhysicsTools },
    { component: joint, Buttons: JointTools },
  ]),
  ADD_BUTTONS.of([
    ({ inspected: { editor }, addable }) =>
      addable.includes(physics) && (
        <CommandButton
          editor={editor}
          command="addComponent"
          argument={physics.key}
          title="Make it a body that falls and collides in Play"
        >
          Add Physics
        </CommandButton>
      ),
  ]),
  PLAY_BUTTONS.of([KeepPosesButton]),
);
