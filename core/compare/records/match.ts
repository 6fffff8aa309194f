// Which record of one version is which record of another.
import { groupBy } from '../../collections';
import { asString, isObject, memberOf } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import { UserError } from '../../errors';
import { isDrawnTexture } from '../../model/derive/entries';
import type { Format } from '../../model/nodes/format';
import {
  entriesIn,
  familyOf,
  holderKeys,
  idKeyOf,
  isEntry,
  isSingle,
  listChildren,
  UUID,
  type ChildrenOf,
} from './records';
import { Renumbering, type Ambiguity, type Pairings } from './renumbering';
import { isUserData, sameMembers, sameValue, type SameText, type Value } from './same';

const isUuidKey = (place: string): boolean => /(^|\.)uuid$/.test(place) && !isUserData(place);

type KeyOf = (record: JsonRecord, format: Format) => string | undefined;

/**
 * Records pair by id. Those without one pair by path and name, and so do all where a tool has renewed the ids.
 * An entry also pairs with one that has its content and its users.
 */
export class Matching {
  /** Both in document order. */
  readonly oldRecords: readonly JsonRecord[];
  readonly newRecords: readonly JsonRecord[];
  readonly oldChildren: ChildrenOf;
  readonly newChildren: ChildrenOf;
  /** From an old id to the new one, where they differ. */
  readonly ids = new Map<string, string>();
  /** Whether some program has given every node a new id. */
  readonly isRenewed: boolean = false;
  /** The pairs that are only a best guess. */
  readonly ambiguities: readonly Ambiguity[];
  /** By handle, which is faster than a Map. */
  private readonly newOnes: (JsonRecord | undefined)[];
  private readonly oldOnes: (JsonRecord | undefined)[];
  private readonly idKey: string;
  private sharedNodeIds = 0;
  private pairsByName = false;
  private readonly settled: Pairings;

  /** @param answers The user's answers to some of the ambiguities. */
  constructor(
    readonly before: Format,
    readonly after: Format,
    answers: Pairings = new Map(),
  ) {
    requireComparable(before, after);
    this.idKey = idKeyOf(before);
    this.oldRecords = before.tree.records();
    this.newRecords = after.tree.records();
    this.oldChildren = listChildren(before);
    this.newChildren = listChildren(after);
    this.newOnes = new Array<undefined>(before.tree.firstFreeHandle);
    this.oldOnes = new Array<undefined>(after.tree.firstFreeHandle);
    const { pairings, ambiguities } = new Renumbering(before, after);
    [this.settled, this.ambiguities] = [new Map([...pairings, ...answers]), [...ambiguities.values()]];
    for (const [old, record] of [...answers, ...pairings]) if (record) this.pair(old, record);
    this.pair(before.tree.root, after.tree.root);
    this.pairBy(
      this.oldRecords,
      this.newRecords,
      (record) => this.idIn(record) && this.tagged(record, this.idIn(record)),
    );

    const hasNewRoot = before.kind === 'scene' && this.idIn(before.root) !== this.idIn(after.root);
    // A world whose few members were replaced shares no id either.
    const mayBeRenewed =
      before.kind === 'scene' || (this.oldRecords.length > 3 && this.oldRecords.length === this.newRecords.length);
    this.pairsByName = hasNewRoot || (!this.sharedNodeIds && mayBeRenewed);
    this.pairNameless();
    this.isRenewed = mayBeRenewed && !this.sharedNodeIds && (hasNewRoot || this.ids.size > 1);
    // A world's ids are the user's to edit.
    if (before.kind !== 'scene')
      this.pairBy(
        this.oldRecords,
        this.newRecords,
        (record) => this.tagged(record, JSON.stringify({ ...record.value, id: 0 })),
        true,
      );
    this.pairEntries();
  }

  newOf = (record: JsonRecord | undefined): JsonRecord | undefined => record && this.newOnes[record.handle];
  oldOf = (record: JsonRecord | undefined): JsonRecord | undefined => record && this.oldOnes[record.handle];

  /** An old string and a new one are the same if they name the same record, or are made up on each export. */
  sameText: SameText = (old, text, place) => {
    const isRenamed = this.ids.get(old) === text;
    if (this.before.kind !== 'scene') return isRenamed && place === 'id';
    if (isUserData(place)) return isRenamed && UUID.test(text);
    // A track is called "node.property".
    if (/^tracks\.(.*\.)?name$/.test(place))
      return old.replace(/^[^.]+(?=\.)/, (node) => this.ids.get(node) ?? node) === text;
    if (isRenamed) return place !== 'name';
    if (!UUID.test(old) || !UUID.test(text)) return false;
    if (isUuidKey(place)) return this.isRenewed;
    // three.js writes the uuid of a light's target even when the target is not in the file.
    const names = (records: readonly JsonRecord[], id: string): boolean =>
      records.some(({ value }) => value.uuid === id);
    return place === 'target' && !names(this.oldRecords, old) && !names(this.newRecords, text);
  };

