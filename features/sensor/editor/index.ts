import { defineFeature } from '../../../core/facet';
import { toggleDock } from '../../../kit/editor/commands/view';
import {
  COMMANDS,
  DOCK_TABS,
  MENU_ITEMS,
  ON_START,
  PLAY_HOOKS,
  type Command,
} from '../../../kit/editor/extension-points';
import { showPointClouds, showsPointClouds } from './point-clouds';
import { Readings } from './readings';
import { Recording } from './recording';
import { SensorActions, SensorList } from './sensors-panel';

const SENSOR_COMMANDS = {
  toggleSensors: toggleDock('sensors'),

  togglePointClouds({ playback, notice }) {
    showsPointClouds.value = !showsPointClouds.peek();
    if (playback.state.peek() === 'stopped')
      notice.show(showsPointClouds.peek() ? 'Lidar and depth scans are drawn during Play.' : 'Point clouds are off.');
  },

  toggleRecording(editor) {
    const [{ playback, notice }, recording] = [editor, editor.get(Recording)];
    recording.isOn.value = !recording.isOn.peek();
    const when = playback.state.peek() === 'playing' ? 'from now on' : 'during Play';
    notice.show(recording.isOn.peek() ? `The sensors are written to CSV files ${when}.` : 'Recording is off.');
  },
} satisfies Record<string, Command>;

export default defineFeature(
  ON_START.of([showPointClouds]),
  COMMANDS.of([SENSOR_COMMANDS]),
  MENU_ITEMS.of([{ label: 'Point Clouds', command: 'togglePointClouds', before: 'choosePlaySpeed' }]),
  DOCK_TABS.of([{ id: 'sensors', label: 'Sensors', Actions: SensorActions, Panel: SensorList }]),
  PLAY_HOOKS.of([(editor) => editor.get(Readings), (editor) => editor.get(Recording)]),
);
