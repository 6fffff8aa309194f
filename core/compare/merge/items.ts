// An item is one record, matched across the base, ours and theirs.
import { getOrInsert } from '../../collections';
import type { JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Format } from '../../model/nodes/format';
import { ancestry } from '../../model/nodes/placement';
import { isOutput } from '../diff/made';
import { Renames } from '../diff/renames';
import { Matching } from '../records/match';
import { differences } from '../records/parts';
import { holderKeys, idKeyOf, idOf, isEntry, isSingle, ownValue, UUID } from '../records/records';
import { formerId, successorId, type Pairings } from '../records/renumbering';
import { isUserData, sameMembers, sameValue, type SameText } from '../records/same';
import type { ConflictLog } from './conflict';
import { settleIds } from './ids';

export const SIDES = ['ours', 'theirs'] as const;
export type Side = (typeof SIDES)[number];
export type Version = 'base' | Side;
export const VERSIONS = ['base', ...SIDES] as const;
export const bySide = <T>(valueFor: (side: Side) => T): Record<Side, T> => ({
  ours: valueFor('ours'),
  theirs: valueFor('theirs'),
});
export const otherSide = (side: Side): Side => (side === 'ours' ? 'theirs' : 'ours');

export type Item = Partial<Record<Version, JsonRecord>> & {
  index: number;
  /** Its id in the result. */
  id: string;
};

/** Without a base, both sides have added the file. */
export type Versions = Record<Side, Format> & { base: Format | undefined };

/** three.js makes these up anew with each export, unless they name something in the file. */
const REGENERATED_ON_EXPORT = /^(target|(shadow\.camera|materials|data\.interleavedBuffers)\.(.*\.)?uuid)$/;

export const recordOf = (item: Item): JsonRecord => (item.ours ?? item.theirs ?? item.base)!;

export class Items {
  /** The file itself is the first. */
  readonly all: Item[] = [];
  /** Those that had to give up an id, with the side that had given it to them. */
  readonly renumbered: ReadonlyMap<Item, Side>;
  /** From the base to each side. */
  readonly matchings: Partial<Record<Side, Matching>> = {};
  private readonly byRecord = new Map<JsonRecord | undefined, Item>();
  private readonly renames: Record<Version, Renames>;
  private readonly changes = bySide(() => new Map<Item, boolean>());

  /** @param answers The user's answers to the ambiguities of each side's matching. */
  constructor(
    readonly formats: Versions,
    conflictLog: ConflictLog,
    answers?: Record<Side, Pairings>,
  ) {
    const { base, ours, theirs } = formats;
    const { kind } = ours;
    this.renames = { base: new Renames(kind), ours: new Renames(kind), theirs: new Renames(kind) };
    if (base) {
      const [toOurs, toTheirs] = SIDES.map(
        (side) => (this.matchings[side] = new Matching(base, formats[side], answers?.[side])),
      );
      for (const record of toOurs!.oldRecords)
        this.add({ base: record, ours: toOurs!.newOf(record), theirs: toTheirs!.newOf(record) });
    }
    const [mine, others] = [ours, theirs].map(({ tree }) => tree.records().filter((record) => !this.of(record)));
    for (const record of mine!) this.add({ ours: record });
    const across = mine!.length && others!.length ? new Matching(ours, theirs) : undefined;
    // We may have it from an earlier merge that left no common commit, as a squash does.
    const successors = new Map(mine!.filter((one) => formerId(idOf(ours, one))).map((one) => [idOf(ours, one), one]));
    for (const record of others!) {
      const successor = successors.size ? successors.get(successorId(theirs, record)) : undefined;
      const twin = this.of(successor ?? across?.oldOf(record));
      if (twin && !twin.base && !twin.theirs && (successor ?? this.isAddedTwice(twin.ours!, record, across!.sameText)))
        this.byRecord.set((twin.theirs = record), twin);
      else this.add({ theirs: record });
    }
    this.renumbered = settleIds(this, conflictLog);
    this.noteIds();
  }

