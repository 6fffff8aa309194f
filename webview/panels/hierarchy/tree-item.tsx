import type { Signal } from '@preact/signals';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { asList } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { entriesOf } from '../../../core/model/components/component';
import { COMPONENTS } from '../../../core/model/components/registry';
import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';
import { instanceMarkOf, isPart, OVERRIDDEN } from '../../../core/model/nodes/instances';
import { IMPORT_PART, IMPORT_RECORD } from '../../../core/model/scene-format/import-marks';
import { runCommand } from '../../../kit/editor/commands';
import { Icon, iconOf } from '../../../kit/editor/controls/icon';
import type { Row } from '../../../kit/editor/controls/rows';
import type { Editor } from '../../../kit/editor/editor';
import type { Drop } from './dragging';

interface Props {
  editor: Editor;
  format: Format;
  row: Row;
  isSelected: boolean;
  drop?: Drop['place'];
  revision: number;
  onPress: (event: PointerEvent) => void;
  onChoose: (event: MouseEvent) => void;
}

const stop = (event: Event): void => event.stopPropagation();

export function TreeItem({ editor, format, row, isSelected, drop, onPress, onChoose }: Props) {
  const { selection, visibility, renaming } = editor;
  const { node, depth, isExpanded } = row;
  const [label, type] = [labelOf(format, node), format.typeOf(node)];
  const isInvisible = format.flagsOf(node).some(({ key, value }) => key === 'visible' && !value);
  const isDimmed = isInvisible || visibility.isConcealed.value?.(node);
  const components = COMPONENTS.all.filter(
    (component) => format.can(node, 'components') && component.isOn(entriesOf(format, node)),
  );
  const [source, isOverridden] = [instanceMarkOf(node.value)?.path, asList(node.value[OVERRIDDEN]).length > 0];
  const prefab = source ? 'instance' : isPart(node.value) ? 'part' : undefined;
  const details = [type, ...components]
    .map((each) => each.label)
    .concat(source ? `instance of ${source}` : [], isOverridden ? 'overridden' : [], isInvisible ? 'not visible' : []);
  const change = editor.gitStatus.value.marks.get(node.handle);
  const isScene = format.kind === 'scene';
  const isImported =
    isScene && Boolean(node.value[IMPORT_RECORD] ?? node.value[IMPORT_PART] ?? format.entryOf(node, 'assetSource'));
  const menu = {
    webviewSection: 'node',
    isScene,
    isImported,
    role: type.role,
    prefab,
    preventDefaultContextMenuItems: true,
  };

  const mark = (marks: Signal<ReadonlySet<Handle>>, icons: [off: string, on: string], titles: [string, string]) => {
    const state = marks.value.has(node.handle) ? 1 : 0;
    const toggle = (event: Event): void => {
      stop(event);
      visibility.toggle(marks, [node]);
    };
    return (
      <span class={state ? 'mark on' : 'mark'} title={titles[state]} onClick={toggle} onDblClick={stop}>
        <Icon name={icons[state]} />
      </span>
    );
  };
  const fold = (event: Event): void => {
    stop(event);
    selection.setExpanded(node.handle, !isExpanded);
  };

  return (
    <div
      id={`node-${node.handle}`}
      class={`row${isDimmed ? ' hidden' : ''}${selection.node.value === node ? ' active' : ''}`}
      style={{ '--depth': depth }}
      role="treeitem"
      aria-label={label}
      aria-level={depth + 1}
      aria-posinset={row.place}
      aria-setsize={row.siblings}
      aria-expanded={isExpanded}
      aria-selected={isSelected}
      title={`${label} (${details.join(', ')})`}
      data-drop={drop}
      data-prefab={prefab}
      data-overridden={isOverridden || undefined}
      data-change={change?.kind}
      aria-description={change?.text}
      data-vscode-context={JSON.stringify(menu)}
      onPointerDown={onPress}
      onClick={onChoose}
      onContextMenu={() => isSelected || selection.select(node.handle)}
      onDblClick={() => runCommand(editor, 'rename')}
    >
      {isExpanded === undefined ? (
        <span class="twistie" />
      ) : (
        <span class="twistie" onClick={fold} onDblClick={stop}>
          <Icon name={isExpanded ? 'chevron-down' : 'chevron-right'} />
        </span>
      )}
      <Icon name={iconOf(format, node)} />
      {renaming.value === node.handle ? (
        <NameInput editor={editor} node={node} name={format.nameOf(node)} />
      ) : (
        <>
          <span class="row-label truncated">{label}</span>
          <span class="badges">
            {[...new Set(components.map(({ icon }) => icon))].map((icon) => (
              <Icon key={icon} name={icon} />
            ))}
          </span>
          {node !== format.root && mark(visibility.locked, ['unlock', 'lock'], ['Lock (L)', 'Unlock (L)'])}
          {node !== format.root && mark(visibility.hidden, ['eye', 'eye-closed'], ['Hide here (H)', 'Show (H)'])}
          {change && <span class="change-mark" title={change.text} aria-hidden="true" />}
        </>
      )}
    </div>
  );
}

function NameInput({ editor: { mirror, renaming }, node, name }: { editor: Editor; node: Node; name: string }) {
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    input.current!.focus();
    input.current!.select();
  }, []);

  function finish(keeps: boolean): void {
    if (renaming.peek() !== node.handle) return;
    renaming.value = undefined;
    const typed = input.current!.value;
    if (keeps && typed !== name) void mirror.edit({ kind: 'rename', node: node.handle, name: typed });
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (/^[zy]$/i.test(event.key)) stop(event);
    if (event.isComposing || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    stop(event);
    finish(event.key === 'Enter');
    input.current!.closest<HTMLElement>('[role=tree]')!.focus();
  }

  return (
    <input
      ref={input}
      type="text"
      aria-label="New name"
      spellcheck={false}
      defaultValue={name}
      onKeyDown={onKeyDown}
      // The page itself loses the focus for a moment when the palette or a menu closes.
      onBlur={() => document.hasFocus() && finish(true)}
      onPointerDown={stop}
      onClick={stop}
      onDblClick={stop}
    />
  );
}
