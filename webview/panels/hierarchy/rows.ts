import type { Handle } from '../../../core/document/record-tree';
import { labelOf, type Format, type Node } from '../../../core/formats/format';

export interface Row {
  node: Node;
  depth: number;
  /** Undefined for a leaf. */
  isExpanded: boolean | undefined;
  /** Among its siblings, from 1. */
  place: number;
  siblings: number;
}

export const searchable = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** The rows that can be scrolled to. A filter shows its matches, and the way down to each. */
export function rowsOf(format: Format, expanded: ReadonlySet<Handle>, filter: string): Row[] {
  const wanted = searchable(filter.trim());
  const rows: Row[] = [];
  const visit = (node: Node, depth: number, place: number, siblings: number): void => {
    const children = format.childrenOf(node);
    const isExpanded = children.length ? Boolean(wanted) || expanded.has(node.handle) : undefined;
    const count = rows.push({ node, depth, isExpanded, place, siblings });
    if (isExpanded) children.forEach((child, i) => visit(child, depth + 1, i + 1, children.length));
    if (!wanted || rows.length > count) return;
    if (matches(format, node, wanted)) rows[count - 1]!.isExpanded = undefined;
    else rows.pop();
  };
  visit(format.root, 0, 1, 1);
  return rows;
}

/** A term such as `tag:prop` matches by its value, and with its prefix only among its own sort. */
function matches(format: Format, node: Node, wanted: string): boolean {
  const [, sort = '', rest = wanted] = /^(tag:|kind:)\s*(.*)$/s.exec(wanted) ?? [];
  const terms = (format.termsOf?.(node) ?? []).filter((term) => term.startsWith(sort));
  return (
    searchable(labelOf(format, node)).includes(wanted) ||
    terms.some((term) => searchable(term.slice(term.indexOf(':') + 1)).includes(rest))
  );
}

export const ROW_HEIGHT = 22;
