import { labelOf } from '../../../core/model/nodes/format';
import { runCommand } from '../../../kit/editor/commands';
import { Button } from '../../../kit/editor/controls/button';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { Icon } from '../../../kit/editor/controls/icon';
import { Parts } from '../../../kit/editor/controls/parts';
import type { Editor } from '../../../kit/editor/editor';
import { PLAY_BUTTONS, VIEWPORT_STATUS } from '../../../kit/editor/extension-points';
import type { ViewCommand } from '../../../protocol/commands';
import { ToolCard } from './tool-card';

/** The status lines over the viewport: one for each mode that is on, with a button that ends it. */
export function Modes({ editor }: { editor: Editor }) {
  const { follower, flight, visibility, selection, mirror, ruler } = editor;
  const mode = (icon: string, text: string, exit: string, command: ViewCommand) => (
    <div class="status">
      <Icon name={icon} />
      <span class="status-text">{text}</span>
      <CommandButton icon="close" label={exit} command={command} onlyReads />
    </div>
  );
  const subject = selection.node.value ? labelOf(mirror.format.value!, selection.node.value) : 'the next selection';
  const [hidden, isolated] = [visibility.hidden.value.size, visibility.isolated.value.size];
  const flying = `Flying at ${Number(flight.speed.value.toPrecision(2))} m/s: W A S D, Q E, drag to look`;
  const isRulerIdle = ruler.isOn.value && !ruler.ends.value.length;
  return (
    <div class="modes">
      <Progress editor={editor} />
      <Parts of={VIEWPORT_STATUS} editor={editor} />
      {follower.isOn.value && mode('target', `Following ${subject}`, 'Stop Following', 'toggleFollow')}
      {flight.isOn.value && mode('rocket', flying, 'Stop Flying', 'toggleFlight')}
      {isolated + hidden > 0 && mode('eye-closed', isolated ? 'Isolated' : `${hidden} hidden`, 'Show All', 'showAll')}
      {isRulerIdle && mode('symbol-ruler', 'Click two points', 'Stop Measuring', 'moveTool')}
      <ToolCard editor={editor} />
    </div>
  );
}

function Progress({ editor }: { editor: Editor }) {
  const { playback, viewport } = editor;
  const task = viewport.isLoading.value ? undefined : viewport.tasks.value.at(-1);
  const waiting = viewport.isLoading.value ? 'Loading…' : task?.text;
  const state = playback.state.value;
  if (state === 'stopped' && !waiting) return null;
  const isBusy = state === 'stopped' || state === 'starting';
  const starting = `${playback.progress.value || 'Starting'}…`;
  const words = { stopped: waiting, starting, playing: 'Playing', paused: 'Paused' }[state];
  return (
    <div class="status">
      <Icon name={isBusy ? 'loading codicon-modifier-spin' : state === 'paused' ? 'debug-pause' : 'play'} />
      <span role="status">{words}</span>
      {state === 'stopped' && task?.cancel && <Button icon="close" label="Cancel" onClick={task.cancel} />}
      {!isBusy && (
        <span role="timer">{(playback.stats.value?.simTime ?? 0).toFixed(state === 'paused' ? 2 : 1)} s</span>
      )}
      {!isBusy && <PlayControls editor={editor} />}
    </div>
  );
}

function PlayControls({ editor }: { editor: Editor }) {
  const { speed, showsPhysics } = editor.playback;
  const chooseSpeed = (): void => runCommand(editor, 'choosePlaySpeed');
  return (
    <>
      <button class="icon-button speed" title="Play Speed" aria-label="Play Speed" onClick={chooseSpeed}>
        {speed.value}×
      </button>
      <CommandButton
        icon="collider"
        label="Physics Debug"
        pressed={showsPhysics.value}
        command="togglePhysicsDebug"
        onlyReads
      />
      <Parts of={PLAY_BUTTONS} editor={editor} />
    </>
  );
}
