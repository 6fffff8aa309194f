// The three versions of a model, matched part by part, before anything is changed.
import { addTo, groupBy, unusedName } from '../../../core/collections';
import type { Draft } from '../../../core/document/draft';
import { asObject, asString, type Json, type JsonObject } from '../../../core/document/json';
import type { Handle } from '../../../core/document/record-tree';
import { Fingerprints, parseDigests, type Digests } from '../../../core/io/import/fingerprints';
import {
  entryFinder,
  partsOf,
  ROOT,
  snapshotOf,
  type ModelPart,
  type Snapshot,
} from '../../../core/io/import/import-record';
import { nodeFor, nodesUnder, type Node } from '../../../core/model/nodes/format';
import { instanceMarkOf, isPart } from '../../../core/model/nodes/instances';
import { IMPORT_RECORD } from '../../../core/model/scene-format/import-marks';
import type { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { isModel, isRobot, ownerOf, partIdOf } from '../imported-models';
import { EntryStore } from './entry-store';
import { Judge, type Versions } from './judge';
import { matchParts } from './match-parts';

/** A part of the file, and a node that stands for it. */
export interface Pair {
  part: ModelPart;
  /** A node that moves is a new record. */
  handle: Handle;
  versions: Versions<Digests>;
  isNew?: boolean;
}

function snapshotIn(record: JsonObject): Snapshot {
  const members = (key: string) => Object.entries(asObject(record[key]));
  const parsed = (key: string) => new Map(members(key).map(([id, text]) => [id, parseDigests(text)]));
  const clips = new Map(members('clips').map(([key, digest]) => [key, asString(digest)]));
  return { parts: parsed('parts'), entries: parsed('entries'), clips };
}

export class Merge {
  readonly judge: Judge;
  readonly store: EntryStore;
  readonly isRecorded: boolean;
  /** Without a record, the model as the scene has it. */
  readonly base: Snapshot;
  readonly mine: Fingerprints;
  readonly theirs: Fingerprints;
  /** The file's parts, parents first. One that the last import had keeps its id. */
  readonly parts: ModelPart[];
  readonly snapshot: Snapshot;
  /** By id: the node of each part that the scene has. */
  readonly handles = new Map<string, Handle>();
  /** By id: the user's duplicates of a part. */
  readonly copies = new Map<string, Handle[]>();
  private readonly digests = new Map<Handle, Digests>();

  /** @param untouched The uuids of the materials and textures that are known to be as an import made them. */
  constructor(
    readonly format: SceneFormat,
    readonly draft: Draft,
    readonly root: Node,
    content: JsonObject,
    readonly untouched: ReadonlySet<Json>,
    resets: boolean,
  ) {
    const record = root.value[IMPORT_RECORD];
    this.isRecorded = record !== undefined;
    this.judge = new Judge(resets ? 'reset' : this.isRecorded ? 'merge' : 'unrecorded');
    this.store = new EntryStore(format, draft, entryFinder(content));
    this.handles.set(ROOT, root.handle);
    this.base = this.isRecorded ? snapshotIn(asObject(record)) : this.fromScene();
    if (this.isRecorded) this.findParts();

    this.parts = partsOf(asObject(content.object));
    const oldIds = matchParts(this.base.parts, snapshotOf(this.parts, this.store.inFile).parts);
    const taken = new Set(this.base.parts.keys());
    for (const part of this.parts)
      taken.add((part.id = oldIds.get(part.id) ?? unusedName(part.id, (id) => taken.has(id))));
    this.snapshot = snapshotOf(this.parts, this.store.inFile);
    this.theirs = new Fingerprints(this.store.inFile, []);

    const ids = new Map([...this.handles].map(([id, handle]) => [handle, id]));
    const idsByUuid = [...ids].map(([handle, id]) => [format.idOf(nodeFor(format, handle)), id] as const);
    this.mine = new Fingerprints(this.store.inScene, idsByUuid);
    for (const handle of [...ids.keys(), ...[...this.copies.values()].flat()]) {
      const node = nodeFor(format, handle);
      const digests = this.mine.ofNode(node.value);
      this.digests.set(handle, node === root ? digests : digests.set('parent', ids.get(node.parent!.handle) ?? 'own'));
    }
  }

  nodeOf = ({ handle }: { handle: Handle }): Node => nodeFor(this.format, handle);

  /** The node of a part, if the scene has it. */
  find = (id: string): Node | undefined => this.format.tree.find(this.handles.get(id) ?? -1);

  /** The scene's digests are those from before the re-import. */
  versionsOf(id: string, handle: Handle): Versions<Digests> {
    const none: Digests = new Map();
    return [this.base.parts.get(id) ?? none, this.digests.get(handle) ?? none, this.snapshot.parts.get(id) ?? none];
  }

  /** Of the nodes that have one id, the likeliest is the part, and the others are duplicates. */
  private findParts(): void {
    const { format, root } = this;
    const own = nodesUnder(format, root).filter((node) => !isInPrefab(node) && ownerOf(format, node) === root);
    const [byId, prints] = [groupBy(own, partIdOf), new Fingerprints(this.store.inScene, [])];
    for (const [id, base] of this.base.parts) {
      const nodes = byId.get(id) ?? [];
      const likeness = (node: Node): number =>
        2 * Number(node.parent === this.find(base.get('parent') ?? '')) +
        Number(prints.ofNode(node.value).get('name') === base.get('name'));
      const [first, ...others] = nodes.sort((a, b) => likeness(b) - likeness(a));
      if (first) this.handles.set(id, first.handle);
      for (const { handle } of others) addTo(this.copies, id, handle);
    }
  }

  /** Takes every node for a part, apart from other models and what they hold. */
  private fromScene(): Snapshot {
    const { format, root } = this;
    const isOther = (node: Node): boolean =>
      isInPrefab(node) || isModel(format, node) || isRobot(format, node) || ownerOf(format, node) !== undefined;
    const parts: ModelPart[] = [];
    for (const part of partsOf(root.value)) {
      const node = format.tree.recordOf(part.node)!;
      if (part.parent && (!this.handles.has(part.parent.id) || isOther(node))) continue;
      parts.push(part);
      this.handles.set(part.id, node.handle);
    }
    return snapshotOf(parts, this.store.inScene);
  }
}

export const isInPrefab = ({ value }: Node): boolean => isPart(value) || instanceMarkOf(value) !== undefined;
