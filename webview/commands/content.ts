// Commands for splines, trees, sounds and clips.
import { entriesOf } from '../../core/components/component';
import { randomSeed, tree } from '../../core/components/tree';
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
  reseedTree(editor) {
    const format = editable(editor);
    const trees = selected(editor).filter((node) => tree.isOn(entriesOf(format, node)));
    if (!trees.length) throw new NotNow('Select a tree.');
    return editor.mirror.editAll(
      trees.map(({ handle }) => ({
        kind: 'field',
        node: handle,
        component: 'tree',
        field: 'seed',
        value: randomSeed(),
      })),
    );
  },
} satisfies Record<string, Command>;
