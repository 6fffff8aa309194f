import type { Destination, Format, Node } from '../../../core/model/nodes/format';
import { insideAny } from '../../../core/model/nodes/placement';
import { present } from '../../../kit/editor/commands/placing';
import { ROW_HEIGHT, rowAt, type Row, type Rows } from '../../../kit/editor/controls/rows';
import type { Editor } from '../../../kit/editor/editor';
import { trackDrag } from '../../../kit/editor/tools/pointer';

/** Pixels per frame, while the pointer is at the top or the bottom of the list. */
const SCROLL_SPEED = 8;

export interface Drop extends Destination {
  row: Row;
  place: 'before' | 'inside' | 'after';
}

interface Tree {
  editor: Editor;
  format: Format;
  rows: Rows;
  list: HTMLElement;
  show: (drop: Drop | undefined) => void;
}

/** Drags a row, or the whole selection if the row is in it. */
export function dragRows(tree: Tree, { node }: Row, press: PointerEvent): void {
  const { editor, format, list, show } = tree;
  const nodes = editor.selection.handles.peek().has(node.handle) ? editor.selection.nodes.peek() : [node];
  const canMove = (each: Node): boolean => format.can(each, 'rearrange') && !editor.visibility.isLocked(each);
  if (press.button !== 0 || !editor.canEdit.peek() || !nodes.every(canMove)) return;
  const isMoved = insideAny(format, nodes);
  let [pointer, frame]: [PointerEvent, number?] = [press];

  const dropAt = (event: PointerEvent): Drop | undefined => {
    const drop = dropUnder(tree, event);
    return drop && !isMoved(drop.parent) ? drop : undefined;
  };
  const follow = (): void => {
    const { top, bottom } = list.getBoundingClientRect();
    const direction = Number(pointer.clientY > bottom - ROW_HEIGHT) - Number(pointer.clientY < top + ROW_HEIGHT);
    list.scrollTop += SCROLL_SPEED * direction;
    show(dropAt(pointer));
    frame = direction ? requestAnimationFrame(follow) : undefined;
  };
  trackDrag(press, {
    move(event) {
      pointer = event;
      if (frame === undefined) follow();
    },
    end(event) {
      cancelAnimationFrame(frame ?? 0);
      show(undefined);
      const drop = event && dropAt(event);
      if (!drop) return;
      const destination = { parent: drop.parent.handle, before: drop.before?.handle };
      const moved = editor.mirror.edit({ kind: 'move', nodes: nodes.map(({ handle }) => handle), ...destination });
      void moved.then((handles) => present(editor, handles));
    },
  });
}

function dropUnder({ format, rows, list }: Tree, { clientX, clientY }: PointerEvent): Drop | undefined {
  const { left, right, top } = list.getBoundingClientRect();
  if (clientX < left || clientX > right) return undefined;
  const depth = Math.max(0, clientY - top + list.scrollTop) / ROW_HEIGHT;
  const row = rowAt(rows, Math.floor(depth));
  if (!row) return { row: rowAt(rows, rows.length - 1)!, place: 'after', parent: format.root };

  const { node, isExpanded } = row;
  const [parent, canHold] = [format.parentOf(node), format.can(node, 'children')];
  const [within, edge] = [depth % 1, canHold ? 0.25 : 0.5];
  if (!parent || (within > edge && within < 1 - edge)) return { row, place: 'inside', parent: node };
  if (within <= edge) return { row, place: 'before', parent, before: node };
  // A drop just under an expanded node goes before its first child.
  const firstChild = isExpanded ? rowAt(rows, Math.floor(depth) + 1)! : undefined;
  if (firstChild) return { row: firstChild, place: 'before', parent: node, before: format.childrenOf(node)[0] };
  return { row, place: 'after', parent, before: format.childrenOf(parent)[row.place] };
}
