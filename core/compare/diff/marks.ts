// Which rows of the hierarchy differ from another version.
import type { Handle } from '../../document/record-tree';
import { nodesUnder, type Node } from '../../model/nodes/format';
import { ancestry } from '../../model/nodes/placement';
import type { Comparison } from './diff';

export interface Mark {
  /** `inside` is for a node that has only changes below it. */
  kind: 'added' | 'changed' | 'inside';
  text: string;
}

const MAX_LINES = 6;

export function marksOf({ changes, matching }: Comparison): Map<Handle, Mark> {
  const { after: format } = matching;
  const marks = new Map<Handle, Mark>();
  const mark = ({ handle }: Node, kind: Mark['kind'], line: string): void => {
    const old = marks.get(handle);
    if (!old || old.kind === 'inside') marks.set(handle, { kind, text: line });
    else if (old.kind === kind && old.text.split('\n').length < MAX_LINES) old.text += `\n${line}`;
  };
  const markAbove = (node: Node | undefined): void => {
    if (!node || marks.has(node.handle)) return;
    for (const { handle } of ancestry(format, node))
      if (!marks.has(handle)) marks.set(handle, { kind: 'inside', text: 'Has changes inside' });
  };
  for (const { kind, section, text, before, after, nodes } of changes) {
    if (!after) markAbove(before && format.isNode(before) ? matching.newOf(before.parent) : undefined);
    for (const node of after ? nodes : []) {
      if (kind !== 'added' || node !== after) mark(node, 'changed', section ? `${section}: ${text}` : text);
      else
        for (const inner of nodesUnder(format, node))
          if (!matching.oldOf(inner)) mark(inner, 'added', 'Added since the last commit');
      markAbove(format.parentOf(node));
    }
  }
  return marks;
}
