// Commands that control a run of Play. The host starts one, since that needs a trusted workspace.
import type { Commands } from '../extension-points';
import { chooseOne } from '../state/host';

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 4].map((speed) => ({ id: String(speed), label: `${speed}×`, speed }));

export const PLAY_COMMANDS = {
  pause: ({ playback }) => playback.togglePause(),
  step: ({ playback }) => playback.step(),
  stop: ({ playback }) => playback.stop(),

  async choosePlaySpeed({ playback: { speed } }, id) {
    const choices = SPEEDS.map((choice) => ({ ...choice, description: choice.speed === speed.peek() ? 'now' : '' }));
    speed.value = (await chooseOne('Play at this speed', choices, id))?.speed ?? speed.peek();
  },

  togglePhysicsDebug({ playback: { showsPhysics, state }, notice }) {
    showsPhysics.value = !showsPhysics.peek();
    if (state.peek() === 'playing') return;
    const when = state.peek() === 'paused' ? 'from the next step' : 'during Play';
    notice.show(showsPhysics.peek() ? `Colliders and joints are drawn ${when}.` : 'Physics Debug is off.');
  },
} satisfies Commands;
