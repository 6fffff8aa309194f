// Three-way, field by field, inside one record.
import { diff3Merge } from 'node-diff3';
import { asString, formatPath, type Path, type Step } from '../../document/json';
import { isTags } from '../describe/worlds';
import { linesOf } from '../records/lines';
import { weave } from '../records/order';
import { differences, isSource, splitterFor, type Parts } from '../records/parts';
import { sameNumber, type SameText, type Value } from '../records/same';
import type { Dispute } from './conflict';
import type { Side } from './items';

export type Three<T = Value> = readonly [base: T, ours: T, theirs: T];
export type FieldDispute = Omit<Extract<Dispute, { kind: 'field' }>, 'kind' | 'item'>;

export interface Rules {
  sameText: SameText;
  decide(dispute: FieldDispute): Side;
  /** Whether a value only spells out what was in force without it. */
  isDefault(path: Path, side: Side): boolean;
  /** For values that merge in a way of their own. */
  special(path: Path, values: Three): { value: Value } | undefined;
}

export function mergeValues(rules: Rules, path: Path, values: Three): Value {
  const [base, ours, theirs] = values;
  const same = (a: Value, b: Value): boolean => !differences(a, b, rules.sameText, path).length;
  if (same(base, theirs) || same(ours, theirs)) return ours;
  const special = rules.special(path, values);
  if (special) return special.value;

  // Even where only theirs has changed, so that our spelling of the rest stays.
  const splitter = splitterFor(path, values, true);
  if (splitter) {
    const [olds, mine, others] = values.map((value) => splitter.split(value)) as [Parts, Parts, Parts];
    const merged = (step: Step): Value => {
      const three = [olds.get(step), mine.get(step), others.get(step)] as const;
      if (splitter.same?.(three[0], three[2], step) || splitter.same?.(three[1], three[2], step)) return three[1];
      return splitter.same?.(three[0], three[1], step) ? three[2] : mergeValues(rules, [...path, step], three);
    };
    return splitter.join(new Map(stepsOf(mine, others).map((step) => [step, merged(step)])), [ours, theirs]);
  }
  if (same(base, ours) || (base === undefined && rules.isDefault(path, 'ours'))) return theirs;
  if (base === undefined && rules.isDefault(path, 'theirs')) return ours;

  if (formatPath(path) === 'tags' && isTags(base ?? []) && isTags(ours) && isTags(theirs)) {
    const was = (base ?? []) as string[];
    return weave(was, ours, theirs).filter((tag) => !was.includes(tag) || (ours.includes(tag) && theirs.includes(tag)));
  }
  if (
    values.every((value) => typeof value === 'string') &&
    (isSource(path) || values.some((text) => asString(text).includes('\n')))
  )
    return mergeLines(rules, path, values as Three<string>);
  return rules.decide({ paths: [path], values: { ours, theirs } }) === 'ours' ? ours : theirs;
}

/** Our keys in our order, with each of their new keys after its predecessor on their side. */
function stepsOf(ours: Parts, theirs: Parts): Step[] {
  const shared = [...ours.keys()].filter((step) => theirs.has(step));
  let next = 0;
  return weave(
    shared,
    [...ours.keys()],
    [...theirs.keys()].map((step) => (ours.has(step) ? shared[next++]! : step)),
  );
}

function mergeLines(rules: Rules, path: Path, texts: Three<string>): string {
  // A final newline is added, or appending a line would count as changing the one before it.
  const [base, ours, theirs] = texts.map((text) => linesOf(text.endsWith('\n') ? text : `${text}\n`));
  const [baseEnds, oursEnds, theirsEnds] = texts.map((text) => text.endsWith('\n'));
  const lines = diff3Merge(ours!, base!, theirs!).flatMap(({ ok, conflict }) => {
    if (ok) return ok;
    const { a, o, b, aIndex } = conflict;
    // Neighboring lines, each changed by one side.
    const isApart =
      a.length === o.length &&
      b.length === o.length &&
      o.every((line, i) => a[i] === line || b[i] === line || a[i] === b[i]);
    if (isApart) return o.map((line, i) => (a[i] === line ? b[i]! : a[i]!));
    const side = rules.decide({ paths: [path], line: aIndex + 1, values: { ours: a.join(''), theirs: b.join('') } });
    return side === 'ours' ? a : b;
  });
  const text = lines.join('');
  return (oursEnds === baseEnds ? theirsEnds : oursEnds) ? text : text.replace(/\n$/, '');
}

/** @returns The merged numbers with ours at each cell that was changed two ways, and those cells. */
export function mergeCells([base, ours, theirs]: Three<number[]>): { numbers: number[]; disputed: number[] } {
  const disputed: number[] = [];
  const numbers = ours.map((mine, cell) => {
    const [was, other] = [base[cell]!, theirs[cell]!];
    if (sameNumber(was, other) || sameNumber(mine, other)) return mine;
    if (sameNumber(was, mine)) return other;
    disputed.push(cell);
    return mine;
  });
  return { numbers, disputed };
}
