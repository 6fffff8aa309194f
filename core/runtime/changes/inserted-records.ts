import { sameJson } from '../../document/json';
import type { Handle, JsonRecord } from '../../document/record-tree';
import { ValueDraft } from '../../document/value-draft';
import type { Node } from '../../model/nodes/format';
import type { SceneGraph } from '../../scene/scene-graph';
import type { Operation } from './operations';

/** The nodes and entries that a run has added to a copy of the document, until they are removed. */
export class InsertedRecords {
  private readonly living = new Set<Handle>();
  /** The lists that the document did not have. */
  private readonly newLists: [JsonRecord, string][] = [];

  constructor(private readonly graph: SceneGraph) {}

  /** @returns The new nodes. */
  insert({ records }: Extract<Operation, { op: 'insert' }>): Node[] {
    const { format } = this.graph;
    return records.flatMap(({ key, value, handles }) => {
      const parent = key === 'children' ? format.root : format.root.parent!;
      if (parent.value[key] === undefined) this.newLists.push([parent, key]);
      const record = this.draft().restoreRecord(parent, key, undefined, value, handles);
      this.living.add(record.handle);
      return format.tree.subtree(record).filter((each) => format.isNode(each));
    });
  }

  remove(handles: Iterable<Handle>): void {
    for (const handle of handles)
      if (this.living.delete(handle)) this.draft().removeRecord(this.graph.format.tree.find(handle)!);
  }

  removeAll(): void {
    this.remove([...this.living].reverse());
    for (const [record, key] of this.newLists.splice(0))
      if (sameJson(record.value[key], [])) this.draft().remove(record, [key]);
  }

  private draft(): ValueDraft {
    return new ValueDraft(this.graph.format.tree, undefined, (effect) => this.graph.apply(effect));
  }
}
