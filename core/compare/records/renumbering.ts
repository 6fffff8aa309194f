// When two branches give one id to different things, a merge gives one of them another. That branch's later commits
// still use the old id, so equal ids do not always mean one record. This finds where each record has gone.
import { groupBy } from '../../collections';
import { stableUuid } from '../../digest';
import { asObject } from '../../document/json';
import type { JsonRecord } from '../../document/record-tree';
import type { Format } from '../../model/nodes/format';
import { countIn, isGeneratedId, nextCount } from '../../model/world-format/member-ids';
import {
  agree,
  canonical,
  CONTENT,
  hasChosenName,
  indexBy,
  likeness,
  looksAlike,
  marksOf,
  NAME,
  PLACE,
  SOURCE,
  TRAITS,
} from './likeness';
import { familyOf, idOf, ownValue, UUID } from './records';

/** A world's `metadata` has this and then the new id as a key, which outlasts the record itself. */
export const RENUMBERED = 'renumbered.';

/** The id that a merge took from a record when it gave it this one. */
export const formerId = (id: string): string | undefined =>
  id.at(-10) === '_' ? /^(.+)_m[\da-f]{8}$/s.exec(id)?.[1] : undefined;

/** The old id and a hash of the record, so every merge of that record picks the same, and no counter does. */
export function successorId(format: Format, record: JsonRecord, id = idOf(format, record)): string {
  const hash = stableUuid(id + canonical(ownValue(format, record)));
  return UUID.test(id) ? hash : `${id}_m${hash.slice(0, 8)}`;
}

/** For each old record whose id does not say it: the new record, or nothing if it is gone. */
export type Pairings = Map<JsonRecord, JsonRecord | undefined>;

/** An old record with two possible matches in the new version. `undefined` means that it was deleted. */
export interface Ambiguity {
  old: JsonRecord;
  /** What the id means in the new version. */
  stayed: JsonRecord | undefined;
  moved: JsonRecord | undefined;
  /** It is ambiguous only in a cherry-pick, where the new version need not descend from the old. */
  needsCherryPick?: boolean;
}

export class Renumbering {
  /** Includes the best guess for each ambiguity. */
  readonly pairings: Pairings = new Map();
  readonly ambiguities = new Map<JsonRecord, Ambiguity>();
  private readonly olds = new Map<string, JsonRecord>();
  private readonly news = new Map<string, JsonRecord>();
  private readonly taken = new Set<JsonRecord | undefined>();

  constructor(
    private readonly before: Format,
    private readonly after: Format,
  ) {
    const successors = this.newSuccessors();
    if (before.kind === 'scene' && !successors.size) return;
    for (const record of before.tree.records().slice(1)) this.olds.set(this.keyOf(record), record);
    for (const record of after.tree.records().slice(1)) this.news.set(this.keyOf(record), record);
    const changed: JsonRecord[] = [];
    for (const [key, old] of this.olds) {
      const [ids, namesake] = [successors.get(idOf(before, old)), this.news.get(key)];
      if (ids) this.followSuccessors(old, ids);
      else if (idOf(before, old) && !(namesake && looksAlike(old, namesake))) changed.push(old);
    }
    if (before.kind === 'scene') return;
    const unmatched = [...this.news].flatMap(([key, record]) => {
      const owner = this.olds.get(key);
      return owner && looksAlike(owner, record) ? [] : [record];
    });
    this.followTypedIds([...this.pairings.keys(), ...changed], unmatched);
    this.followCounter(changed, unmatched);
  }

  private keyOf = (record: JsonRecord, id = idOf(this.before, record)): string => `${familyOf(record)} ${id}`;
  private countOf = (record: JsonRecord): number => countIn(idOf(this.before, record));

  private settle(old: JsonRecord, record: JsonRecord | undefined): void {
    this.pairings.set(old, record);
    this.taken.add(record);
  }

  /** The ids that merges have given out between the two versions, by the id that each replaced. */
  private newSuccessors(): Map<string, string[]> {
    const successorsIn = (format: Format): Set<string> => {
      const keys = format.kind === 'world' ? Object.keys(asObject(format.root.value.metadata)) : [];
      const ids = new Set(keys.flatMap((key) => (key.startsWith(RENUMBERED) ? [key.slice(RENUMBERED.length)] : [])));
      for (const record of format.tree.records()) if (formerId(idOf(format, record))) ids.add(idOf(format, record));
      return ids;
    };
    const ids = successorsIn(this.after);
    const known = ids.size ? successorsIn(this.before) : ids;
    return groupBy(ids, (id) => (known.has(id) ? undefined : formerId(id)));
  }

