// Keeps node fields pointing at the same nodes, while an edit renames, reorders or copies them.
import type { JsonObject } from '../document/json';
import type { Handle } from '../document/record-tree';
import { entriesOf } from './components/component';
import { nodeFieldsOf } from './components/context';
import type { NodeField } from './components/fields';
import { NodeNames } from './components/node-names';
import { COMPONENTS } from './components/registry';
import { presentFile } from './formats/open';
import { labelOf, nodesUnder, type Format, type Node } from './nodes/format';
import type { Work } from './nodes/work';
import { cloneSharingVertices } from './scene-format/shared-tables';

/** By handle, because a node that moves becomes a new record. */
export interface Pick {
  node: Handle;
  field: NodeField;
  target: Handle;
}

/** Every node field that resolves. */
export function nodeRefsIn(format: Format): Pick[] {
  const names = new NodeNames(format);
  const declared = COMPONENTS.all.flatMap((component) =>
    nodeFieldsOf(component).map((field) => ({ component, field })),
  );
  const picks: Pick[] = [];
  for (const node of pickersIn(
    format,
    declared.map(({ field }) => field.pick.entry),
  )) {
    for (const { component, field } of declared) {
      const target = names.picked(node, field);
      if (target && component.isOn(entriesOf(format, node)))
        picks.push({ node: node.handle, field, target: target.handle });
    }
  }
  return picks;
}

const knownPickers = new WeakMap<Format, Set<Node>>();

/** The nodes that have one of these entries. They are followed, so that no edit has to look at every node. */
function pickersIn(format: Format, entries: readonly string[]): Set<Node> {
  const known = knownPickers.get(format);
  if (known) return known;
  const pickers = new Set<Node>();
  const review = (node: Node): void => {
    const picks = format.isNode(node) && entries.some((entry) => format.entryOf(node, entry) !== undefined);
    pickers[picks ? 'add' : 'delete'](node);
  };
  nodesUnder(format).forEach(review);
  format.tree.observe(({ target, added, removed }) => {
    for (const node of removed) pickers.delete(node);
    for (const node of [target, ...added]) review(node);
  });
  knownPickers.set(format, pickers);
  return pickers;
}

/** The picks that copies should have: a copy names the copy of its target, if that was copied with it. */
export function nodeRefsOfCopies(format: Format, picks: Pick[], originals: Node[], copies: Node[]): Pick[] {
  const handlesUnder = (tops: Node[]) => tops.flatMap((top) => nodesUnder(format, top)).map(({ handle }) => handle);
  const made = handlesUnder(copies);
  const copyOf = new Map(handlesUnder(originals).map((handle, i) => [handle, made[i]!]));
  return picks
    .filter(({ node }) => copyOf.has(node))
    .map(({ node, field, target }) => ({ node: copyOf.get(node)!, field, target: copyOf.get(target) ?? target }));
}

/** The picks among pasted nodes, which may have been given other names. */
export function nodeRefsOfPasted(format: Format, content: JsonObject, pasted: Node[]): Pick[] {
  const nodes = pasted.flatMap((top) => nodesUnder(format, top));
  const entries = COMPONENTS.all.flatMap(nodeFieldsOf).map(({ pick }) => pick.entry);
  if (!nodes.some((node) => entries.some((entry) => format.entryOf(node, entry)))) return [];
  const source = presentFile(cloneSharingVertices(content));
  const originals = nodesUnder(source).slice(source.typeOf(source.root).role === 'root' ? 1 : 0);
  if (originals.length !== nodes.length) return [];
  const copyOf = new Map(originals.map(({ handle }, i) => [handle, nodes[i]!.handle]));
  return nodeRefsIn(source)
    .filter(({ node }) => copyOf.has(node))
    .map(({ node, field, target }) => ({ node: copyOf.get(node)!, field, target: copyOf.get(target)! }));
}

/** Rewrites each field that no longer names what it did. */
export function restoreNodeRefs({ format, draft, note }: Work, picks: readonly Pick[]): void {
  const names = new NodeNames(format);
  for (const pick of picks) {
    const [node, target, { field }] = [format.tree.find(pick.node), format.tree.find(pick.target), pick];
    if (!node || !target || names.picked(node, field) === target) continue;
    const reference = names.referenceTo(node, field, target);
    if (reference) format.setEntry(draft, node, field.pick.entry, reference);
    else note(`"${labelOf(format, node)}" has lost its ${field.label}. Undo, or pick one again.`);
  }
}

/** For a change that adds, removes or renames nodes: each node field names the same node afterward. */
export function keepingNodeRefs<T>(work: Work, change: () => T): T {
  const picks = nodeRefsIn(work.format);
  const result = change();
  restoreNodeRefs(work, picks);
  return result;
}
