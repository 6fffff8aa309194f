import { toggleDock } from '../../../kit/editor/commands/view';
import type { Command } from '../../../kit/editor/extension-points';
import { showsPointClouds } from './point-clouds';
import { Recording } from './recording';

export const SENSOR_COMMANDS = {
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
