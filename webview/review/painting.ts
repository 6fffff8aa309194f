// What each pane highlights, and what the camera frames.
import { Box3 } from 'three';
import type { Node } from '../../core/model/nodes/format';
import type { Finish, Highlight, Style } from './highlights';
import type { Pane } from './pane';
import type { Row } from './rows';

const MIN_TRAIL_LENGTH = 1e-3;

/** Highlights each node once, in the style of the first row that names it. The chosen row goes first. */
function eachRow(rows: readonly Row[], chosen: Row | undefined, paint: Paint): Highlight[] {
  const painted = new Set<Node>();
  const shells: Shells = (pane, nodes, style, finish) =>
    nodes.flatMap((node, i) => {
      const parts = painted.has(node) ? [] : pane.partsOf(node);
      painted.add(node);
      // An empty node inside a group needs no ring of its own.
      const isPlain =
        !parts.some((part) => 'isMesh' in part) &&
        (pane.format!.childrenOf(node).length > 0 || (i > 0 && nodes.includes(node.parent!)));
      return parts.length && !isPlain ? [{ ...style, parts, finish }] : [];
    });
  // Added and removed nodes take priority over changed ones.
  const rankOf = (row: Row): number => (row === chosen ? 0 : row.tone === 'changed' ? 2 : 1);
  const ranked = rows.toSorted((a, b) => rankOf(a) - rankOf(b));
  return ranked.flatMap((row) =>
    paint(row, { tone: row.tone, isFaint: chosen !== undefined && row !== chosen }, shells),
  );
}

type Paint = (row: Row, style: Style, shells: Shells) => Highlight[];
type Shells = (pane: Pane, nodes: readonly Node[], style: Style, finish: Finish) => Highlight[];

const pointsIn = (pane: Pane, [terrain]: readonly Node[], cells: number[], style: Style): Highlight[] =>
  terrain ? [{ ...style, points: pane.pointsOf(terrain, cells) }] : [];

/** The new version in its colors, with ghosts of the old one and a trail from each old place. */
export function overlay(left: Pane, right: Pane, rows: readonly Row[], chosen: Row | undefined): Highlight[] {
  return eachRow(rows, chosen, ({ nodes, cells, tone, hasGhost, hasMoved }, style, shells) => {
    if (cells) return pointsIn(right, nodes.right, cells, style);
    const ghosts = tone === 'removed' || hasGhost ? shells(left, nodes.left, style, 'ghost') : [];
    const [old, node] = [nodes.left[0], nodes.right[0]];
    const [from, to] = hasMoved && old && node ? [left.placeOf(old), right.placeOf(node)] : [];
    const trails: Highlight[] =
      from && to && from.distanceTo(to) > MIN_TRAIL_LENGTH ? [{ ...style, trail: [from, to] }] : [];
    return [...shells(right, nodes.right, style, 'solid'), ...ghosts, ...trails];
  });
}

/** One version as it looks, with only the edges of what has changed. */
export function alone(pane: Pane, rows: readonly Row[], chosen: Row | undefined, nodesOf: (row: Row) => Node[]) {
  return eachRow(rows, chosen, (row, style, shells) =>
    row.cells
      ? pointsIn(pane, nodesOf(row), row.cells, style)
      : shells(pane, nodesOf(row), style, row.tone === 'changed' ? 'edge' : 'ghost'),
  );
}

/** The bounds of the rows' nodes in both versions, or of the whole scene if those are empty. */
export function boundsOf(panes: Record<'left' | 'right', Pane>, rows: readonly Row[]): Box3 {
  const bounds = new Box3();
  for (const side of ['left', 'right'] as const) {
    const pane = panes[side];
    for (const { nodes, cells } of rows) {
      const [first] = nodes[side];
      if (cells && first) bounds.union(new Box3().setFromPoints(pane.pointsOf(first, cells)));
      else bounds.union(pane.viewport.view.boundsOf(nodes[side]));
    }
  }
  if (!bounds.isEmpty()) return bounds;
  for (const { format, viewport } of [panes.left, panes.right])
    if (format) bounds.union(viewport.view.boundsOf([format.root]));
  return bounds;
}
