import { asString } from '../../../core/document/json';
import { entriesOf } from '../../../core/model/components/component';
import { script } from '../../../core/model/components/script';
import { labelOf } from '../../../core/model/nodes/format';
import { editable, NotNow, selected } from '../../../kit/editor/commands/guards';
import type { Editor } from '../../../kit/editor/editor';
import type { Commands } from '../../../kit/editor/extension-points';
import { call, chooseOne } from '../../../kit/editor/state/host';
import type { SourceTarget } from '../model/calls';

const SOURCES = [
  { id: 'script', label: 'Script', description: 'Runs during Play' },
  { id: 'generator', label: 'Generator', description: 'Builds content in the scene' },
];

function subjectOf(editor: Editor) {
  const format = editor.mirror.format.peek()!;
  const node = selected(editor).at(-1)!;
  if (!format.can(node, 'components')) throw new NotNow(`"${labelOf(format, node)}" cannot have a script.`);
  return { node: node.handle, entries: entriesOf(format, node) };
}

export const SCRIPT_COMMANDS = {
  /** The argument may be `script` or `generator`. */
  async editScript(editor, argument) {
    const { node, entries } = subjectOf(editor);
    const has = { script: script.isOn(entries), generator: Boolean(asString(entries('generatorSource'))) };
    const obvious = has.generator ? (has.script ? undefined : 'generator') : 'script';
    const choice = await chooseOne('Edit which source?', SOURCES, argument ?? obvious);
    if (!choice) return;
    const path = script.linkedFile(entries);
    if (choice.id === 'script' && !has.script && editor.mirror.isReadOnly.peek()) editable(editor);
    const own: SourceTarget = path ? { path } : { node, key: 'scriptSource' };
    await call('editSource', choice.id === 'script' ? own : { node, key: 'generatorSource' });
  },

  /** The argument may be the new file's path, from the scene's folder. */
  moveScriptToFile(editor, argument) {
    editable(editor);
    const { node, entries } = subjectOf(editor);
    if (!script.inlineSource(entries)) throw new NotNow('Select a node with an inline script first.');
    return call('moveScriptToFile', node, typeof argument === 'string' ? argument : '');
  },

  moveScriptInline(editor) {
    editable(editor);
    const { node, entries } = subjectOf(editor);
    if (!script.linkedFile(entries)) throw new NotNow('Select a node with a script file first.');
    return call('moveScriptInline', node);
  },
} satisfies Commands;
