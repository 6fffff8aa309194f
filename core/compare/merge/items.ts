// One thing in up to three versions.
import { asObject, numberIn, type JsonObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Format } from '../../formats/format';
import { ancestry, isOutput } from '../made';
import { Matching } from '../match';
import { differences } from '../parts';
import { counterOf, familyOf, holderKeys, idKeyOf, idOf, isEntry, isSingle, ownValue, UUID } from '../records';
import { sameMembers, sameValue, type SameText } from '../same';
import { Renames } from './renames';

export const SIDES = ['ours', 'theirs'] as const;
export type Side = (typeof SIDES)[number];
export type Version = 'base' | Side;
export const otherSide = (side: Side): Side => (side === 'ours' ? 'theirs' : 'ours');

export type Item = Partial<Record<Version, JsonRecord>> & {
  index: number;
  /** The one that it has in the result. */
  id: string;
};

export const recordOf = (item: Item): JsonRecord => (item.ours ?? item.theirs ?? item.base)!;

export class Items {
  /** The file itself is the first. */
  readonly all: Item[] = [];
  /** Theirs that had to take another id, with the one that they had. */
  readonly renumbered = new Map<Item, string>();
  /** From the base to each side. */
  readonly matchings: Partial<Record<Side, Matching>> = {};
  private readonly byRecord = new Map<JsonRecord | undefined, Item>();
  private readonly renames: Record<Version, Renames>;
  private readonly changes = { ours: new Map<Item, boolean>(), theirs: new Map<Item, boolean>() };

  /** Without a base, both sides have added the file. */
  constructor(readonly formats: Record<Side, Format> & { base: Format | undefined }) {
    const { base, ours, theirs } = formats;
    const { kind } = ours;
    this.renames = { base: new Renames(kind), ours: new Renames(kind), theirs: new Renames(kind) };
    if (base) {
      const [toOurs, toTheirs] = SIDES.map((side) => (this.matchings[side] = new Matching(base, formats[side])));
      for (const record of toOurs!.oldRecords)
        this.add({ base: record, ours: toOurs!.newOf(record), theirs: toTheirs!.newOf(record) });
    }
    const [mine, others] = [ours, theirs].map(({ tree }) => tree.records().filter((record) => !this.of(record)));
    for (const record of mine!) this.add({ ours: record });
    const across = mine!.length && others!.length ? new Matching(ours, theirs) : undefined;
    for (const record of others!) {
      const twin = this.of(across?.oldOf(record));
      if (twin && !twin.base && this.isAddedTwice(twin.ours!, record, across!.sameText))
        this.byRecord.set((twin.theirs = record), twin);
      else this.add({ theirs: record });
    }
    this.settleIds();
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

  /** An id that names nothing, such as a shadow camera's, is made up anew by each export. */
  sameText: SameText = (a, b, key) =>
    (key === 'uuid' || key === 'target') && [a, b].every((text) => UUID.test(text) && !this.ids.has(text));

  private readonly ids = new Set<string>();

  /** Whether a side, which has the item as the base does, has changed its own value. */
  isEdited(item: Item, side: Side): boolean {
    let isEdited = this.changes[side].get(item);
    if (isEdited === undefined) {
      const matching = this.matchings[side]!;
      const [old, record] = [item.base!, item[side]!];
      isEdited =
        !sameMembers(old.value, record.value, matching.after.tree.holdersOf(record), matching.sameText) &&
        differences(this.ownValue(item, 'base'), this.ownValue(item, side), this.sameText).length > 0;
      this.changes[side].set(item, isEdited);
    }
    return isEdited;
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

  /** A counter gives one id to different things. A random uuid is on both sides only if one took it from the other. */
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

  private settleIds(): void {
    const { ours, theirs } = this.formats;
    const idIn = (item: Item, version: Version): string | undefined => item[version] && idOf(ours, item[version]);
    const tagged = (item: Item, id = item.id): string => `${familyOf(recordOf(item))} ${id}`;
    for (const item of this.all) {
      const [was, mine, other] = [idIn(item, 'base'), idIn(item, 'ours'), idIn(item, 'theirs')];
      item.id = (mine === was || mine === undefined ? (other ?? was) : mine)!;
      for (const id of [was, mine, other]) if (id) this.ids.add(id);
    }
    const oursNew = new Set(
      this.all.filter((item) => item.ours && item.id && item.id !== idIn(item, 'base')).map((item) => tagged(item)),
    );
    for (const item of this.all) {
      if (item.base || item.ours || !oursNew.has(tagged(item))) continue;
      const counters = [ours, theirs].map(({ root }) => asObject(root.value.metadata)[counterOf(item.theirs!)]);
      this.renumbered.set(item, item.id);
      this.ids.add(
        (item.id = this.idAfter(
          item.id,
          counters.map((counter) => numberIn(counter) || 0),
        )),
      );
    }
    for (const item of this.all.slice(1)) {
      for (const version of ['base', ...SIDES] as const) {
        const id = idIn(item, version);
        if (id && item.id && id !== item.id) this.renames[version].add(item[version]!, id, item.id);
      }
    }
  }

  private readonly highest = new Map<string, number>();

  /** The same on every run, so that resolving a conflict later finds what the merge wrote. */
  private idAfter(id: string, counters: number[]): string {
    const isUuid = UUID.test(id);
    const [, stem = `${id}_`, digits = '1'] = (isUuid ? /^(.*)(.{12})$/ : /^(.*?)(\d{1,12})$/s).exec(id) ?? [];
    const radix = isUuid ? 16 : 10;
    const numberOf = (other: string): number =>
      (other.startsWith(stem) && Number.parseInt(other.slice(stem.length), radix)) || 0;
    const highest = this.highest.get(stem) ?? [...this.ids].reduce((most, other) => Math.max(most, numberOf(other)), 1);
    const number = Math.max(highest + 1, ...counters);
    this.highest.set(stem, number);
    return (
      stem +
      number
        .toString(radix)
        .padStart(digits.length, '0')
        .slice(isUuid ? -12 : 0)
    );
  }
}
