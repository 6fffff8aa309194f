import { entriesOf } from '../../../core/model/components/component';
import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';
import { editable, NotNow } from '../../../kit/editor/commands/guards';
import type { Editor } from '../../../kit/editor/editor';
import type { Command } from '../../../kit/editor/extension-points';
import { call, choose } from '../../../kit/editor/state/host';
import { generator, outputStateOf } from '../model/component';
import { generatorAbove, generatorsIn } from '../model/output';
import { Generators } from './generators';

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

/** The generator that a command acts on, after its Python tab has been saved. */
async function savedSubjectOf(editor: Editor): Promise<Node | undefined> {
  const node = await subjectOf(editor, editable(editor));
  return node && (await call('saveGeneratorTab', node.handle)) ? node : undefined;
}

async function bake(editor: Editor, format: Format, record: Node): Promise<void> {
  const [{ mirror, notice }, generators] = [editor, editor.get(Generators)];
  const [node, label] = [record.handle, labelOf(format, record)];
  // The output of a change belongs to that change's undo step.
  const earlier = await generators.outcomeOf(node);
  if (earlier === 'dropped' || !generator.isOn(entriesOf(format, record))) return;
  if (outputStateOf(format, record) === 'current') return void (await mirror.edit({ kind: 'bake', node }));
  const outcome = await generators.run(node, { intentFor: (output) => ({ kind: 'bake', node, output }) });
  if (outcome === 'stored') notice.show(`"${label}" was regenerated, and then baked. Undo takes back both.`);
  if (outcome !== 'failed') return;
  const choice = await choose(`"${label}" could not be regenerated, so its output may not match its source`, [
    { label: 'Keep the Generator', bakes: false },
    { label: 'Bake the Output as It Is', description: 'The source is dropped', bakes: true },
  ]);
  if (choice?.bakes) await mirror.edit({ kind: 'bake', node });
}

export const GENERATOR_COMMANDS = {
  async regenerate(editor) {
    const node = await savedSubjectOf(editor);
    if (node) await editor.get(Generators).run(node.handle);
  },
  async bakeGenerator(editor) {
    const node = await savedSubjectOf(editor);
    if (node) await bake(editor, editable(editor), node);
  },
  async clearGenerator(editor) {
    const node = await subjectOf(editor, editable(editor));
    if (!node) return;
    editor.get(Generators).cancel(node.handle);
    await editor.mirror.edit({ kind: 'clear', node: node.handle });
  },
} satisfies Record<string, Command>;
