// The expanded scene of an open document. It follows the stored one, and only expands again what an edit reaches.
import { getOrInsert } from '../collections';
import { ranksOf, unmoved } from '../compare/records/order';
import { joinBytes, toUtf8 } from '../document/bytes';
import { invertChange, patchOf, type Change, type Patch } from '../document/edit';
import { exactMember, stringifyExact, withExactNumbers } from '../document/exact-numbers';
import {
  asList,
  asObject,
  asString,
  isObject,
  objectsIn,
  sameJson,
  type JsonObject,
  type Path,
} from '../document/json';
import type { Handle, JsonRecord } from '../document/record-tree';
import { ValueDraft } from '../document/value-draft';
import { presentScene } from '../model/formats/present-scene';
import type { Node } from '../model/nodes/format';
import { isPart, NODE_MARKS, PART, prefabLinkOf } from '../model/nodes/instances';
import { ancestry, outermost } from '../model/nodes/placement';
import type { SceneFormat } from '../model/scene-format/scene-format';
import { TABLES } from '../model/scene-format/shared-tables';
import { copyOfValue } from './copy';
import { entriesIn, expandUnder, instanceId, resolveWithin, withEntries, type Resolved } from './expand';
import type { Entry } from './fields';
import { prefixOf } from './ids';
import { isUntouched } from './instantiate';
import { nodesOf, sceneIn, type Sources } from './sources';
import { Template } from './template';

interface Instance {
  id: string;
  resolved: Resolved;
  entries: readonly Entry[];
}

const PLAIN_KEYS = new Set([
  'uuid',
  'type',
  'name',
  'layers',
  'matrix',
  'up',
  'geometry',
  'material',
  'castShadow',
  'receiveShadow',
  PART,
]);

const sameResolved = (a: Resolved, b: Resolved): boolean =>
  a === b || (typeof a === 'object' && typeof b === 'object' && 'error' in a && 'error' in b && a.error === b.error);

/** A stored record has the same handle here. What instances bring has handles that the stored tree never gives out. */
export class LiveView {
  readonly format: SceneFormat;
  private readonly instances = new Map<Handle, Instance>();
  private readonly instanceIds = new Map<string, Handle>();
  /** By uuid, so that a part which comes back, as after an undo, has its old handle. */
  private readonly broughtHandles = new Map<string, Handle>();
  /** The parts of the first expansion, whose handles count up from `first`. To index them would slow the opening. */
  private unindexed = { parts: [] as JsonObject[], first: 0 };
  private readonly ownHandles = new WeakMap<JsonObject, Handle>();
  private entries = new Map<string, Entry>();
  private tooMany: string | undefined;

  /**
   * @param links The stored nodes that link to a scene. The caller keeps it up to date.
   * @param pending Changes that `stored` has had, which the view is to start without. There were no links before them.
   */
  constructor(
    private readonly stored: SceneFormat,
    private readonly links: ReadonlySet<Node>,
    public sources: Sources,
    pending?: readonly Change[],
  ) {
    const { tree } = stored;
    const file = copyOfValue(tree.root.value);
    if (pending) {
      this.format = presentScene(file, tree.handles());
      for (const change of pending.toReversed()) {
        const patch = patchOf(invertChange(change));
        if (patch) this.format.tree.apply(patch);
      }
    } else {
      const scene = sceneIn(file);
      this.tooMany = this.whyTooMany();
      this.expand(stored.root, asObject(scene.object));
      this.entries = this.broughtEntries();
      withEntries(scene, this.entries.values());
      this.format = presentScene(file, this.handlesOfFile(file));
    }
    for (const patch of tree.hintPatches()) this.format.tree.apply(patch);
  }

  /** What the instance's parts take their uuids from. */
  idOf(instance: Handle): string {
    return this.instances.get(instance)!.id;
  }

  /** The expanded scene as JSON. Most of it is copied from templates, which is several times faster than to write it. */
  utf8(): Uint8Array {
    const token = crypto.randomUUID();
    const copied = [...this.links].flatMap(({ handle, value: link }) => {
      const [instance, value] = [this.instances.get(handle), this.format.tree.find(handle)?.value];
      if (!(instance?.resolved instanceof Template) || !value?.children) return [];
      if (!isUntouched(link, asObject(link.threeppAsset))) return [];
      return { value, children: value.children, utf8: instance.resolved.utf8(prefixOf(instance.id)) };
    });
    try {
      copied.forEach(({ value }, i) => (value.children = `${token}${i}`));
      const pieces = stringifyExact(withExactNumbers(this.format.tree.root.value)).split(
        new RegExp(`"${token}(\\d+)"`),
      );
      return joinBytes(pieces.map((piece, i) => (i % 2 ? copied[Number(piece)]!.utf8 : toUtf8(piece))));
    } finally {
      for (const { value, children } of copied) value.children = children;
    }
  }

