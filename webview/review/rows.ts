// A change or a conflict, as the list and the panes show it.
import { changedCells, isCellList } from '../../core/compare/describe/worlds';
import type { Comparison } from '../../core/compare/diff/diff';
import { foldedText } from '../../core/compare/diff/report';
import type { Conflict } from '../../core/compare/merge/explain';
import { lineOf, titleOf, type Change, type ChangeKind } from '../../core/compare/records/change';
import { nodesUnder, type Format, type Node } from '../../core/model/nodes/format';
import type { Tone } from './highlights';

export interface Row {
  /** Stays the same while the list changes round it. */
  key: string;
  subject: string;
  section?: string;
  text: string;
  /** The whole row as one sentence. */
  line: string;
  icon: string;
  tone: Tone;
  /** The affected nodes in each version. */
  nodes: Record<'left' | 'right', Node[]>;
  /** The vertices of a terrain, where it concerns only those. */
  cells?: number[];
  /** Whether to draw a trail from its first left node to its first right node. */
  hasMoved?: boolean;
  /** Whether to draw its old shape or pose as a ghost. */
  hasGhost?: boolean;
  change?: Change & { index: number };
  conflict?: Conflict;
}

const ICONS: Record<ChangeKind, string> = {
  added: 'diff-added',
  removed: 'diff-removed',
  renamed: 'edit',
  reparented: 'type-hierarchy-sub',
  reordered: 'arrow-swap',
  moved: 'move',
  rotated: 'rotate',
  scaled: 'scale',
  changed: 'diff-modified',
};

/** A change to the root is one to the scene's settings, and not to all that is in it. */
function withInsides(format: Format | undefined, nodes: readonly Node[], takesChildren: boolean): Node[] {
  if (!format) return [];
  const own = nodes.filter((node) => node !== format.root || format.typeOf(node).role !== 'root');
  // A group has no mesh, so its descendants are highlighted.
  return own.flatMap((node) =>
    takesChildren || format.typeOf(node).role === 'group' ? nodesUnder(format, node) : [node],
  );
}

const headingOf = ({ subject, section }: Change | Conflict) => ({
  subject,
  section: section === subject ? undefined : section,
});

export function changeRows({ changes, matching }: Comparison): Row[] {
  const { before, after, oldOf, newOf } = matching;
  const seen = new Map<string, number>();
  return changes.map((change, index) => {
    const { kind, section, fields } = change;
    const isPose = kind === 'moved' || kind === 'rotated' || kind === 'scaled';
    const comesOrGoes = (kind === 'added' || kind === 'removed') && change.nodes[0] === (change.after ?? change.before);
    const nodesIn = (format: Format, isThere: (one: Change) => boolean, partnerOf: typeof oldOf): Node[] => {
      const named = [change, ...change.folded].flatMap((one) =>
        isThere(one) ? one.nodes : one.nodes.flatMap((node) => partnerOf(node) ?? []),
      );
      return [...new Set(withInsides(format, named, isPose || comesOrGoes))];
    };
    const left = nodesIn(before, (one) => !one.after, oldOf).filter((node) => !comesOrGoes || !newOf(node));
    const right = nodesIn(after, (one) => Boolean(one.after), newOf).filter((node) => !comesOrGoes || !oldOf(node));
    const [field] = fields;
    const title = `${titleOf(change)} ${kind} ${field?.path.join()}`;
    seen.set(title, (seen.get(title) ?? 0) + 1);
    return {
      key: `${title} ${seen.get(title)}`,
      ...headingOf(change),
      text: [change.text, foldedText(change)].filter(Boolean).join(' · '),
      line: lineOf(change),
      icon: change.lines ? 'code' : ICONS[kind],
      tone: kind === 'added' || kind === 'removed' ? kind : 'changed',
      nodes: { left, right },
      cells: field && isCellList(change.after!, field.path) ? changedCells(field.before, field.after) : undefined,
      hasMoved: kind === 'moved',
      hasGhost: isPose || section === 'Geometry' || change.folded.length > 0,
      change: { ...change, index },
    };
  });
}

export function conflictRows(conflicts: readonly Conflict[], ours?: Format, theirs?: Format): Row[] {
  const nodesIn = (format: Format | undefined, handles: number[]): Node[] => {
    const named = handles.flatMap((handle) => format?.tree.find(handle) ?? []);
    return withInsides(format, named, true);
  };
  return conflicts.map((conflict) => {
    const { key, text, cells } = conflict;
    const nodes = { left: nodesIn(ours, conflict.ours.nodes), right: nodesIn(theirs, conflict.theirs.nodes) };
    const line = `${titleOf(conflict)}: ${text}`;
    return { key, ...headingOf(conflict), text, line, icon: 'warning', tone: 'changed', nodes, cells, conflict };
  });
}
