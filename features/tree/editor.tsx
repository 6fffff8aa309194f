import { defineFeature } from '../../core/facet';
import { entriesOf } from '../../core/model/components/component';
import { editable, NotNow, selected } from '../../kit/editor/commands/guards';
import { CommandButton } from '../../kit/editor/controls/command-button';
import type { Editor } from '../../kit/editor/editor';
import { COMMANDS, COMPONENT_BUTTONS } from '../../kit/editor/extension-points';
import { randomSeed, tree } from './model/component';

function TreeButtons() {
  return (
    <div class="section-buttons">
      <CommandButton label="Randomize" command="reseedTree" title="Grow another tree of the same kind" />
    </div>
  );
}

function reseedTree(editor: Editor) {
  const format = editable(editor);
  const trees = selected(editor).filter((node) => tree.isOn(entriesOf(format, node)));
  if (!trees.length) throw new NotNow('Select a tree.');
  const seed = { kind: 'field', component: 'tree', field: 'seed' } as const;
  return editor.mirror.editAll(trees.map(({ handle }) => ({ ...seed, node: handle, value: randomSeed() })));
}

export default defineFeature(
  COMMANDS.of([{ reseedTree }]),
  COMPONENT_BUTTONS.of([{ component: tree, Buttons: TreeButtons }]),
);