  of = (record: JsonRecord | undefined): Item | undefined => this.byRecord.get(record);
  parentIn = (item: Item, version: Version): Item | undefined => this.of(item[version]?.parent);

  childrenIn(item: Item, version: Version, key?: string): Item[] {
    const [record, format] = [item[version], this.formats[version]];
    if (!record || !format) return [];
    return (key ? [key] : holderKeys(format, record)).flatMap((one) =>
      format.tree.recordsAt(record, one).map((child) => this.of(child)!),
    );
  }

  /** With the ids of the result. */
  ownValue(item: Item, version: Version): JsonObject | undefined {
    const [record, format] = [item[version], this.formats[version]];
    if (!record || !format) return undefined;
    const value = this.renames[version].applied(ownValue(format, record));
    return item.id && idOf(format, record) && record.parent ? { ...value, [idKeyOf(format)]: item.id } : value;
  }

  sameText: SameText = (a, b, place) =>
    this.formats.ours.kind === 'scene' &&
    REGENERATED_ON_EXPORT.test(place) &&
    !isUserData(place) &&
    [a, b].every((text) => UUID.test(text) && !this.ids.has(text));

  private readonly ids = new Set<string>();

  /** Whether a side, which has the item as the base does, has changed its own value. */
  isEdited(item: Item, side: Side): boolean {
    return getOrInsert(this.changes[side], item, () => {
      const matching = this.matchings[side]!;
      const [old, record] = [item.base!, item[side]!];
      return (
        !sameMembers(old.value, record.value, matching.after.tree.holdersOf(record), matching.sameText) &&
        differences(this.ownValue(item, 'base'), this.ownValue(item, side), this.sameText).length > 0
      );
    });
  }

  /** Whether a side has added, deleted, edited or reparented it, or put its children in another order. */
  isTouched(item: Item, side: Side): boolean {
    if (!item.base || !item[side]) return Boolean(item.base) !== Boolean(item[side]);
    if (this.parentIn(item, side) !== this.parentIn(item, 'base') || this.isEdited(item, side)) return true;
    const [was, is] = [this.childrenIn(item, 'base'), this.childrenIn(item, side)];
    const stayers = (list: Item[], version: Version) =>
      list.filter((child) => this.parentIn(child, version) === item).map(({ index }) => index);
    return !sameValue(stayers(was, side), stayers(is, 'base'));
  }

  get hasNewIds(): boolean {
    return !this.renames.ours.isEmpty;
  }

  private add(records: Partial<Record<Version, JsonRecord>>): void {
    const item = { ...records, index: this.all.length, id: '' };
    this.all.push(item);
    for (const record of Object.values(records)) if (record) this.byRecord.set(record, item);
  }

  /** Whether both sides added the same record. A shared random uuid shows that, but a shared counted id does not. */
  private isAddedTwice(mine: JsonRecord, other: JsonRecord, sameText: SameText): boolean {
    const { base, ours, theirs } = this.formats;
    const hasOneParent = this.of(mine.parent) === this.of(other.parent);
    if (isSingle(mine)) return hasOneParent;
    const id = idOf(ours, mine);
    const isAlike = ['name', 'type'].every((key) => mine.value[key] === other.value[key]);
    if (id !== idOf(theirs, other) && base) return false;
    if (!base && (isAlike || id !== idOf(theirs, other))) return true;
    if (!isEntry(mine) && ((UUID.test(id) && isAlike) || ancestry(ours, mine).some((node) => isOutput(ours, node))))
      return hasOneParent || UUID.test(id);
    return (
      hasOneParent &&
      !differences(ownValue(ours, mine), ownValue(theirs, other), isEntry(mine) ? undefined : sameText).length
    );
  }

  /** Makes each version's references follow the ids of the result. */
  private noteIds(): void {
    for (const item of this.all) {
      for (const version of VERSIONS) {
        const id = item[version] && idOf(this.formats.ours, item[version]);
        if (id) this.ids.add(id);
        if (id && item.id && id !== item.id && item.index) this.renames[version].add(item[version]!, id, item.id);
      }
    }
  }
}
