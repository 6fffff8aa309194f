import { useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import type { Format } from '../../../core/model/nodes/format';
import { runCommand } from '../../../kit/editor/commands';
import { FilterInput } from '../../../kit/editor/controls/filter-input';
import { matchingRows, ROW_HEIGHT, rowAt } from '../../../kit/editor/controls/rows';
import type { Editor } from '../../../kit/editor/editor';
import { dragRows, type Drop } from './dragging';
import { openRows } from './open-rows';
import { TreeItem } from './tree-item';

const SPARE_ROWS = 10;
/** In pixels: the least width of a row's content, and the indent per level. Deep rows scroll sideways. */
const [MIN_ROW_WIDTH, INDENT] = [110, 10];

/** A virtual list: only the visible rows are rendered, so its cost does not grow with the scene. */
export function Hierarchy({ editor, format }: { editor: Editor; format: Format }) {
  const { selection, mirror, renaming } = editor;
  const [filter, setFilter] = useState('');
  const [scrollTop, setScrollTop] = useState(0);
  const [drop, setDrop] = useState<Drop>();
  const list = useRef<HTMLDivElement>(null);
  /** The node at which a Shift selection starts. */
  const anchor = useRef<number | undefined>(undefined);
  const [expanded, active, handles] = [selection.expanded.value, selection.node.value, selection.handles.value];
  const matches = useMemo(
    () => (filter.trim() ? matchingRows(format, filter) : undefined),
    [format, filter, mirror.outlineRevision.value, filter && format.termsOf && mirror.revision.value],
  );
  const rows = matches ?? openRows(format, expanded);
  const index = rows.indexOf(active);
  /** Where the selection last was, so that after Delete or Escape the arrows go on from there. */
  const lastIndex = useRef(0);
  if (index >= 0) lastIndex.current = index;
  else if (filter) lastIndex.current = 0;

  useLayoutEffect(() => {
    const element = list.current!;
    const top = index * ROW_HEIGHT;
    if (index >= 0)
      element.scrollTop = Math.min(top, Math.max(element.scrollTop, top + ROW_HEIGHT - element.clientHeight));
    else if (renaming.value !== undefined) {
      setFilter('');
      selection.selectAll(handles);
    }
  }, [active, renaming.value, index < 0]);

  function choose(to: number, isRange: boolean): void {
    const row = rowAt(rows, Math.max(0, Math.min(to, rows.length - 1)));
    if (!row) return;
    const isAnchored = anchor.current !== undefined && handles.has(anchor.current);
    if (!isRange || !isAnchored) anchor.current = ((isRange && active) || row.node).handle;
    const [end, start] = [rows.indexOf(row.node), rows.indexOf(format.tree.find(anchor.current!))];
    const range = start < 0 ? [row] : rows.slice(Math.min(start, end), Math.max(start, end) + 1);
    selection.selectAll((end < start ? range.reverse() : range).map(({ node }) => node.handle));
  }

  function onKeyDown(event: KeyboardEvent): void {
    const { key, ctrlKey, metaKey, altKey, shiftKey, target } = event;
    if (ctrlKey || metaKey || altKey || target !== list.current) return;
    const row = rowAt(rows, index);
    const page = Math.floor(list.current!.clientHeight / ROW_HEIGHT);
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: Infinity, Home: -Infinity }[key];
    if (step) choose((row ? index : lastIndex.current - Number(step > 0)) + step, shiftKey);
    else if (!row) return;
    else if (key === 'ArrowRight' && row.isExpanded) choose(index + 1, false);
    else if (key === 'ArrowRight') selection.setExpanded(row.node.handle, true);
    else if (key === 'ArrowLeft' && row.isExpanded && !filter) selection.setExpanded(row.node.handle, false);
    else if (key === 'ArrowLeft') selection.select((format.parentOf(row.node) ?? row.node).handle);
    else if (key === ' ') selection.setExpanded(row.node.handle, !row.isExpanded);
    else if (key === 'Enter') runCommand(editor, 'rename');
    else if (key === 'ContextMenu' || (key === 'F10' && shiftKey)) openMenuOf(row.node.handle);
    else return;
    event.preventDefault();
  }

  const first = Math.max(0, Math.floor(scrollTop / ROW_HEIGHT) - SPARE_ROWS);
  // No window is taller than its screen, so this needs no measuring.
  const inSight = rows.slice(first, first + Math.ceil(screen.height / ROW_HEIGHT) + 2 * SPARE_ROWS);
  const extent = {
    height: `${rows.length * ROW_HEIGHT}px`,
    paddingTop: `${first * ROW_HEIGHT}px`,
    minWidth: `${MIN_ROW_WIDTH + INDENT * Math.max(0, ...inSight.map(({ depth }) => depth))}px`,
  };
  return (
    <>
      <div class="filter">
        <FilterInput
          label="Filter nodes"
          placeholder={format.termsOf ? 'Name, tag: or kind:' : 'Filter'}
          value={filter}
          onChange={setFilter}
          onLeave={() => list.current!.focus()}
        />
      </div>
      {!rows.length && <p class="hint">No node has that in its name{format.termsOf && ', its tags or its kind'}.</p>}
      <div
        ref={list}
        class="tree"
        role="tree"
        aria-label="Nodes"
        aria-multiselectable
        aria-activedescendant={active && index >= 0 ? `node-${active.handle}` : undefined}
        tabIndex={0}
        onScroll={({ currentTarget }) => setScrollTop(currentTarget.scrollTop)}
        onKeyDown={onKeyDown}
      >
        <div role="none" style={extent}>
          {inSight.map((row, i) => (
            <TreeItem
              key={row.node.handle}
              editor={editor}
              format={format}
              row={row}
              isSelected={handles.has(row.node.handle)}
              drop={drop?.row.node === row.node ? drop.place : undefined}
              revision={mirror.revision.value}
              onPress={(press) => dragRows({ editor, format, rows, list: list.current!, show: setDrop }, row, press)}
              onChoose={({ shiftKey, ctrlKey, metaKey }) =>
                ctrlKey || metaKey ? selection.toggle(row.node.handle) : choose(first + i, shiftKey)
              }
            />
          ))}
        </div>
      </div>
    </>
  );
}

/** The focus is on the tree, and VS Code looks for a menu on the row. */
function openMenuOf(handle: number): void {
  const row = document.getElementById(`node-${handle}`);
  const { left = 0, bottom = 0 } = row?.getBoundingClientRect() ?? {};
  row?.dispatchEvent(new MouseEvent('contextmenu', { bubbles: true, clientX: left + 40, clientY: bottom }));
}
