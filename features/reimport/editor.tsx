import { defineFeature } from '../../core/facet';
import { labelOf } from '../../core/model/nodes/format';
import { isPart } from '../../core/model/nodes/instances';
import { editable, handlesOf, NotNow, selected } from '../../kit/editor/commands/guards';
import { Button } from '../../kit/editor/controls/button';
import { CommandButton } from '../../kit/editor/controls/command-button';
import { Section } from '../../kit/editor/controls/section';
import { COMMANDS, INSPECTOR_SECTIONS, type Command, type Inspected } from '../../kit/editor/extension-points';
import { call } from '../../kit/editor/state/host';
import type { ReimportWishes } from './calls';
import { modelAround, sourceOf } from './imported-models';

const reimporting =
  (wishes: ReimportWishes): Command =>
  (editor) => {
    const format = editable(editor);
    // The host says why a node is no model. A group that names no file can be given one.
    const models = [...new Set(selected(editor).map((node) => modelAround(format, node) ?? node))];
    if (wishes.asksForFile && models.length > 1) throw new NotNow('Select one model.');
    return call('reimportModels', handlesOf(models), wishes);
  };

function ModelSection({ inspected: { editor, format, nodes } }: { inspected: Inspected }) {
  const model = nodes.length === 1 ? modelAround(format, nodes[0]!) : undefined;
  if (!model || isPart(model.value)) return null;
  const select = (): void => editor.selection.select(model.handle);
  return (
    <Section
      title="Imported Model"
      action={<CommandButton icon="folder-opened" label="Re-import from Another File…" command="reimportModelFrom" />}
    >
      {model !== nodes[0] ? (
        <p class="summary">
          In <Button kind="link" label={labelOf(format, model)} onClick={select} />
        </p>
      ) : (
        sourceOf(model) && <p class="summary">{sourceOf(model)}</p>
      )}
      <div class="section-buttons">
        <CommandButton label="Re-import" command="reimportModel" title="Read the file again. Your changes are kept" />
        {model === nodes[0] && (
          <CommandButton
            label="Reset Parts"
            command="resetModel"
            title="Re-import, and give up your changes to its parts and materials. Components and added nodes are kept"
          />
        )}
      </div>
    </Section>
  );
}

export default defineFeature(
  COMMANDS.of([
    {
      reimportModel: reimporting({}),
      reimportModelFrom: reimporting({ asksForFile: true }),
      resetModel: reimporting({ resets: true }),
    },
  ]),
  INSPECTOR_SECTIONS.of([{ order: 815, Section: ModelSection }]),
);
