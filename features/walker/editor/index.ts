import { defineFeature } from '../../../core/facet';
import type { Editor } from '../../../kit/editor/editor';
import { COMMANDS, PLAY_HOOKS, VIEWPORT_STATUS } from '../../../kit/editor/extension-points';
import { NotNow } from '../../../kit/editor/state/notice';
import { VisitStatus } from './walker-status';
import { Visitor } from './walker-camera';
import './walker.css';

function toggleWatching(editor: Editor): void {
  const visitor = editor.get(Visitor);
  if (!visitor.gait.peek()) throw new NotNow('Play a world, or a scene with a Player Start, first.');
  visitor.isWatching.value = !visitor.isWatching.peek();
}

export default defineFeature(
  COMMANDS.of([{ toggleWatching }]),
  VIEWPORT_STATUS.of([VisitStatus]),
  PLAY_HOOKS.of([(editor) => editor.get(Visitor)]),
);
