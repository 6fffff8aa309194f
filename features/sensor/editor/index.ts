import { defineFeature } from '../../../core/facet';
import { COMMANDS, DOCK_TABS, MENU_ITEMS, ON_START, PLAY_HOOKS } from '../../../kit/editor/extension-points';
import { SENSOR_COMMANDS } from './commands';
import { showPointClouds } from './point-clouds';
import { Readings } from './readings';
import { Recording } from './recording';
import { SensorActions, SensorList } from './sensors-panel';

export default defineFeature(
  ON_START.of([showPointClouds]),
  COMMANDS.of([SENSOR_COMMANDS]),
  MENU_ITEMS.of([{ label: 'Point Clouds', command: 'togglePointClouds', before: 'choosePlaySpeed' }]),
  DOCK_TABS.of([{ id: 'sensors', label: 'Sensors', Actions: SensorActions, Panel: SensorList }]),
  PLAY_HOOKS.of([(editor) => editor.get(Readings), (editor) => editor.get(Recording)]),
);
