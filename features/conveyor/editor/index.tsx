import { defineFeature } from '../../../core/facet';
import { editable, selected } from '../../../kit/editor/commands/guards';
import { present } from '../../../kit/editor/commands/placing';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { PathTools } from '../../../kit/editor/controls/path-tools';
import { COMMANDS, COMPONENT_BUTTONS, GRIPS, type Command, type Inspected } from '../../../kit/editor/extension-points';
import { NotNow } from '../../../kit/editor/state/notice';
import { conveyorAround } from '../model/add-wall';
import { conveyor } from '../model/components';
import { cornerGrips } from './corner-grip';

const addConveyorWall: Command = async (editor) => {
  const [format, node] = [editable(editor), selected(editor).at(-1)!];
  if (!conveyorAround(format, node)) throw new NotNow('Select a conveyor.');
  present(editor, await editor.mirror.edit({ kind: 'addWall', node: node.handle }));
};

function ConveyorButtons({ inspected }: { inspected: Inspected }) {
  return (
    <PathTools inspected={inspected}>
      <CommandButton
        label="Add Wall"
        command="addConveyorWall"
        title="Put a guide on the edge. Drag a point inwards for a diverter"
      />
    </PathTools>
  );
}

export default defineFeature(
  COMMANDS.of([{ addConveyorWall }]),
  COMPONENT_BUTTONS.of([{ component: conveyor, Buttons: ConveyorButtons }]),
  GRIPS.of([cornerGrips]),
);
