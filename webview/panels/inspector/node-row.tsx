import type { NodeField } from '../../../core/model/components/fields';
import { NodeNames } from '../../../core/model/components/node-names';
import { labelOf } from '../../../core/model/nodes/format';
import { Button } from '../../../kit/editor/controls/button';
import { FieldMarks, tooltipOf } from '../../../kit/editor/controls/field-row';
import { Icon } from '../../../kit/editor/controls/icon';
import { store, type Setting } from '../../../kit/editor/controls/setting';
import type { Inspected } from '../../../kit/editor/extension-points';
import { choose } from '../../../kit/editor/state/host';

/** A field that names another node. It opens a Quick Pick, because a model can have hundreds. */
export function NodeRow({ inspected, setting }: { inspected: Inspected; setting: Setting }) {
  const { editor, format, nodes } = inspected;
  const [field, node, names] = [setting.field as NodeField, nodes.at(-1)!, new NodeNames(format)];
  const { label, pick } = field;
  const target = setting.value ? names.picked(node, field) : undefined;
  const shown = setting.value === undefined ? 'Mixed' : String(setting.value) || pick.none;

  async function pickNode(): Promise<void> {
    const choices = names.choices(node, field).map(({ target: each, reference }) => {
      const parent = format.parentOf(each)!;
      const description = parent === format.root ? '' : `in ${labelOf(format, parent)}`;
      return { label: reference, description, reference };
    });
    const chosen = await choose(label, [{ label: pick.none, reference: '' }, ...choices]);
    if (chosen) await store(editor, setting, chosen.reference);
  }

  return (
    <div class="field" title={tooltipOf(field)}>
      <FieldMarks setting={setting} />
      <span class="label">{label}</span>
      <button class="slot node" aria-label={label} disabled={!editor.canEdit.value} onClick={() => void pickNode()}>
        {Boolean(setting.value) && !target && <Icon name="warning" />}
        <span class="slot-name truncated">{shown}</span>
        <Icon name="search" />
      </button>
      {target && (
        <Button icon="target" label={`Select ${shown}`} onClick={() => editor.selection.select(target.handle)} />
      )}
    </div>
  );
}
