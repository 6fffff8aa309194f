import { labelOf, type Format, type Node } from '../../core/formats/format';
import { generatorAbove, generatorsIn } from '../../core/generate/output';
import type { Editor } from '../editor';
import { choose } from '../host';
import { NotNow } from '../state/notice';
import { editable, type Command } from './guards';

/** The selection's generator, or the only one, or the one that the user picks. */
async function subjectOf(editor: Editor, format: Format): Promise<Node | undefined> {
  const selected = editor.selection.node.peek();
  const nearest = selected && generatorAbove(format, selected);
  const all = nearest ? [nearest] : generatorsIn(format);
  if (all.length === 1) return all[0];
  if (format.kind !== 'scene') throw new NotNow('Only a three.js scene has generators.');
  if (!all.length) throw new NotNow('There is no generator. Select the scene or a group, and click Add Generator.');
  const choices = all.map((node) => ({ label: labelOf(format, node), node }));
  return (await choose('Which generator?', choices))?.node;
}

const ending =
  (kind: 'bake' | 'clear'): Command =>
  async (editor) => {
    const node = await subjectOf(editor, editable(editor));
    if (!node) return;
    editor.generators.cancel(node.handle);
    await editor.mirror.edit({ kind, node: node.handle });
  };

export const GENERATOR_COMMANDS = {
  async regenerate(editor) {
    const node = await subjectOf(editor, editable(editor));
    if (node) await editor.generators.run(node.handle);
  },
  bakeGenerator: ending('bake'),
  clearGenerator: ending('clear'),
} satisfies Record<string, Command>;
