import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { COMPONENTS } from '../../core/components';
import { entriesOf } from '../../core/components/component';
import { labelOf, type Format } from '../../core/formats/format';
import { runCommand } from '../commands';
import type { Editor } from '../editor';
import { rowsOf, type Row } from './hierarchy-rows';
import { Icon, ROLE_ICONS } from './icon';

const ROW_HEIGHT = 22;
const SPARE_ROWS = 10;
const NODE_MENU = JSON.stringify({ webviewSection: 'node', preventDefaultContextMenuItems: true });

interface Props {
  editor: Editor;
  format: Format;
}

/** Only the rows in sight exist, so its cost does not grow with the scene. */
export function Hierarchy({ editor, format }: Props) {
  const { selection, mirror } = editor;
  const [filter, setFilter] = useState('');
  const [scrollTop, setScrollTop] = useState(0);
  const list = useRef<HTMLDivElement>(null);
  const [expanded, selected] = [selection.expanded.value, selection.node.value];
  const rows = useMemo(
    () => rowsOf(format, expanded, filter),
    [format, expanded, filter, mirror.outlineRevision.value],
  );
  const index = useMemo(() => rows.findIndex(({ node }) => node === selected), [rows, selected]);
  void mirror.revision.value;

  useLayoutEffect(() => {
    const element = list.current!;
    const top = index * ROW_HEIGHT;
    if (index >= 0)
      element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight));
  }, [selected]);

  function onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const row = rows[index];
    const page = Math.floor(list.current!.clientHeight / ROW_HEIGHT);
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: Infinity,
      Home: -Infinity,
    };
    const go = (step: number): void =>
      selection.select(rows[Math.max(0, Math.min(index + step, rows.length - 1))]?.node.handle);
    if (steps[event.key]) go(steps[event.key]!);
    else if (row && event.key === 'ArrowRight') {
      if (row.isExpanded) go(1);
      else selection.setExpanded(row.node.handle, true);
    } else if (row && event.key === 'ArrowLeft') {
      if (row.isExpanded && !filter) selection.setExpanded(row.node.handle, false);
      else selection.select((format.parentOf(row.node) ?? row.node).handle);
    } else return;
    event.preventDefault();
  }

  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  // No window is taller than its screen, so this needs no measuring.
  const inSight = rows.slice(first, first + Math.ceil(screen.height / ROW_HEIGHT) + 2 * SPARE_ROWS);
  return (
    <>
      <div class="filter">
        <input
          type="text"
          aria-label="Filter nodes"
          placeholder="Filter"
          spellcheck={false}
          value={filter}
          onInput={({ currentTarget }) => setFilter(currentTarget.value)}
          onKeyDown={(event) => {
            if (/^[zy]$/i.test(event.key)) event.stopPropagation();
            if (event.key === 'Escape') setFilter('');
            if (event.key === 'ArrowDown') list.current!.focus();
          }}
        />
      </div>
      {!rows.length && <p class="hint">No node has that in its name.</p>}
      <div
        ref={list}
        class="tree"
        role="tree"
        aria-label="Nodes"
        aria-activedescendant={selected && index >= 0 ? `node-${selected.handle}` : undefined}
        tabIndex={0}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
        onKeyDown={onKeyDown}
      >
        <div role="none" style={{ height: `${rows.length * ROW_HEIGHT}px`, paddingTop: `${first * ROW_HEIGHT}px` }}>
          {inSight.map((row) => (
            <TreeItem
              key={row.node.handle}
              editor={editor}
              format={format}
              row={row}
              isSelected={row.node === selected}
              revision={mirror.revision.value}
            />
          ))}
        </div>
      </div>
    </>
  );
}

function TreeItem({ editor, format, row, isSelected }: Props & { row: Row; isSelected: boolean; revision: number }) {
  const { node, depth, isExpanded } = row;
  const [label, type] = [labelOf(format, node), format.typeOf(node)];
  const isHidden = format.flagsOf(node).some(({ key, value }) => key === 'visible' && !value);
  const components = COMPONENTS.filter(
    (component) => format.can(node, 'components') && component.isOn(entriesOf(format, node)),
  );
  const select = (): void => editor.selection.select(node.handle);
  const toggle = (event: MouseEvent): void => {
    event.stopPropagation();
    if (event.type === 'click') editor.selection.setExpanded(node.handle, !isExpanded);
  };
  return (
    <div
      id={`node-${node.handle}`}
      class={isHidden ? 'row hidden' : 'row'}
      style={{ '--depth': depth }}
      role="treeitem"
      aria-label={label}
      aria-level={depth + 1}
      aria-posinset={row.place}
      aria-setsize={row.siblings}
      aria-expanded={isExpanded}
      aria-selected={isSelected}
      title={`${label} (${[type.label, ...components.map((component) => component.label)].join(', ')})`}
      data-vscode-context={NODE_MENU}
      onClick={select}
      onContextMenu={select}
      onDblClick={() => runCommand(editor, 'frameSelection')}
    >
      {isExpanded === undefined ? (
        <span class="twistie" />
      ) : (
        <span class="twistie" onClick={toggle} onDblClick={toggle}>
          <Icon name={isExpanded ? 'chevron-down' : 'chevron-right'} />
        </span>
      )}
      <Icon name={ROLE_ICONS[type.role]} />
      <span class="row-label">{label}</span>
      <span class="badges">
        {components.map(({ key, icon }) => (
          <Icon key={key} name={icon} />
        ))}
        {isHidden && <Icon name="eye-closed" />}
      </span>
    </div>
  );
}