  /** Catches up with these changes to the stored scene, and with `sources`. */
  follow(changes: readonly Change[]): Patch[] {
    const { stored, format } = this;
    const draft = new ValueDraft(format.tree);
    const [fields, lists, whole] = [new Set<JsonRecord>(), new Set<Node>(), new Set<Node>()];
    let hasTables = false;
    for (const change of changes) {
      const record = stored.tree.find(change.target);
      if (!record || change.kind === 'hint') continue;
      const key = String(change.path[0] ?? (change.kind !== 'set' && change.key));
      const top = stored.isNode(record) ? this.outermostInstance(record) : undefined;
      if (top && (top !== record || ['threeppAsset', 'uuid', 'children'].includes(key))) whole.add(top);
      else if (!Object.hasOwn(stored.tree.holdersOf(record) ?? {}, key)) fields.add(record);
      else if (stored.isNode(record)) lists.add(record);
      else hasTables = true;
    }
    const hasNodes = whole.size > 0 || lists.size > 0 || !changes.length;
    if (hasNodes) for (const node of this.outdatedInstances()) whole.add(this.outermostInstance(node)!);

    // A node is reconciled after those above it, since it may have moved to another of them.
    const jobs = [...lists, ...outermost(stored, [...whole])].sort((a, b) => a.depth - b.depth);
    const wanted = new Map<Node, JsonObject>();
    const wantedOf = (node: Node) => getOrInsert(wanted, node, () => this.expand(node));
    for (const node of jobs) {
      const isNew = ({ handle }: Node): boolean => format.tree.find(handle)?.parent?.handle !== node.handle;
      (whole.has(node) ? [node] : stored.childrenOf(node).filter(isNew)).forEach(wantedOf);
    }

    // Entries come before the nodes that name them, and go after those.
    const [old, entries] = [this.entries, hasNodes ? this.broughtEntries() : this.entries];
    this.entries = entries;
    if (hasTables || hasNodes) this.addEntries(draft, old);
    for (const record of fields) this.setFields(draft, record.handle, record.value, this.instances.has(record.handle));
    for (const node of jobs) {
      if (whole.has(node)) this.setNode(draft, node.handle, wantedOf(node));
      else {
        const children = stored.childrenOf(node);
        this.setChildren(
          draft,
          node.handle,
          children.map(({ handle }) => handle),
          (i) => wantedOf(children[i]!),
        );
      }
    }
    if (hasTables || hasNodes) this.removeEntries(draft);
    for (const change of changes) {
      const record = format.tree.find(change.target);
      if (record && change.kind === 'hint') draft.setHint(record, change.path, change.after);
    }
    return draft.patches;
  }

  private outermostInstance(node: Node): Node | undefined {
    return ancestry(this.stored, node).findLast((each) => this.links.has(each) || this.instances.has(each.handle));
  }

  private whyTooMany(): string | undefined {
    return this.sources.whyTooMany([...this.links].map(({ value }) => prefabLinkOf(value)));
  }

  private outdatedInstances(): Node[] {
    this.tooMany = this.whyTooMany();
    return [...this.links].filter(({ handle, value, depth }) => {
      const known = this.instances.get(handle);
      return (
        known && !sameResolved(known.resolved, resolveWithin(this.sources, prefabLinkOf(value), depth, this.tooMany))
      );
    });
  }

  /** @param copy Of the node's value. It is changed and returned. */
  private expand(top: Node, copy = copyOfValue(top.value)): JsonObject {
    const records = this.stored.tree.subtree(top);
    nodesOf(copy).forEach((node, i) => this.ownHandles.set(node, records[i]!.handle));
    const instanceOf = (node: JsonObject): Instance => this.instances.get(this.ownHandles.get(node)!)!;
    const resolve = (node: JsonObject, depth: number): Resolved => {
      const [handle, resolved] = [
        this.ownHandles.get(node)!,
        resolveWithin(this.sources, prefabLinkOf(node), depth, this.tooMany),
      ];
      this.instances.set(handle, { id: this.claimId(asString(node.uuid), handle), resolved, entries: [] });
      return resolved;
    };
    const bring = (node: JsonObject, entries: readonly Entry[]) => (instanceOf(node).entries = entries);
    expandUnder(copy, { resolve, idOf: (node) => instanceOf(node).id, bring }, top.depth);
    return copy;
  }

  private claimId(uuid: string, handle: Handle): string {
    for (let count = 1; ; count++) {
      const id = instanceId(uuid, count);
      const owner = this.instanceIds.get(id) ?? handle;
      if (owner !== handle && this.stored.tree.find(owner) && this.instances.get(owner)?.id === id) continue;
      this.instanceIds.set(id, handle);
      return id;
    }
  }

  private broughtEntries(): Map<string, Entry> {
    for (const handle of this.instances.keys())
      if (!this.links.has(this.stored.tree.find(handle)!)) this.instances.delete(handle);
    return entriesIn([...this.instances.values()].map(({ entries }) => entries));
  }

  private handleOf(value: JsonObject): Handle {
    const { parts, first } = this.unindexed;
    if (parts.length && isPart(value))
      parts.splice(0).forEach(({ uuid }, i) => this.broughtHandles.set(asString(uuid), first + i));
    return (
      this.ownHandles.get(value) ??
      getOrInsert(this.broughtHandles, asString(value.uuid), () => {
        const handle = this.stored.tree.firstFreeHandle;
        this.stored.tree.reserveHandlesBelow(handle + 1);
        return handle;
      })
    );
  }