  private idIn = (record: JsonRecord): string => asString(record.value[this.idKey]);
  private tagged = (record: JsonRecord, text: string): string => `${familyOf(record)} ${text}`;

  /** Pairs two records, and below them those that have kept their id and their parent. */
  private pair(old: JsonRecord, record: JsonRecord): void {
    if (this.newOf(old) || this.oldOf(record)) return;
    if (this.settled.size && this.settled.has(old) && this.settled.get(old) !== record) return;
    this.newOnes[old.handle] = record;
    this.oldOnes[record.handle] = old;
    const [oldId, id] = [this.idIn(old), this.idIn(record)];
    if (oldId !== id && oldId && id && old.parent) this.ids.set(oldId, id);
    else if (id && oldId && !isEntry(old) && !isSingle(old)) this.sharedNodeIds++;

    for (const key in this.before.tree.holdersOf(old)) {
      if (!old.value[key] || !record.value[key]) continue;
      const [olds, news] = [this.oldChildren(old, key), this.newChildren(record, key)];
      if (olds[0] && news[0] && isSingle(olds[0]) && isSingle(news[0])) this.pair(olds[0], news[0]);
      else this.pairLists(olds, news);
    }
  }

  private pairLists(olds: JsonRecord[], news: JsonRecord[]): void {
    // Twins may share an id, so the name has to agree too.
    const pairsInPlace = (old: JsonRecord | undefined, record: JsonRecord | undefined): boolean => {
      if (!old || !record || !this.idIn(old) || this.idIn(old) !== this.idIn(record)) return false;
      if (old.value.name !== record.value.name || this.newOf(old) || this.oldOf(record)) return false;
      this.pair(old, record);
      return true;
    };
    let [start, oldEnd, end] = [0, olds.length, news.length];
    while (pairsInPlace(olds[start], news[start])) start++;
    while (oldEnd > start && end > start && pairsInPlace(olds[--oldEnd], news[--end]));
    if (start < olds.length && start < news.length)
      this.pairBy(olds.slice(start, oldEnd + 1), news.slice(start, end + 1), this.idIn);
  }

  /** Pairs the free records that have equal keys. Among several with one key, equal content goes first, then order. */
  private pairBy(olds: readonly JsonRecord[], news: readonly JsonRecord[], keyOf: KeyOf, mustBeUnique = false): void {
    const grouped = (records: readonly JsonRecord[], format: Format, partnerOf: Matching['newOf']) =>
      groupBy(records, (record) => (!partnerOf(record) && keyOf(record, format)) || undefined);
    const oldGroups = grouped(olds, this.before, this.newOf);
    if (!oldGroups.size) return;
    for (const [key, group] of grouped(news, this.after, this.oldOf)) {
      const rivals = oldGroups.get(key) ?? [];
      const isAmbiguous = rivals.length > 1 || group.length > 1;
      if (!rivals.length || (isAmbiguous && mustBeUnique)) continue;
      if (isAmbiguous && keyOf !== this.contentOf) this.pairBy(rivals, group, this.contentOf);
      const free = rivals.filter((old) => !this.newOf(old));
      group.filter((record) => !this.oldOf(record)).forEach((record, i) => free[i] && this.pair(free[i], record));
    }
  }

  /** The name, kind and pose, which tell twins apart. */
  private contentOf: KeyOf = (record, format) => `${asString(record.value.name)} ${this.poseOf(record, format)}`;

  private poseOf: KeyOf = (record, format) => {
    const matrix = format.isNode(record) ? format.matrixOf(record) : [];
    return `${asString(record.value.type)} ${matrix.map((number) => Math.round(number * 1e4)).join()}`;
  };

