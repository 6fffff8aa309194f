// Two valid changes can be wrong together. Each diagnostic of the result that neither side had is a conflict, and
// taking a side reverts those changes of the other that it needs to. No kind of diagnostic is known here.
import type { Draft } from '../../document/draft';
import { invert } from '../../document/edit';
import type { JsonRecord } from '../../document/record-tree';
import { UserError } from '../../errors';
import { contentDiagnostics } from '../../model/check/content-diagnostics';
import { selfInstances } from '../../model/check/project-diagnostics';
import type { OpenFile } from '../../model/formats/open';
import { nodeRefsIn, restoreNodeRefs } from '../../model/node-refs';
import type { Diagnostic, Format } from '../../model/nodes/format';
import { diff } from '../diff/diff';
import { revert } from '../diff/revert';
import { Usage } from '../diff/usage';
import { lineOf, type Change } from '../records/change';
import type { Matching } from '../records/match';
import { familyOf, idOf } from '../records/records';
import { listed } from '../records/words';
import type { Choices } from './conflict';
import type { Conflict, ConflictSide } from './explain';
import { bySide, type Side } from './items';

export interface SideVersion {
  format: Format;
  /** The id that a record has in the result. */
  idOf: (record: JsonRecord) => string;
}

const diagnosticsOf = (format: Format): Diagnostic[] => [...contentDiagnostics(format), ...selfInstances(format)];

/** Identifies a diagnostic across versions, even if the names and numbers in its message differ. */
function keyOf({ record, path, message }: Diagnostic, id: string): string {
  const wording = message.replace(/"[^]*"|[\d.,]*\d/g, '');
  return JSON.stringify([
    familyOf(record),
    record.parent ? id : '',
    path.filter((step) => typeof step === 'string'),
    wording,
  ]);
}

/**
 * @param file The result, which this edits.
 * @param readSides Is called only if the result has a diagnostic.
 */
export function settleDiagnostics(
  file: OpenFile,
  readSides: () => Record<Side, SideVersion>,
  choices: Choices,
): Conflict[] {
  const { document, format } = file;
  const diagnostics = diagnosticsOf(format);
  if (!diagnostics.length) return [];
  const sides = readSides();
  const known = new Set(
    Object.values(sides).flatMap((side) =>
      diagnosticsOf(side.format).flatMap((diagnostic) =>
        [side.idOf(diagnostic.record), idOf(format, diagnostic.record)].map((id) => keyOf(diagnostic, id)),
      ),
    ),
  );
  const newOnes = (all = diagnosticsOf(format)): Map<string, Diagnostic> => {
    const keyed = all.map((diagnostic) => [keyOf(diagnostic, idOf(format, diagnostic.record)), diagnostic] as const);
    return new Map(keyed.filter(([key]) => !known.has(key)));
  };

  const conflicts: Conflict[] = [];
  for (let found = newOnes(diagnostics); found.size; found = newOnes()) {
    const [key, { record, message }] = [...found][0]!;
    const title = new Usage(format).titleOf(record);
    const remedies = bySide((side) => {
      const { changes, matching } = diff(sides[side].format, format);
      const isFixedBy = (some: Change[]): boolean =>
        testReverted(file, matching, some, () => [...newOnes().keys()].every((one) => one !== key && found.has(one)));
      const isOwn = ({ after }: Change): number => Number(after?.handle === record.handle);
      const culprits = minimalSubset(
        isFixedBy,
        changes.sort((a, b) => isOwn(b) - isOwn(a)),
      );
      return { matching, culprits, told: tell(side, matching, record, culprits) };
    });
    const text = `the two sides’ changes are wrong together. ${message.replace(`"${title.subject}": `, '')}`;
    conflicts.push({ key, ...title, text, ...bySide((side) => remedies[side].told) });
    const { matching, culprits } = remedies[choices[key] === 'theirs' ? 'theirs' : 'ours'];
    if (culprits.length) document.edit('Merge', (draft) => revertKeepingRefs(draft, matching, culprits));
    else known.add(key);
  }
  return conflicts;
}

function tell(side: Side, matching: Matching, record: JsonRecord, culprits: Change[]): ConflictSide {
  const usage = new Usage(matching.before);
  const shown = [matching.oldOf(record), ...culprits.map(({ before }) => before)];
  const whose = `${side === 'ours' ? 'their' : 'our'} ${culprits.length > 1 ? 'changes' : 'change'}`;
  return {
    text: culprits.length
      ? `leaves out ${whose} ${listed(culprits.map((change) => `“${lineOf(change)}”`))}`
      : 'keeps the problem, to be corrected by hand',
    nodes: [...new Set(shown.flatMap((one) => (one ? usage.nodesOf(one) : [])))].map(({ handle }) => handle),
  };
}

/** What `test` says while the changes are reverted. */
function testReverted({ document }: OpenFile, matching: Matching, changes: Change[], test: () => boolean): boolean {
  try {
    const edit = document.edit('', (draft) => revertKeepingRefs(draft, matching, changes));
    const passes = test();
    document.apply(invert(edit));
    return passes;
  } catch (error) {
    // A change may need another to be reverted with it.
    if (error instanceof UserError) return false;
    throw error;
  }
}

/** Reverts changes. Node fields follow a reverted rename, unless they are reverted themselves. */
function revertKeepingRefs(draft: Draft, matching: Matching, changes: Change[]): void {
  const format = matching.after;
  const refs = nodeRefsIn(format).filter(
    ({ node, field }) =>
      !changes.some(
        ({ after, fields }) => after?.handle === node && fields.some(({ path }) => path[1] === field.pick.entry),
      ),
  );
  revert(draft, matching, ...changes);
  restoreNodeRefs({ format, draft, note: () => {} }, refs);
}

/** Candidates that pass the test together, each found by bisection. It favors early ones. None if even all do not pass. */
function minimalSubset<T>(passes: (some: T[]) => boolean, candidates: T[]): T[] {
  const needed: T[] = [];
  let rest = candidates;
  do {
    const passesWith = (count: number): boolean => passes([...needed, ...rest.slice(0, count)]);
    let [low, high] = [0, 1];
    while (!passesWith(high)) {
      if (high >= rest.length) return [];
      [low, high] = [high, Math.min(2 * high, rest.length)];
    }
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (passesWith(middle)) high = middle;
      else low = middle;
    }
    needed.push(rest[high - 1]!);
    rest = rest.slice(0, high - 1);
  } while (rest.length && !passes(needed));
  return needed;
}
