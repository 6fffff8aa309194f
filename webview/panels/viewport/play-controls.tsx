import { runCommand } from '../../../kit/editor/commands';
import { IconButton } from '../../../kit/editor/controls/icon';
import { Parts } from '../../../kit/editor/controls/parts';
import type { Editor } from '../../../kit/editor/editor';
import { PLAY_BUTTONS } from '../../../kit/editor/extension-points';

export function PlayControls({ editor }: { editor: Editor }) {
  const { playback } = editor;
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
      <Parts of={PLAY_BUTTONS} editor={editor} />
    </>
  );
}
