import { entriesOf } from '../../../core/model/components/component';
import { ASSET_EXTENSIONS } from '../../../core/model/files/asset-kinds';
import type { Intent } from '../../../core/model/intents';
import { editable, handlesOf, NotNow, selected, selectedWhileStopped } from '../../../kit/editor/commands/guards';
import { present, rounded } from '../../../kit/editor/commands/placing';
import type { Editor } from '../../../kit/editor/editor';
import type { Command } from '../../../kit/editor/extension-points';
import { pickFile } from '../../../kit/editor/state/host';
import type { Spot } from '../../../kit/editor/tools/resting';
import { soundAt } from '../model';
import { sound } from '../model/component';
import { Audition } from './audition';

/** A world has no empty nodes, so there the sound goes on the entity that it was dropped on. */
export async function addSound(editor: Editor, file: string, { point, node }: Spot): Promise<void> {
  const content = soundAt(rounded(point), file);
  const intent: Intent =
    editable(editor).kind === 'scene'
      ? { kind: 'insert', verb: 'Add', content }
      : { kind: 'addComponent', node: (node ?? selected(editor).at(-1)!).handle, component: 'sound', file };
  present(editor, await editor.mirror.edit(intent));
}

export const SOUND_COMMANDS = {
  async chooseSound(editor) {
    editable(editor);
    const nodes = handlesOf(selected(editor));
    const file = await pickFile('Choose Sound', 'Sounds', ASSET_EXTENSIONS.sound);
    if (file)
      await editor.mirror.editAll(nodes.map((node) => ({ kind: 'addComponent', node, component: 'sound', file })));
  },
  auditionSound(editor) {
    const entries = entriesOf(editor.mirror.format.peek()!, selectedWhileStopped(editor));
    if (!sound.fileOf(entries)) throw new NotNow('Select a node with a sound file.');
    return editor.get(Audition).toggle(sound.fileOf(entries), sound.usable(entries));
  },
} satisfies Record<string, Command>;
