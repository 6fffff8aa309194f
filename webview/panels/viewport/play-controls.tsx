import { runCommand } from '../../../kit/editor/commands';
import { CommandButton } from '../../../kit/editor/controls/command-button';
import { Parts } from '../../../kit/editor/controls/parts';
import type { Editor } from '../../../kit/editor/editor';
import { PLAY_BUTTONS } from '../../../kit/editor/extension-points';

export function PlayControls({ editor }: { editor: Editor }) {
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
