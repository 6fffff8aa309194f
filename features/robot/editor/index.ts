import { UserError } from '../../../core/errors';
import { defineFeature } from '../../../core/facet';
import { entriesOf } from '../../../core/model/components/component';
import type { Format, Node } from '../../../core/model/nodes/format';
import { editable, NotNow, selected } from '../../../kit/editor/commands/guards';
import type { Editor } from '../../../kit/editor/editor';
import { COMMANDS, INSPECTOR_SECTIONS, type Command } from '../../../kit/editor/extension-points';
import { call } from '../../../kit/editor/state/host';
import { articulation, robot } from '../model/components';
import { robotAbove, tableOf } from '../model/table';
import { RobotSection } from './robot-section';

// Commands for the robot that the selection is, or is a part of.

const withRobot =
  (work: (editor: Editor, root: Node, format: Format) => unknown): Command =>
  (editor) => {
    const format = editable(editor);
    const root = robotAbove(format, selected(editor).at(-1));
    if (!root) throw new NotNow('Select a robot or one of its parts.');
    return work(editor, root, format);
  };

const ROBOT_COMMANDS = {
  homeRobot: withRobot(async ({ mirror }, root) => {
    const found = tableOf(root) ? undefined : await call('findJointTable', root.handle);
    if (found?.problem) throw new UserError(found.problem);
    await mirror.edit({ kind: 'pose', node: root.handle, values: 'home', table: found?.table });
  }),
  toggleRobotColliders: withRobot(({ mirror }, root, format) =>
    mirror.edit({ kind: 'showColliders', node: root.handle, isShown: format.entryOf(root, 'showColliders') !== true }),
  ),
  toggleRobotSimulation: withRobot(({ mirror }, root, format) => {
    const kind = articulation.isOn(entriesOf(format, root)) ? 'removeComponent' : 'addComponent';
    return mirror.edit({ kind, node: root.handle, component: articulation.key });
  }),
  reimportRobot: withRobot((_, root) => call('reimportRobot', root.handle, {}, false)),
  reimportRobotFrom: withRobot((_, root) => call('reimportRobot', root.handle, {}, true)),
} satisfies Record<string, Command>;

export default defineFeature(
  COMMANDS.of([ROBOT_COMMANDS]),
  INSPECTOR_SECTIONS.of([{ order: 430, Section: RobotSection, replaces: (component) => component === robot }]),
);