  private pairNameless(): void {
    const isFree = (record: JsonRecord): boolean => !isEntry(record) && !this.oldOf(record);
    const [olds, news] = [
      this.oldRecords.filter((old) => !isEntry(old) && !this.newOf(old)),
      this.newRecords.filter(isFree),
    ];
    if (!olds.length || !news.length) return;
    // Two nodes with different ids are different nodes, however alike, unless ids have lost their meaning.
    const anyLacksId = [...olds, ...news].some((record) => !this.idIn(record));
    if (!this.pairsByName && !anyLacksId) return;
    // A prefab's child may have no name, and then only its place tells it from one that was added.
    const named: KeyOf = (record, format) => {
      const name = asString(record.value.name) || (format.kind === 'prefab' ? this.poseOf(record, format) : '');
      return this.tagged(record, `${asString(record.value.type)} ${name}`);
    };
    const loosely =
      (keyOf: KeyOf): KeyOf =>
      (record, format) =>
        this.idIn(record) && !this.pairsByName ? undefined : keyOf(record, format);
    const pairSiblings = (keyOf: KeyOf, mustBeUnique: boolean): void => {
      // Parents come first, so each pair that this makes gets its turn.
      for (const parent of this.newRecords) {
        const old = this.oldOf(parent);
        for (const key of old ? holderKeys(this.after, parent) : []) {
          const children = this.newChildren(parent, key).filter(isFree);
          if (children.length) this.pairBy(this.oldChildren(old!, key), children, keyOf, mustBeUnique);
        }
      }
    };
    pairSiblings(loosely(named), false);
    this.pairBy(
      olds,
      news,
      loosely((record, format) => asString(record.value.name) && named(record, format)),
      true,
    );
    // What is left in the same place and pose has been renamed.
    if (this.ids.size > 1 || anyLacksId) pairSiblings(loosely(this.poseOf), true);
    pairSiblings(loosely(named), false);
  }

  private pairEntries(): void {
    const olds = entriesIn(this.before).filter((entry) => !this.newOf(entry));
    const news = entriesIn(this.after).filter((entry) => !this.oldOf(entry));
    if (!olds.length || !news.length) return;
    const [oldById, newById] = [olds, news].map((list) => new Map(list.map((entry) => [this.idIn(entry), entry])));
    const bothFree: SameText = (old, text, place) =>
      isUuidKey(place) || (oldById!.has(old) && newById!.has(text)) || this.sameText(old, text, place);
    const tryPair = (old: JsonRecord | undefined, entry: JsonRecord | undefined, needsContent: boolean): void => {
      if (!old || !entry || old.key !== entry.key || this.newOf(old) || this.oldOf(entry)) return;
      // A drawn texture's uuid stands for its picture.
      if (!this.isRenewed && isDrawnTexture(old.value)) return;
      if (needsContent && !sameMembers(old.value, entry.value, undefined, bothFree)) return;
      this.pair(old, entry);
      follow(old.value, entry.value);
    };
    // Where everything is new, an entry is known by its users alone. Those that it has kept come first.
    let needsContent = true;
    const follow = (old: Value, value: Value, skipped?: object): void => {
      if (old === value) return;
      if (typeof old === 'string' && typeof value === 'string')
        tryPair(oldById!.get(old), newById!.get(value), needsContent);
      else if (Array.isArray(old) && Array.isArray(value)) {
        if (typeof old[0] !== 'number') old.forEach((item, i) => follow(item, value[i]));
      } else if (isObject(old) && isObject(value)) {
        for (const key in old) if (!skipped || !Object.hasOwn(skipped, key)) follow(old[key], memberOf(value, key));
      }
    };
    for (needsContent of this.isRenewed ? [true, false] : [true]) {
      for (const record of this.newRecords) {
        const old = this.oldOf(record);
        if (old) follow(old.value, record.value, this.after.tree.holdersOf(record));
      }
    }
    // What no paired node uses, or what has no id at all.
    const isLoose = (entry: JsonRecord): boolean => this.isRenewed || !this.idIn(entry);
    const keyOf = (entry: JsonRecord): string => this.tagged(entry, asString(entry.value.name));
    const rivals = groupBy(olds, (old) => (isLoose(old) && !this.newOf(old) ? keyOf(old) : undefined));
    for (const entry of news.filter((one) => isLoose(one) && !this.oldOf(one))) {
      const twin = rivals
        .get(keyOf(entry))
        ?.find((old) => !this.newOf(old) && sameValue(old.value, entry.value, bothFree));
      tryPair(twin, entry, false);
    }
  }
}

export function requireComparable(one: Format, other: Format): void {
  const kindOf = ({ kind, root }: Format): string => (root.parent?.parent ? 'three.js editor project' : kind);
  if (kindOf(one) !== kindOf(other))
    throw new UserError(`One version is a ${kindOf(one)} and another is a ${kindOf(other)}. Compare them as text.`);
}
