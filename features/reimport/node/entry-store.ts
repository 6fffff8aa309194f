// Brings the file's table entries into the scene, each once.
import { stableUuid } from '../../../core/digest';
import type { Draft } from '../../../core/document/draft';
import { asString, mapMembers, type Json, type JsonObject } from '../../../core/document/json';
import type { FindEntry } from '../../../core/io/import/fingerprints';
import { sameAsFloats } from '../../../core/model/derive/entries';
import { entryFor } from '../../../core/model/properties/entries';
import { FILE_KEYS } from '../../../core/model/scene-format/key-order';
import type { SceneFormat } from '../../../core/model/scene-format/scene-format';
import { releaseEntries, type Table } from '../../../core/model/scene-format/shared-tables';

/** The tables whose entries other entries name. */
const NESTED: readonly Table[] = ['textures', 'images', 'shapes'];

export const isSameEntry = (a: JsonObject | undefined, b: JsonObject | undefined): boolean =>
  sameAsFloats({ ...a, uuid: '' }, { ...b, uuid: '' });

export class EntryStore {
  /** What may have been the last to name an entry. */
  private readonly dropped: Json[] = [];

  constructor(
    private readonly format: SceneFormat,
    private readonly draft: Draft,
    readonly inFile: FindEntry,
  ) {}

  readonly inScene: FindEntry = (table, uuid) => entryFor(this.format, table, uuid)?.value;

  /** @returns The uuid in the scene of one of the file's entries. */
  adopt(table: Table, uuid: Json): Json {
    const entry = this.inFile(table, uuid);
    if (!entry) return uuid;
    // The uuid is a hash of the vertices or pixels, which the scene may have moved to a file.
    if (entry.data ?? entry.url) return this.inScene(table, uuid) ? uuid : this.add(table, entry);
    return this.add(
      table,
      mapMembers(entry, (value, key) => (key === 'uuid' ? value : this.withEntries(value))),
    );
  }

  /** A value from the file, with the entries that it names brought along. */
  withEntries(value: Json): Json {
    if (typeof value !== 'string') return mapMembers(value, (member) => this.withEntries(member));
    const table = NESTED.find((each) => this.inFile(each, value));
    return table ? this.adopt(table, value) : value;
  }

  /** Shares an equal entry of that uuid. No uuid is random, so that two branches make the same. */
  add(table: Table, entry: JsonObject): string {
    const [uuid, namesake] = [asString(entry.uuid), this.inScene(table, entry.uuid)];
    if (namesake) return isSameEntry(namesake, entry) ? uuid : this.add(table, { ...entry, uuid: stableUuid(uuid) });
    this.draft.append(this.format.holder, [table], entry, [FILE_KEYS]);
    return uuid;
  }

  drop(value: Json | undefined): void {
    if (value !== undefined) this.dropped.push(structuredClone(value));
  }

  releaseDropped(): void {
    releaseEntries(this.draft, this.format.holder, this.dropped);
  }
}
