import { runCommand } from '../../../kit/editor/commands';
import { IconButton } from '../../../kit/editor/controls/icon';
import type { Editor } from '../../../kit/editor/editor';

/** What makes sense only while Play runs. */
export function PlayControls({ editor }: { editor: Editor }) {
  const { playback, selection, mirror } = editor;
  return (
    <>
      <button
        class="icon-button speed"
        title="Play Speed"
        aria-label="Play Speed"
        onClick={() => runCommand(editor, 'choosePlaySpeed')}
      >
        {playback.speed.value}×
      </button>
      <IconButton
        icon="collider"
        label="Physics Debug"
        pressed={playback.showsPhysics.value}
        onClick={() => runCommand(editor, 'togglePhysicsDebug')}
      />
      <IconButton
        icon="pin"
        label="Keep Poses"
        disabled={!selection.nodes.value.length || mirror.isReadOnly.value}
        onClick={() => runCommand(editor, 'keepPoses')}
      />
    </>
  );
}
