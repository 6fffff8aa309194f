// Keeps node fields pointing at the same nodes, while an edit renames, reorders or copies them.
import { getOrInsert } from '../collections';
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
export interface NodeRef {
  node: Handle;
  field: NodeField;
  target: Handle;
}

/** Every node field that resolves. */
export function nodeRefsIn(format: Format): NodeRef[] {
  const names = new NodeNames(format);
  const declared = COMPONENTS.all.flatMap((component) =>
    nodeFieldsOf(component).map((field) => ({ component, field })),
  );
  const refs: NodeRef[] = [];
  for (const node of getOrInsert(knownReferrers, format, () => trackReferrers(format))) {
    for (const { component, field } of declared) {
      const target = names.picked(node, field);
      if (target && component.isOn(entriesOf(format, node)))
        refs.push({ node: node.handle, field, target: target.handle });
    }
  }
  return refs;
}

const knownReferrers = new WeakMap<Format, Set<Node>>();

const nodeFieldEntries = (): string[] => COMPONENTS.all.flatMap(nodeFieldsOf).map(({ pick }) => pick.entry);

/** The nodes that have a node field's entry. The set follows edits, so that no edit has to look at every node. */
function trackReferrers(format: Format): Set<Node> {
  const entries = nodeFieldEntries();
  const referrers = new Set<Node>();
  const review = (node: Node): void => {
    const isReferrer = format.isNode(node) && entries.some((entry) => format.entryOf(node, entry) !== undefined);
    referrers[isReferrer ? 'add' : 'delete'](node);
  };
  nodesUnder(format).forEach(review);
  format.tree.observe(({ target, added, removed }) => {
    for (const node of removed) referrers.delete(node);
    for (const node of [target, ...added]) review(node);
  });
  return referrers;
}

/** The references that copies should have: a copy names the copy of its target, if that was copied with it. */
export function nodeRefsOfCopies(refs: NodeRef[], originals: Node[], copies: Node[]): NodeRef[] {
  const copyOf = new Map(originals.map(({ handle }, i) => [handle, copies[i]!.handle]));
  return refs
    .filter(({ node }) => copyOf.has(node))
    .map(({ node, field, target }) => ({ node: copyOf.get(node)!, field, target: copyOf.get(target) ?? target }));
}

/** The references among pasted nodes, which may have been given other names. */
export function nodeRefsOfPasted(format: Format, content: JsonObject, pasted: Node[]): NodeRef[] {
  const nodes = pasted.flatMap((top) => nodesUnder(format, top));
  if (!nodeFieldEntries().some((entry) => nodes.some((node) => format.entryOf(node, entry)))) return [];
  const source = presentFile(cloneSharingVertices(content));
  const originals = nodesUnder(source).slice(source.typeOf(source.root).role === 'root' ? 1 : 0);
  return originals.length === nodes.length ? nodeRefsOfCopies(nodeRefsIn(source), originals, nodes) : [];
}

/** Rewrites each field that no longer names what it did. */
export function restoreNodeRefs({ format, draft, note }: Work, refs: readonly NodeRef[]): void {
  const names = new NodeNames(format);
  for (const ref of refs) {
    const [node, target, { field }] = [format.tree.find(ref.node), format.tree.find(ref.target), ref];
    if (!node || !target || names.picked(node, field) === target) continue;
    const reference = names.referenceTo(node, field, target);
    if (reference) format.setEntry(draft, node, field.pick.entry, reference);
    else note(`"${labelOf(format, node)}" has lost its ${field.label}. Undo, or pick one again.`);
  }
}

/**
 * For a change that adds, removes or renames nodes: each node field names the same node afterward.
 * @param change May add the references of the nodes that it makes to the list.
 */
export function keepingNodeRefs<T>(work: Work, change: (refs: NodeRef[]) => T): T {
  const refs = nodeRefsIn(work.format);
  const result = change(refs);
  restoreNodeRefs(work, refs);
  return result;
}
