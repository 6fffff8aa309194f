import { defineFeature } from '../../core/facet';
import type { Node } from '../../core/model/nodes/format';
import { worldMatrixOf } from '../../core/model/nodes/placement';
import { editable, NotNow, selected } from '../../kit/editor/commands/guards';
import { present } from '../../kit/editor/commands/placing';
import { CommandButton } from '../../kit/editor/controls/command-button';
import { PathTools } from '../../kit/editor/controls/path-tools';
import type { Editor } from '../../kit/editor/editor';
import {
  COMMANDS,
  COMPONENT_BUTTONS,
  GRIPS,
  type Command,
  type Grip,
  type Inspected,
} from '../../kit/editor/extension-points';
import { conveyorAround } from './model/add-wall';
import { conveyor } from './model/components';
import { gripOf, radiusThrough } from './model/corners';
import { cornerAt } from './model/settings';

/** In pixels. It keeps the grip of a sharp corner off the middle of the gizmo. */
const CLEARANCE = 22;

/** The ball that rounds a conveyor's corner, if the node is a waypoint where the path turns. */
function cornerGrips({ mirror, viewport }: Editor, node: Node): Grip[] {
  const format = mirror.format.peek()!;
  const corner = cornerAt(format, node);
  if (!corner) return [];
  const world = worldMatrixOf(format, format.parentOf(node));
  const [from, to] = [corner.waypoint.clone(), corner.waypoint.clone().addScaledVector(corner.bisector, 0.01)].map(
    (point) => viewport.pixelOf(point.applyMatrix4(world)),
  );
  if (!from || !to || !world.determinant()) return [];
  const clearance = Math.min((0.01 * CLEARANCE) / from.distanceTo(to), corner.maxRadius);
  const grip: Grip = {
    kind: 'point',
    label: 'Corner radius handle',
    hint: 'Drag into the corner to round it',
    at: gripOf(corner, clearance).applyMatrix4(world),
    drag(point) {
      const value = radiusThrough(corner, point.applyMatrix4(world.clone().invert()));
      return [{ kind: 'field', node: node.handle, component: 'conveyorWp', field: 'radius', value }];
    },
  };
  return [grip];
}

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
