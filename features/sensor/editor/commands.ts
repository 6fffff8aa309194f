import type { Command } from '../../../kit/editor/extension-points';

export const SENSOR_COMMANDS = {
  togglePointClouds({ preferences: { showsPointClouds }, playback, notice }) {
    showsPointClouds.value = !showsPointClouds.peek();
    if (playback.state.peek() === 'stopped')
      notice.show(showsPointClouds.peek() ? 'Lidar and depth scans are drawn during Play.' : 'Point clouds are off.');
  },

  toggleRecording({ playback: { recording, state }, notice }) {
    recording.isOn.value = !recording.isOn.peek();
    const when = state.peek() === 'playing' ? 'from now on' : 'during Play';
    notice.show(recording.isOn.peek() ? `The sensors are written to CSV files ${when}.` : 'Recording is off.');
  },
} satisfies Record<string, Command>;