  /** In document order. */
  private handlesOfFile(file: JsonObject): Handle[] {
    const { tree, holder } = this.stored;
    const scene = sceneIn(file);
    const ofTables = TABLES.flatMap((table) => {
      const own = this.stored.entries(table);
      return objectsIn(asList(scene[table])).map((entry, i) => own[i]?.handle ?? this.handleOf(entry));
    });
    const tops = new Set([tree.root.handle, holder.handle]);
    const { parts, first } = (this.unindexed = { parts: [] as JsonObject[], first: tree.firstFreeHandle });
    const ofNodes = nodesOf(asObject(scene.object)).map((node) =>
      isPart(node) ? first + parts.push(node) - 1 : this.ownHandles.get(node)!,
    );
    tree.reserveHandlesBelow(first + parts.length);
    return [...tops].concat(ofNodes, ofTables);
  }

  private addEntries(draft: ValueDraft, old: ReadonlyMap<string, Entry>): void {
    const { tree, holder } = this.format;
    for (const table of TABLES)
      for (const { handle, value } of this.stored.entries(table))
        if (!tree.find(handle)) draft.restoreRecord(holder, table, undefined, value, [handle]);
    for (const [uuid, { table, value }] of this.entries) {
      const handle = this.handleOf(value);
      if (!tree.find(handle)) draft.restoreRecord(holder, table, undefined, value, [handle]);
      else if (old.get(uuid)?.value !== value) this.setFields(draft, handle, value);
    }
  }

  private removeEntries(draft: ValueDraft): void {
    const { holder } = this.format;
    for (const table of TABLES) {
      for (const record of this.format.entries(table).reverse()) {
        const uuid = asString(record.value.uuid);
        const isBrought = this.entries.has(uuid) && this.broughtHandles.get(uuid) === record.handle;
        if (!isBrought && !this.stored.tree.find(record.handle)) draft.removeRecord(record);
      }
      if (sameJson(holder.value[table], []) && !this.stored.holder.value[table]) draft.remove(holder, [table]);
    }
  }

  /** @param isInstance Its link has not changed, and is not a field here. */
  private setFields(draft: ValueDraft, handle: Handle, value: JsonObject, isInstance = false): void {
    const record = this.format.tree.find(handle);
    if (!record) return;
    const isLinked = isInstance && record.value.threeppAsset === undefined;
    const skipped = [
      ...Object.keys(this.format.tree.holdersOf(record) ?? {}),
      ...(isLinked ? ['threeppAsset', ...NODE_MARKS] : []),
    ];
    const set = (path: Path, old: JsonObject, wanted: JsonObject): void => {
      for (const key of Object.keys({ ...old, ...wanted })) {
        if (!path.length && skipped.includes(key)) continue;
        // Nearly all of an instance is unchanged. A number elsewhere may differ in digits that a double lacks.
        if (!path.length && PLAIN_KEYS.has(key) && sameJson(old[key], wanted[key])) continue;
        const [at, was, member] = [[...path, key], old[key], exactMember(wanted, key, path.includes('userData'))];
        if (member === undefined) draft.remove(record, at);
        else if (isObject(was) && isObject(member) && path.length < 1 && key !== 'data') set(at, was, member);
        else draft.set(record, at, withExactNumbers(member, at));
      }
    };
    set([], record.value, value);
  }

  private setNode(draft: ValueDraft, handle: Handle, value: JsonObject): void {
    this.setFields(draft, handle, value);
    const children = objectsIn(value.children);
    const handles = children.map((child) => this.handleOf(child));
    const kept = this.setChildren(draft, handle, handles, (i) => children[i]!);
    handles.forEach((child, i) => kept.has(child) && this.setNode(draft, child, children[i]!));
  }

  /** @returns The children that have stayed where they were. */
  private setChildren(draft: ValueDraft, handle: Handle, wanted: Handle[], valueOf: (index: number) => JsonObject) {
    const { format } = this;
    const parent = format.tree.find(handle);
    const present = parent ? format.childrenOf(parent) : [];
    const kept = unmoved(wanted, ranksOf(present.map((child) => child.handle)));
    if (!parent) return kept;
    for (const child of present.reverse()) if (!kept.has(child.handle)) draft.removeRecord(child);
    const stayers = wanted.filter((child) => kept.has(child));
    let passed = 0;
    wanted.forEach((child, i) => {
      if (kept.has(child)) return void passed++;
      const value = valueOf(i);
      const handles = nodesOf(value).map((node) => this.handleOf(node));
      // Some of it may come from a list that has not been reconciled yet.
      for (const moved of handles) if (format.tree.find(moved)) draft.removeRecord(format.tree.find(moved)!);
      draft.restoreRecord(parent, 'children', format.tree.find(stayers[passed] ?? -1), value, handles);
    });
    if (sameJson(parent.value.children, [])) draft.remove(parent, ['children']);
    return kept;
  }
}
