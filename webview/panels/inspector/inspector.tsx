import { COMPONENTS } from '../../../core/components';
import { entriesOf, type Component } from '../../../core/components/component';
import { toggle } from '../../../core/components/fields';
import { labelOf, type Format, type Node } from '../../../core/formats/format';
import type { Editor } from '../../editor';
import { pickFile } from '../../host';
import { ComponentSection } from './component-section';
import { DraftInput } from './draft-input';
import { FieldRow } from './field-row';
import { Icon, ROLE_ICONS } from '../icon';
import { TransformSection } from './transform-section';

export function Inspector({ editor, format }: { editor: Editor; format: Format }) {
  const node = editor.selection.node.value;
  if (!node) return <p class="hint">Click a node in the viewport or the hierarchy to edit it.</p>;
  return <NodeInspector key={node.handle} editor={editor} format={format} node={node} />;
}

function NodeInspector({ editor, format, node }: { editor: Editor; format: Format; node: Node }) {
  const { mirror } = editor;
  const disabled = !editor.canEdit.value;
  const revision = mirror.revision.value;
  const type = format.typeOf(node);
  const possible = format.can(node, 'components') ? COMPONENTS : [];
  const carried = possible.filter((component) => component.isOn(entriesOf(format, node)));
  const shared = { editor, format, node, revision };

  async function add({ key: component, label, fileExtensions }: Component): Promise<void> {
    const file = fileExtensions && (await pickFile(`Add ${label}`, label, fileExtensions));
    if (file ?? !fileExtensions) await mirror.edit({ kind: 'addComponent', node: node.handle, component, file });
  }

  return (
    <div class="scroller" data-vscode-context='{"preventDefaultContextMenuItems":false}'>
      <div class="fields">
        <div class="identity">
          <Icon name={ROLE_ICONS[type.role]} />
          <span class="control">
            <DraftInput
              label="Name"
              value={format.nameOf(node)}
              placeholder={labelOf(format, node)}
              disabled={disabled || !format.can(node, 'rename')}
              onCommit={(name) => mirror.edit({ kind: 'rename', node: node.handle, name })}
            />
          </span>
        </div>
        <div class="field">
          <span class="label">Type</span>
          <span class="reading">{type.label}</span>
        </div>
        {format.flagsOf(node).map(({ key, label, value }) => (
          <FieldRow
            key={key}
            field={toggle({ label, default: value })}
            value={value}
            disabled={disabled}
            onChange={(wanted) => mirror.edit({ kind: 'flag', node: node.handle, flag: key, value: wanted === true })}
          />
        ))}
      </div>
      <TransformSection {...shared} />
      {carried.map((component) => (
        <ComponentSection key={component.key} component={component} {...shared} />
      ))}
      <div class="additions">
        {possible
          .filter((component) => !carried.includes(component))
          .map((component) => (
            <button
              key={component.key}
              class="button secondary"
              disabled={disabled}
              onClick={() => void add(component)}
            >
              Add {component.label}
              {component.fileExtensions && '…'}
            </button>
          ))}
      </div>
    </div>
  );
}
