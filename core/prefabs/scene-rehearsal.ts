import { asString, putMember, type Json, type JsonObject, type Path } from '../document/json';
import type { Handle, JsonRecord } from '../document/record-tree';
import { UserError } from '../errors';
import { labelOf } from '../model/nodes/format';
import { INSTANCE, instanceMarkOf, isPart, PLACE, sourceIdsOf, storedNodeOf } from '../model/nodes/instances';
import type { SceneFormat } from '../model/scene-format/scene-format';
import { release } from './collapse';
import { copyOfValue } from './copy';
import { nodesOf } from './sources';
import { partUuid } from './ids';
import { Rehearsal, type Replay } from './rehearsal';

export class SceneRehearsal extends Rehearsal {
  /** The changes to records' own values, in order. */
  readonly replays: { target: Handle; path: Path; replay: Replay }[] = [];
  /** The stored nodes whose children, or whose parts, have changed. */
  readonly restructured = new Set<Handle>();
  /** The handles of all that has been taken out, if only to be put back. */
  readonly removed = new Set<Handle>();

  constructor(
    private readonly view: SceneFormat,
    willChange?: (record: JsonRecord) => void,
  ) {
    super(view.tree, willChange);
  }

  override remove(record: JsonRecord, path: Path): void {
    for (const { handle } of this.tree.recordsWithin(record, path)) this.removed.add(handle);
    super.remove(record, path);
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

  protected note(record: JsonRecord, path: Path, replay?: Replay): void {
    const isHolder = Object.hasOwn(this.tree.holdersOf(record) ?? {}, path[0]!);
    if (this.view.isNode(record) && (isHolder || isPart(record.value) || path[0] === INSTANCE))
      this.restructured.add(storedNodeOf(record).handle);
    else if (!isHolder && replay) this.replays.push({ target: record.handle, path, replay });
  }
}

export function writeKey(node: JsonObject, key: string, value: Json | undefined): void {
  if (value === undefined) Reflect.deleteProperty(node, key);
  else putMember(node, key, value);
}
