// The order of a list's members: which of them have moved, and how two sides' moves combine.
import { addTo, partitionPoint } from '../../collections';

/** The most members of `list` that can have stayed in place, given their earlier ranks. One without a rank is new. */
export function unmoved<T>(list: readonly T[], rankOf: (member: T) => number | undefined): Set<T> {
  const ranks = list.map(rankOf);
  // The longest increasing subsequence: `ends[n]` ends the best run of n + 1 members.
  const ends: number[] = [];
  const previous: (number | undefined)[] = [];
  ranks.forEach((rank, i) => {
    if (rank === undefined) return;
    const length = partitionPoint(ends, (end) => ranks[end]! < rank);
    previous[i] = ends[length - 1];
    ends[length] = i;
  });
  const kept = new Set<T>();
  for (let i = ends.at(-1); i !== undefined; i = previous[i]) kept.add(list[i]!);
  return kept;
}

export function ranksOf<T>(list: readonly T[]): (member: T) => number | undefined {
  const ranks = new Map(list.map((member, i) => [member, i]));
  return (member) => ranks.get(member);
}

/** `ours`, with what `theirs` has added or moved. Where both add at one place, ours come first. */
export function weave<T>(base: readonly T[], ours: readonly T[], theirs: readonly T[]): T[] {
  const inBase = ranksOf(base);
  const [oursStill, theirsStill] = [unmoved(ours, inBase), unmoved(theirs, inBase)];
  const inOurs = new Set(ours);
  // Each of their newcomers follows the last member that neither side has moved.
  const followers = new Map<T | undefined, T[]>();
  let anchor: T | undefined;
  for (const member of theirs) {
    if (oursStill.has(member) && theirsStill.has(member)) anchor = member;
    else if (!inOurs.has(member) || oursStill.has(member)) addTo(followers, anchor, member);
  }
  const placed = new Set([...followers.values()].flat());
  const runs: T[][] = [];
  anchor = undefined;
  for (const member of ours.filter((one) => !placed.has(one))) {
    if (oursStill.has(member) && theirsStill.has(member)) {
      runs.push(followers.get(anchor) ?? []);
      anchor = member;
    }
    runs.push([member]);
  }
  return [...runs, followers.get(anchor) ?? []].flat();
}

/** `undefined` for a conflict: no order both keeps every swap that a side made and leaves all other pairs alone. */
export function mergeOrder<T>(base: readonly T[], ours: readonly T[], theirs: readonly T[]): T[] | undefined {
  const ranks = [base, ours, theirs].map(ranksOf);
  const isCommon = (member: T): boolean => ranks.every((rankOf) => rankOf(member) !== undefined);
  const [was, mine, other] = [base, ours, theirs].map((list) => list.filter(isCommon)) as [T[], T[], T[]];
  const movedIn = (list: T[]): T[] => {
    const still = unmoved(list, ranks[0]!);
    return list.filter((member) => !still.has(member));
  };
  const moved = [movedIn(mine), movedIn(other)];
  const woven = weave(base, ours, theirs);
  if (moved.some((list) => !list.length) || mine.every((member, i) => member === other[i])) return woven;

  const isFaithful = (merged: T[]): boolean => {
    const all = [...ranks, ranksOf(merged)];
    return moved.flat().every((a) =>
      was.every((b) => {
        const [inBase, inOurs, inTheirs, inMerged] = all.map((rankOf) => rankOf(a)! < rankOf(b)!);
        return inMerged === (inOurs === inBase ? inTheirs : inOurs);
      }),
    );
  };
  return [woven, weave(base, theirs, ours)].find(isFaithful);
}
