// Makes in the stored scene the edit that a rehearsal has made in the expanded one.
import { ranksOf, unmoved } from '../compare/records/order';
import type { Draft } from '../document/draft';
import { asObject, asString, isObject, type Json, type JsonObject, type Path } from '../document/json';
import type { Handle, JsonRecord } from '../document/record-tree';
import type { Node } from '../model/nodes/format';
import { instanceMarkOf, NODE_MARKS, PLACE, prefabLinkOf, storedNodeOf } from '../model/nodes/instances';
import { outermost } from '../model/nodes/placement';
import { entryFor } from '../model/properties/entries';
import { FILE_KEYS, OBJECT_KEYS } from '../model/scene-format/key-order';
import type { SceneFormat } from '../model/scene-format/scene-format';
import { releaseEntries } from '../model/scene-format/shared-tables';
import { Collapser, type Child } from './collapse';
import type { LiveView } from './live-view';
import type { SceneRehearsal } from './scene-rehearsal';

export const LINK_KEYS = [...OBJECT_KEYS.slice(0, -1), PLACE, 'threeppAsset', 'children'];

/** Writes only the members of an object that differ, at any depth. */
export function writeMembers(
  draft: Draft,
  record: JsonRecord,
  path: Path,
  old: Json | undefined,
  value: Json | undefined,
): void {
  if (value === undefined) draft.remove(record, path);
  else if (!isObject(old) || !isObject(value)) draft.set(record, path, value, [LINK_KEYS]);
  else
    for (const key of Object.keys({ ...old, ...value }))
      writeMembers(draft, record, [...path, key], old[key], value[key]);
}

/**
 * @param subjects The nodes that the edit is about. A change to a source's material is an override in their instances alone.
 * @returns The stored handle of each node that is new in the rehearsal.
 */
export function store(
  live: LiveView,
  rehearsal: SceneRehearsal,
  subjects: readonly Handle[],
  stored: SceneFormat,
  draft: Draft,
) {
  const view = live.format;
  const made = new Map<Handle, Handle>();
  const own = ({ handle }: JsonRecord) => stored.tree.find(made.get(handle) ?? handle);
  const fresh = new Set(rehearsal.patches.flatMap(({ slot }) => slot?.handles ?? []));
  const collapser = new Collapser(view, live.sources, {
    has: ({ handle }) => stored.tree.find(handle) !== undefined,
    find: (table, uuid) => entryFor(stored, table, uuid)?.value,
    add: (table, entry) => draft.append(stored.holder, [table], entry, [FILE_KEYS]),
    isNew: ({ handle }) => fresh.has(handle),
  });
  /** What may have been the last to name an entry. */
  const dropped: Json[] = [];
  const replays = rehearsal.replays.filter(({ target }) => view.tree.find(target));
  const existed = new Set(replays.map(({ target }) => target).filter((handle) => stored.tree.find(handle)));

  function writeNode(node: Node): void {
    const record = own(node)!;
    const { threeppAsset } = record.value;
    const isLinked = prefabLinkOf(record.value) !== '' && !made.has(node.handle);
    const { link, children } = collapser.contentOf(
      node,
      isLinked ? { link: asObject(threeppAsset), id: live.idOf(node.handle) } : undefined,
    );
    if (link || (isLinked && node.value.threeppAsset === undefined)) {
      dropped.push(structuredClone(asObject(threeppAsset).overrides) ?? null);
      writeMembers(draft, record, ['threeppAsset'], threeppAsset, link);
    }
    writeChildren(node, children);
  }

  function writeChildren(parent: Node, children: readonly Child[]): void {
    const rankOf = ranksOf(stored.childrenOf(own(parent)!).map(({ handle }) => handle));
    const kept = unmoved(children, ({ node }) => rankOf(own(node)?.handle ?? -1));
    const stayers = children.filter((child) => kept.has(child));
    let passed = 0;
    for (const child of children) {
      const { node, place } = child;
      if (kept.has(child)) passed++;
      else {
        const destination = { parent: own(parent)!, before: stayers[passed] && own(stayers[passed]!.node) };
        if (own(node)) stored.move(draft, own(node)!, destination);
        else insert(child, destination.parent, destination.before);
      }
      if (place !== undefined || own(node)!.value[PLACE] !== undefined)
        writeMembers(draft, own(node)!, [PLACE], own(node)!.value[PLACE], place);
    }
  }

  function insert(child: Child, parent: Node, before: Node | undefined): void {
    const { node, place } = child;
    const nodes: Node[] = [];
    const hasOld = view.tree.subtree(node).some(own);
    const value: JsonObject = hasOld
      ? collapser.fieldsOf(node, collapser.contentOf(node).link, place)
      : collapser.node(child, (each) => nodes.push(each));
    const records = stored.tree.subtree(draft.insertRecord(parent, 'children', before, value, [LINK_KEYS]));
    (hasOld ? [node] : nodes).forEach(({ handle }, i) => made.set(handle, records[i]!.handle));
    if (hasOld) writeChildren(node, collapser.contentOf(node).children);
  }

  const changesBrought = replays.some(({ target }) => view.tree.find(target)!.kind === 'entry' && !existed.has(target));
  const around = changesBrought ? subjects.flatMap((handle) => view.tree.find(handle) ?? []).filter(view.isNode) : [];
  const owners = [...rehearsal.restructured].flatMap(
    (handle) => (stored.tree.find(handle) && view.tree.find(handle)) ?? [],
  );
  const instances = around.map((node) => storedNodeOf(node)).filter((node) => instanceMarkOf(node.value) && own(node));
  // A node is written after those above it, since it may have moved to another of them.
  for (const node of [...new Set([...owners, ...instances])].sort((a, b) => a.depth - b.depth)) writeNode(node);

  for (const { target, path, replay } of replays) {
    const key = String(path.findLast((step) => typeof step === 'string'));
    if (existed.has(target) && !NODE_MARKS.includes(String(path[0])) && path[0] !== PLACE)
      replay(draft, stored.tree.find(target)!, (value) =>
        path.includes('userData') || path[0] === 'name' ? value : collapser.value(value, key),
      );
  }
  const gone = [...rehearsal.removed].flatMap((handle) =>
    view.tree.find(handle) ? [] : (stored.tree.find(handle) ?? []),
  );
  const nodes = outermost(stored, gone.filter(stored.isNode));
  dropped.push(...gone.filter(({ kind }) => kind === 'entry').map(({ value }) => asString(value.uuid)));
  if (nodes.length) stored.delete(draft, nodes);
  releaseEntries(draft, stored.holder, dropped);
  return made;
}
