// An edit is first made in the expanded scene, where every node is an ordinary one, and then taken back.
import type { Draft, KeyOrder } from '../document/draft';
import { asString, putMember, type Json, type JsonObject, type Path } from '../document/json';
import type { Handle, JsonRecord } from '../document/record-tree';
import { ValueDraft } from '../document/value-draft';
import { UserError } from '../errors';
import { labelOf } from '../model/nodes/format';
import { INSTANCE, instanceMarkOf, isPart, PLACE, sourceIdsOf, storedNodeOf } from '../model/nodes/instances';
import type { SceneFormat } from '../model/scene-format/scene-format';
import { release } from './collapse';
import { copyOfValue } from './expand';
import { nodesOf } from './sources';
import { partUuid } from './ids';

/** Makes the same change in the stored scene. `stored` gives a value the form that it has there. */
export type Replay = (draft: Draft, record: JsonRecord, stored: (value: Json) => Json) => void;

export class Rehearsal extends ValueDraft {
  /** The changes to records' own values, in order. */
  readonly replays: { target: Handle; path: Path; replay: Replay }[] = [];
  /** The stored nodes whose children, or whose parts, have changed. */
  readonly restructured = new Set<Handle>();
  /** The handles of all that has been taken out, if only to be put back. */
  readonly removed = new Set<Handle>();
  private depth = 0;

  constructor(
    private readonly view: SceneFormat,
    willChange?: (record: JsonRecord) => void,
  ) {
    super(view.tree, willChange);
  }

  override set(record: JsonRecord, path: Path, value: Json, orders?: readonly KeyOrder[]): void {
    this.noting(
      record,
      path,
      () => super.set(record, path, value),
      (draft, own, stored) => draft.set(own, path, stored(value), orders),
    );
  }

  override append(record: JsonRecord, path: Path, value: Json, orders?: readonly KeyOrder[]): void {
    this.noting(
      record,
      path,
      () => super.append(record, path, value),
      (draft, own, stored) => draft.append(own, path, stored(value), orders),
    );
  }

  override insertItem(record: JsonRecord, path: Path, index: number, value: Json): void {
    this.noting(
      record,
      path,
      () => super.insertItem(record, path, index, value),
      (draft, own, stored) => draft.insertItem(own, path, index, stored(value)),
    );
  }

  override setItems(record: JsonRecord, path: Path, items: readonly number[], values: readonly number[]): void {
    this.noting(
      record,
      path,
      () => super.setItems(record, path, items, values),
      (draft, own) => draft.setItems(own, path, items, values),
    );
  }

  override remove(record: JsonRecord, path: Path): void {
    for (const { handle } of this.tree.recordsWithin(record, path)) this.removed.add(handle);
    this.noting(
      record,
      path,
      () => super.remove(record, path),
      (draft, own) => draft.remove(own, path),
    );
  }

  /** A copy of a part is the document's own node. */
  override insertRecord(parent: JsonRecord, key: string, before: JsonRecord | undefined, given: JsonObject) {
    const value = nodesOf(given).some(isPart) && !this.isRestored(parent, given) ? copyOfValue(given) : given;
    if (value !== given) release(value, writeKey);
    return this.noting(parent, [key], () => super.insertRecord(parent, key, before, value));
  }

  override moveRecord(record: JsonRecord, parent: JsonRecord, key: string, before: JsonRecord | undefined) {
    if (isPart(record.value)) {
      const source = instanceMarkOf(storedNodeOf(record).value)!.path;
      throw new UserError(
        `"${labelOf(this.view, record)}" has its place in the hierarchy from ${source}. Rearrange it there, or unpack the prefab.`,
      );
    }
    this.remove(record, [PLACE]);
    this.restructured.add(storedNodeOf(record.parent!).handle);
    return this.noting(parent, [key], () => super.moveRecord(record, parent, key, before));
  }

  /** Whether a part that an override has removed is being put back, as a review does. A copy has another uuid. */
  private isRestored(parent: JsonRecord, value: JsonObject): boolean {
    const [[id = ''], uuid] = [sourceIdsOf(value), asString(value.uuid)];
    const removed = this.view.isNode(parent) && instanceMarkOf(storedNodeOf(parent).value)?.removed;
    return Boolean(removed && removed.some((each) => each.id === id)) && uuid.endsWith(partUuid('', id));
  }

  /** Only the outermost call counts, since one may make others. */
  private noting<T>(record: JsonRecord, path: Path, change: () => T, replay?: Replay): T {
    const [count, isHolder] = [this.patches.length, Object.hasOwn(this.tree.holdersOf(record) ?? {}, path[0]!)];
    this.depth++;
    const result = change();
    if (--this.depth || this.patches.length === count) return result;
    if (this.view.isNode(record) && (isHolder || isPart(record.value) || path[0] === INSTANCE))
      this.restructured.add(storedNodeOf(record).handle);
    else if (!isHolder && replay) this.replays.push({ target: record.handle, path, replay });
    return result;
  }
}

export function writeKey(node: JsonObject, key: string, value: Json | undefined): void {
  if (value === undefined) Reflect.deleteProperty(node, key);
  else putMember(node, key, value);
}
