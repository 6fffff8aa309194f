import { labelOf, type Format, type Node } from '../../../core/model/nodes/format';

export interface Row {
  node: Node;
  depth: number;
  /** Undefined for a leaf. */
  isExpanded: boolean | undefined;
  /** Its position among its siblings, from 1. */
  place: number;
  siblings: number;
}

/** The hierarchy's rows, as a virtual list reads them. */
export interface Rows {
  readonly length: number;
  slice(start: number, end: number): Row[];
  /** -1 for a node that has no row. */
  indexOf(node: Node | undefined): number;
}

export const rowAt = (rows: Rows, index: number): Row | undefined =>
  index < 0 ? undefined : rows.slice(index, index + 1)[0];

export const searchable = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** The nodes that match a filter, with their ancestors. */
export function matchingRows(format: Format, filter: string): Rows {
  const matches = matcherFor(format, searchable(filter.trim()));
  const rows: Row[] = [];
  const visit = (node: Node, depth: number, place: number, siblings: number): void => {
    const children = format.childrenOf(node);
    const count = rows.push({ node, depth, isExpanded: true, place, siblings });
    children.forEach((child, i) => visit(child, depth + 1, i + 1, children.length));
    if (rows.length > count) return;
    if (matches(node)) rows[count - 1]!.isExpanded = undefined;
    else rows.pop();
  };
  visit(format.root, 0, 1, 1);
  const indices = new Map<Node | undefined, number>(rows.map(({ node }, i) => [node, i]));
  return {
    length: rows.length,
    slice: (start, end) => rows.slice(start, end),
    indexOf: (node) => indices.get(node) ?? -1,
  };
}

/** A node matches by its label or by a term such as `tag:prop`. A filter with a prefix matches only such terms. */
function matcherFor(format: Format, wanted: string): (node: Node) => boolean {
  const [, sort = '', rest = wanted] = /^(tag:|kind:)\s*(.*)$/s.exec(wanted) ?? [];
  const fits = (term: string): boolean =>
    term.startsWith(sort) && searchable(term.slice(term.indexOf(':') + 1)).includes(rest);
  return (node) => searchable(labelOf(format, node)).includes(wanted) || Boolean(format.termsOf?.(node).some(fits));
}

export const ROW_HEIGHT = 22;
