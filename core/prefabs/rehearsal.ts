// An edit is first made in the expanded document, where every node is an ordinary one, and then taken back.
import type { Draft, KeyOrder } from '../document/draft';
import type { Json, Path } from '../document/json';
import type { JsonRecord } from '../document/record-tree';
import { ValueDraft } from '../document/value-draft';

/** Makes the same change in the stored file. `stored` gives a value the form that it has there. */
export type Replay = (draft: Draft, record: JsonRecord, stored: (value: Json) => Json) => void;

export abstract class Rehearsal extends ValueDraft {
  private depth = 0;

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
    this.noting(
      record,
      path,
      () => super.remove(record, path),
      (draft, own) => draft.remove(own, path),
    );
  }

  /** Hears of each call that has changed something. */
  protected abstract note(record: JsonRecord, path: Path, replay?: Replay): void;

  /** Only the outermost call counts, since one may make others. */
  protected noting<T>(record: JsonRecord, path: Path, change: () => T, replay?: Replay): T {
    const count = this.patches.length;
    this.depth++;
    const result = change();
    if (!--this.depth && this.patches.length > count) this.note(record, path, replay);
    return result;
  }
}
