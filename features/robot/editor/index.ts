import { defineFeature } from '../../../core/facet';
import { COMMANDS, INSPECTOR_SECTIONS } from '../../../kit/editor/extension-points';
import { robot } from '../model/components';
import { ROBOT_COMMANDS } from './commands';
import { RobotSection } from './robot-section';

export default defineFeature(
  COMMANDS.of([ROBOT_COMMANDS]),
  INSPECTOR_SECTIONS.of([{ order: 430, Section: RobotSection, replaces: (component) => component === robot }]),
);
