import type { Draft, KeyOrder } from '../document/draft';
import { asObject, type Json, type JsonObject, type Path } from '../document/json';
import type { Handle, JsonRecord } from '../document/record-tree';
import { UserError } from '../errors';
import { labelOf, PARTS_ARE_FIXED, type Format } from '../model/nodes/format';
import { isPart, storedNodeOf } from '../model/nodes/instances';
import { isOverrideKey, overrideEntries } from '../model/world-format/overrides';
import { Rehearsal, type Replay } from './rehearsal';
import { OVERRIDABLE, overridesNow, storedEntity } from './world-instances';
import type { WorldView } from './world-view';

/** A world's lists are the same in its stored form, so each change is replayed as it was made. */
export class WorldRehearsal extends Rehearsal {
  private readonly replays: { target: Handle; replay: Replay }[] = [];
  /** The instances whose parts have changed. */
  private readonly overridden = new Set<Handle>();
  /** The stored handle of each record that is new in the rehearsal. */
  private readonly made = new Map<Handle, Handle>();

  constructor(
    private readonly view: WorldView,
    private readonly stored: Format,
    willChange?: (record: JsonRecord) => void,
  ) {
    super(view.format.tree, willChange);
  }

  override insertRecord(
    parent: JsonRecord,
    key: string,
    before: JsonRecord | undefined,
    given: JsonObject,
    orders?: readonly KeyOrder[],
  ) {
    const value = storedEntity(given, this.view.sources);
    const record: JsonRecord = this.noting(
      parent,
      [key],
      () => super.insertRecord(parent, key, before, given),
      (draft, own) =>
        this.made.set(record.handle, draft.insertRecord(own, key, this.find(before), value, orders).handle),
    );
    return record;
  }

  override moveRecord(record: JsonRecord, parent: JsonRecord, key: string, before: JsonRecord | undefined) {
    return this.noting(
      parent,
      [key],
      () => super.moveRecord(record, parent, key, before),
      (draft, own) => draft.moveRecord(this.find(record)!, own, key, this.find(before)),
    );
  }

  /** Makes the rehearsed changes in the stored file. */
  store(draft: Draft): Map<Handle, Handle> {
    for (const { target, replay } of this.replays) replay(draft, this.find({ handle: target })!, (value) => value);
    for (const instance of [...this.overridden].flatMap((handle) => this.tree.find(handle) ?? []))
      writeOverrides(this.stored, draft, this.find(instance)!, overridesNow(instance.value, this.view.sources));
    return this.made;
  }

  protected note(record: JsonRecord, path: Path, replay?: Replay): void {
    if (!isPart(record.value)) this.replays.push({ target: record.handle, replay: replay! });
    else if (OVERRIDABLE.includes(path[0])) this.overridden.add(storedNodeOf(record).handle);
    else throw new UserError(`"${labelOf(this.view.format, record)}" was not changed. ${PARTS_ARE_FIXED}`);
  }

  private find(record: { handle: Handle } | undefined): JsonRecord | undefined {
    return record && this.stored.tree.find(this.made.get(record.handle) ?? record.handle);
  }
}

export function writeOverrides(format: Format, draft: Draft, instance: JsonRecord, overrides: Json | undefined): void {
  const entries = overrideEntries(overrides);
  for (const [key, text] of Object.entries(entries)) format.setEntry(draft, instance, key, text);
  for (const key of Object.keys(asObject(instance.value.userData)))
    if (isOverrideKey(key) && !Object.hasOwn(entries, key)) format.setEntry(draft, instance, key, undefined);
}