  private followSuccessors(old: JsonRecord, ids: string[]): void {
    const [stayed, heirs] = [this.news.get(this.keyOf(old)), ids.map((id) => this.news.get(this.keyOf(old, id)))];
    const own = ids.indexOf(successorId(this.before, old));
    if (own >= 0) return this.settle(old, heirs[own]);

    const candidates = [stayed, ...heirs].filter((record) => record !== undefined);
    const tests = [
      (record: JsonRecord) => agree(old, record, CONTENT),
      (record: JsonRecord) => looksAlike(old, record),
      (record: JsonRecord) => hasChosenName(old) && agree(old, record, NAME),
    ];
    const [winner, tied] = tests.map((test) => candidates.filter(test)).find(({ length }) => length) ?? [];
    const hasEvidence = (rival: JsonRecord): boolean => {
      const [rivals, winners] = [marksOf(rival), marksOf(winner!)];
      return [...marksOf(old)].some((mark) => rivals.has(mark) && !winners.has(mark));
    };
    if (!candidates.length || (winner && !tied && !candidates.some(hasEvidence))) return this.settle(old, winner);

    // Deleted is likelier than changed beyond recognition.
    const score = (record: JsonRecord | undefined): number => (record ? likeness(old, record) : 1.5);
    const [moved, next] = heirs.sort((a, b) => score(b) - score(a));
    const other = stayed ?? next;
    this.ambiguities.set(old, { old, stayed: other, moved });
    this.settle(old, score(other) > score(moved) ? other : moved);
  }

  /** The user may have given a record another id, and changed it besides. */
  private followTypedIds(olds: JsonRecord[], unmatched: JsonRecord[]): void {
    const isTyped = (id: string): boolean => id !== '' && !isGeneratedId(id) && !formerId(id);
    const typed = unmatched.filter((record) => isTyped(idOf(this.after, record)));
    const finders = [TRAITS, [SOURCE, PLACE], [SOURCE, NAME]].map((traits) => indexBy(typed, ...traits));
    // The closest matches are paired first.
    const followed = new Set<JsonRecord>();
    for (const find of finders) {
      for (const old of olds.filter((one) => !followed.has(one))) {
        const stayed = this.pairings.has(old) ? this.pairings.get(old) : this.news.get(this.keyOf(old));
        const moved = find(old).find((record) => {
          const owner = this.olds.get(this.keyOf(record));
          // To have no name is weak evidence, so a prefab's child that is as like another one is put to the user.
          const doubt = this.before.kind === 'prefab' && !NAME(old.value) ? 0.5 : 0;
          const rivals = [
            stayed && likeness(old, stayed) - doubt,
            owner && !followed.has(owner) && likeness(owner, record),
          ];
          return !this.taken.has(record) && rivals.every((rival) => likeness(old, record) > (rival || 0));
        });
        if (!moved) continue;
        followed.add(old);
        const mayHaveStayed = stayed !== undefined && agree(old, stayed, NAME);
        if (!mayHaveStayed) this.settle(old, moved);
        const isPlain = agree(old, moved, CONTENT) || (!stayed && looksAlike(old, moved) && hasChosenName(old));
        if (mayHaveStayed || !isPlain) this.ambiguities.set(old, { old, stayed, moved });
      }
    }
  }

  /** Version 0.1.0 renumbered to the counter's next number, and left no other trace. Nor does a cherry-pick leave one. */
  private followCounter(olds: JsonRecord[], unmatched: JsonRecord[]): void {
    const counted = unmatched.filter((record) => this.countOf(record) >= 0);
    const [alike, sameName, samePlace] = [TRAITS, [NAME], [SOURCE, PLACE]].map((traits) => indexBy(counted, ...traits));
    const open = olds.filter((old) => this.countOf(old) >= 0 && !this.pairings.has(old));
    // Renumbering only goes up, and may push several along.
    for (const old of open.sort((a, b) => this.countOf(b) - this.countOf(a))) {
      const stayed = this.news.get(this.keyOf(old));
      if (!stayed || this.taken.has(stayed)) continue;
      const isFree = (record: JsonRecord): boolean => {
        const owner = this.olds.get(this.keyOf(record));
        return (
          this.countOf(record) > this.countOf(old) && !this.taken.has(record) && (!owner || this.pairings.has(owner))
        );
      };
      const [twin, tied] = alike!(old).filter(isFree);
      if (twin) {
        // It looks the same when the user has moved one oak away and put another in its place.
        const signs = [agree(old, twin, CONTENT), !agree(old, stayed, NAME)];
        if (signs.includes(true)) this.settle(old, twin);
        if (tied ?? signs.includes(false)) this.ambiguities.set(old, { old, stayed, moved: twin });
      } else {
        const heirBy = (trait: typeof PLACE, find: typeof alike) =>
          agree(old, stayed, trait) ? undefined : find!(old).find(isFree);
        const moved = heirBy(NAME, sameName) ?? heirBy(PLACE, samePlace);
        const counts = nextCount(this.after, old.kind) - nextCount(this.before, old.kind);
        // One trait changes in any ordinary edit. With two, it is as likely what another branch gave this id to.
        // So it is with one where the counter is behind, since that version has not seen the other's additions.
        if (!moved && likeness(old, stayed) >= 2 && counts >= 0) continue;
        const needsCherryPick = !moved && counts <= 0 && agree(old, stayed, SOURCE);
        this.ambiguities.set(old, { old, stayed, moved, needsCherryPick });
      }
    }
  }
}
