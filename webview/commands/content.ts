// Commands for splines, trees, sounds and clips.
import { pathOf, pathThrough } from '../../core/derive/points';
import { NotNow } from '../state/notice';
import { editable, selected, type Command } from './guards';
import { present } from './placing';

const insertPoint =
  (side: 'before' | 'after'): Command =>
  async (editor) => {
    const [format, node] = [editable(editor), selected(editor).at(-1)!];
    if (!pathOf(format, node) && !pathThrough(format, node)) throw new NotNow('Select a spline or one of its points.');
    present(editor, await editor.mirror.edit({ kind: 'insertPoint', node: node.handle, side }));
  };

export const CONTENT_COMMANDS = {
  insertPointBefore: insertPoint('before'),
  insertPointAfter: insertPoint('after'),
} satisfies Record<string, Command>;
