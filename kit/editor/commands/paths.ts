// Commands for splines, conveyors, trees, sounds and clips.
import { entriesOf } from '../../../core/model/components/component';
import { pathOf, pathThrough } from '../../../core/model/derive/points';
import { ASSET_EXTENSIONS } from '../../../core/model/files/asset-kinds';
import type { Node } from '../../../core/model/nodes/format';
import { clipsOf } from '../../../core/scene/clips';
import { devicesOf } from '../../../features/behavior/model/devices';
import { sound } from '../../../features/sound/model/component';
import { randomSeed, tree } from '../../../features/tree/model/component';
import type { Editor } from '../editor';
import type { Command } from '../extension-points';
import { pickFile } from '../state/host';
import { NotNow } from '../state/notice';
import { editable, handlesOf, selected } from './guards';
import { present } from './placing';

const insertPoint =
  (side: 'before' | 'after'): Command =>
  async (editor) => {
    const [format, node] = [editable(editor), selected(editor).at(-1)!];
    if (!pathOf(format, node) && !pathThrough(format, node))
      throw new NotNow('Select a spline, a conveyor or one of their points.');
    present(editor, await editor.mirror.edit({ kind: 'insertPoint', node: node.handle, side }));
  };

/** The selected node, for what Play would drown out. It works in a file that cannot be edited. */
function whileStopped(editor: Editor): Node {
  if (editor.playback.state.peek() !== 'stopped') throw new NotNow('Stop Play first.');
  return selected(editor).at(-1)!;
}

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
  async chooseSound(editor) {
    editable(editor);
    const nodes = handlesOf(selected(editor));
    const file = await pickFile('Choose Sound', 'Sounds', ASSET_EXTENSIONS.sound);
    if (file)
      await editor.mirror.editAll(nodes.map((node) => ({ kind: 'addComponent', node, component: 'sound', file })));
  },
  auditionSound(editor) {
    const entries = entriesOf(editor.mirror.format.peek()!, whileStopped(editor));
    if (!sound.fileOf(entries)) throw new NotNow('Select a node with a sound file.');
    return editor.audition.toggle(sound.fileOf(entries), sound.usable(entries));
  },
  previewClip(editor) {
    const node = whileStopped(editor);
    if (!clipsOf(editor.viewport.graph!, node).length)
      throw new NotNow("Select a node with clips, such as a model's top node.");
    editor.clipPreview.toggle(node);
  },
  previewBehavior(editor) {
    const { clipPreview, viewport } = editor;
    const node = whileStopped(editor);
    if (!devicesOf(viewport.graph!, node)[0]?.clip)
      throw new NotNow('Select something with a behavior, such as a door.');
    if (clipPreview.isRehearsing.peek()) clipPreview.stop();
    else clipPreview.rehearse(node);
  },
  endClipPreview: ({ clipPreview }) => clipPreview.stop(),
} satisfies Record<string, Command>;
