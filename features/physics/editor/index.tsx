import { defineFeature } from '../../../core/facet';
import { physics } from '../../../core/model/components/physics';
import { CommandButton } from '../../../kit/editor/controls/command-button';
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
  const disabled = !editor.selection.nodes.value.length || editor.mirror.isReadOnly.value;
  return <CommandButton icon="pin" label="Keep Poses" disabled={disabled} command="keepPoses" onlyReads />;
}

export default defineFeature(
  COMMANDS.of([PHYSICS_COMMANDS]),
  MENU_ITEMS.of([{ label: 'Settle', command: 'settle', before: 'align' }]),
  COMPONENT_BUTTONS.of([
    { component: physics, Buttons: PhysicsTools },
    { component: joint, Buttons: JointTools },
  ]),
  ADD_BUTTONS.of([
    ({ addable }) =>
      addable.includes(physics) && (
        <CommandButton
          label="Add Physics"
          command="addComponent"
          argument={physics.key}
          title="Make it a body that falls and collides in Play"
        />
      ),
  ]),
  PLAY_BUTTONS.of([KeepPosesButton]),
);
