import { defineFeature } from '../../../core/facet';
import { NotNow } from '../../../kit/editor/commands/guards';
import { Button } from '../../../kit/editor/controls/button';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { Icon } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';
import { COMMANDS, PLAY_HOOKS, VIEWPORT_STATUS } from '../../../kit/editor/extension-points';
import { FLIGHT_KEY } from '../model/messages';
import { WalkerCamera } from './walker-camera';
import './walker.css';

const HINTS = {
  walking: 'Walking: W A S D, Space jumps, drag to look, click to use',
  flying: 'Flying: W A S D, Q E, drag to look',
};

const STEP_IN = { icon: 'person', label: 'Step Back In' };
const STEP_OUT = { icon: 'eye', label: 'Watch from Outside' };

/** A status line with the walker's keys, and buttons to fly and to watch from outside. */
function WalkerStatus({ editor }: { editor: Editor }) {
  const [{ playback, viewport }, camera] = [editor, editor.get(WalkerCamera)];
  const [gait, isWatching] = [camera.gait.value, camera.isWatching.value];
  if (!gait) return null;
  function toggleFlight(): void {
    playback.keys.tapped.add(FLIGHT_KEY);
    viewport.canvas.focus();
  }
  return (
    <div class="status visit">
      <Icon name={isWatching ? 'eye' : 'person'} />
      <span class="status-text">{isWatching ? 'Watching from outside' : HINTS[gait]}</span>
      {!isWatching && (
        <Button icon="rocket" label="Fly" shortcut="G" pressed={gait === 'flying'} onClick={toggleFlight} />
      )}
      <CommandButton {...(isWatching ? STEP_IN : STEP_OUT)} command="toggleWatching" onlyReads />
    </div>
  );
}

function toggleWatching(editor: Editor): void {
  const camera = editor.get(WalkerCamera);
  if (!camera.gait.peek()) throw new NotNow('Play a world, or a scene with a Player Start, first.');
  camera.isWatching.value = !camera.isWatching.peek();
}

export default defineFeature(
  COMMANDS.of([{ toggleWatching }]),
  VIEWPORT_STATUS.of([WalkerStatus]),
  PLAY_HOOKS.of([(editor) => editor.get(WalkerCamera)]),
);
