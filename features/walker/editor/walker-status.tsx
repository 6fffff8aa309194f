import { runCommand } from '../../../kit/editor/commands';
import { Icon, IconButton } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';
import { FLIGHT_KEY } from '../model/messages';
import { WalkerCamera } from './walker-camera';

const HINTS = {
  walking: 'Walking: W A S D, Space jumps, drag to look, click to use',
  flying: 'Flying: W A S D, Q E, drag to look',
};

/** A status line with the walker's keys, and buttons to fly and to watch from outside. */
export function WalkerStatus({ editor }: { editor: Editor }) {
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
        <IconButton icon="rocket" label="Fly" shortcut="G" pressed={gait === 'flying'} onClick={toggleFlight} />
      )}
      <IconButton
        icon={isWatching ? 'person' : 'eye'}
        label={isWatching ? 'Step Back In' : 'Watch from Outside'}
        onClick={() => runCommand(editor, 'toggleWatching')}
      />
    </div>
  );
}
