import { Vector3 } from 'three';
import { defineFeature } from '../../../core/facet';
import { entriesOf } from '../../../core/model/components/component';
import { physics } from '../../../core/model/components/physics';
import type { Intent } from '../../../core/model/intents';
import { CommandButton, EditButton } from '../../../kit/editor/controls/command-button';
import type { Editor } from '../../../kit/editor/editor';
import {
  ADD_BUTTONS,
  COMMANDS,
  COMPONENT_BUTTONS,
  MENU_ITEMS,
  PLAY_BUTTONS,
  type Inspected,
} from '../../../kit/editor/extension-points';
import { joint } from '../model/joint';
import { JOINT_START, readStart, startText } from '../model/joint-start';
import { PHYSICS_COMMANDS } from './commands';

/** The head of the Physics section. */
function PhysicsTools({ inspected: { format, nodes } }: { inspected: Inspected }) {
  const isSoft = physics.read(entriesOf(format, nodes[0]!)).body === 'soft';
  return (
    <div class="section-buttons">
      {nodes.length === 1 && format.can(nodes[0]!, 'children') && !isSoft && (
        <CommandButton
          label="Add Joint"
          command="add"
          argument="joint"
          title="Add a hinge, slider, ball, weld or tether inside this body"
        />
      )}
      {nodes.some((node) => format.can(node, 'position')) && (
        <CommandButton label="Settle" command="settle" title="Let it fall until it rests, without playing" />
      )}
    </div>
  );
}

/** For joints that Keep Poses has left away from their zero. */
function JointTools({ inspected: { format, nodes } }: { inspected: Inspected }) {
  const intents = nodes.flatMap((node): Intent[] => {
    const entries = entriesOf(format, node);
    const start = readStart(entries, joint.read(entries).type);
    const value = startText({ ...start, offset: new Vector3(), turn: new Vector3() });
    return value === startText(start) ? [] : [{ kind: 'entry', node: node.handle, key: JOINT_START, value }];
  });
  if (!intents.length) return null;
  return (
    <div class="section-buttons">
      <EditButton
        label="Set Zero Here"
        title="Count the limits and the target from where the bodies stand now"
        edit={intents}
      />
    </div>
  );
}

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
