// Commands for the points of any component that has a path.
import { pathOf, pathThrough } from '../../../core/model/derive/points';
import type { Command, Commands } from '../extension-points';
import { NotNow } from '../state/notice';
import { editable, selected } from './guards';
import { present } from './placing';

const insertPoint =
  (side: 'before' | 'after'): Command =>
  async (editor) => {
    const [format, node] = [editable(editor), selected(editor).at(-1)!];
    if (!pathOf(format, node) && !pathThrough(format, node))
      throw new NotNow('Select a spline, a conveyor or one of their points.');
    present(editor, await editor.mirror.edit({ kind: 'insertPoint', node: node.handle, side }));
  };

export const PATH_COMMANDS = {
  insertPointBefore: insertPoint('before'),
  insertPointAfter: insertPoint('after'),
} satisfies Commands;
