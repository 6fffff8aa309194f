import { defineFeature } from '../../../core/facet';
import type { Editor } from '../../../kit/editor/editor';
import { COMMANDS, PLAY_HOOKS, VIEWPORT_STATUS } from '../../../kit/editor/extension-points';
import { NotNow } from '../../../kit/editor/state/notice';
import { WalkerCamera } from './walker-camera';
import { WalkerStatus } from './walker-status';
import './walker.css';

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
