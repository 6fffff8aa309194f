// A diff as text, as Markdown and as JSON.
import { formatPath, type Json, type JsonObject } from '../../document/json';
import { labelOf } from '../../model/nodes/format';
import { titleOf, type Change } from '../records/change';
import { lineDiff } from '../records/lines';
import { idOf, isEntry } from '../records/records';
import { isPrimaryCopy } from '../records/repeated-values';
import { counted } from '../records/words';
import type { Comparison } from './diff';

/** A longer value, such as a terrain's heights, is left out of the JSON. */
const MAX_JSON_VALUE_LENGTH = 2000;
/** GitHub refuses a comment of more than 65,536 characters. */
const MAX_MARKDOWN_LENGTH = 60_000;

export const oneLine = (text: string): string => text.replace(/[\r\n]+/g, ' ');

/** Summarizes the consequences folded under a change. Empty for bookkeeping, such as a counter. */
export function foldedText({ folded, fields }: Change): string {
  if (isPrimaryCopy(fields[0]?.path)) return '';
  const names = new Set(folded.flatMap(({ nodes }) => nodes.filter(({ parent }) => parent)));
  return names.size ? `rebuilds ${counted(names.size, 'node')}` : '';
}

const textOf = (change: Change): string =>
  foldedText(change) ? `${change.text} (${foldedText(change)})` : change.text;

const unified = ({ lines }: Change): string[] =>
  lines ? lineDiff(lines.before, lines.after).map(({ sign, text }) => (sign === '@' ? `@@ ${text}` : sign + text)) : [];

export function summaryOf(changes: readonly Change[]): string {
  const count = (kind: string): number => changes.filter((change) => change.kind === kind).length;
  const counts = {
    added: count('added'),
    removed: count('removed'),
    changed: changes.length - count('added') - count('removed'),
  };
  const parts = Object.entries(counts).flatMap(([word, n]) => (n ? [`${n.toLocaleString('en-US')} ${word}`] : []));
  return parts.join(', ') || 'No changes';
}

export function textReport({ changes }: Comparison): string[] {
  return changes.flatMap((change) => [
    oneLine(`${titleOf(change)}: ${textOf(change)}`),
    ...unified(change).map((line) => `    ${line}`),
  ]);
}

/** Text from a file stays text: it makes no markup, no link and no mention. */
const escaped = (text: string): string =>
  oneLine(text)
    .replace(/[\\`*_[\]|~$]/g, '\\$&')
    .replace(/[&<>]/g, (mark) => ({ '&': '&amp;', '<': '&lt;', '>': '&gt;' })[mark]!)
    .replace(/@(?=\w)|:(?=\/\/)|(?<=www)\./g, '$&&#8203;');

export function markdownReport({ changes, notes }: Comparison, title: string): string[] {
  const lines = [`### ${escaped(title)}`, '', `${summaryOf(changes)}.`, ...notes, ''];
  let length = 0;
  for (const [i, change] of changes.entries()) {
    const code = unified(change);
    const fence = '`'.repeat(
      code.flatMap((line) => line.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), 3),
    );
    const block = code.length ? [`${fence}diff`, ...code, fence].map((line) => `  ${oneLine(line)}`) : [];
    const item = [`- **${escaped(titleOf(change).trim())}**: ${escaped(textOf(change))}`, ...block];
    length += item.join('\n').length + 1;
    if (length > MAX_MARKDOWN_LENGTH) return [...lines, `- … and ${counted(changes.length - i, 'more change')}`];
    for (const line of item) lines.push(line);
  }
  return lines;
}

export function jsonReport({ changes, notes, matching }: Comparison): JsonObject {
  const ifShort = (value: Json | undefined): Json | undefined =>
    value !== undefined && JSON.stringify(value).length <= MAX_JSON_VALUE_LENGTH ? value : undefined;
  const entryOf = (change: Change): JsonObject => {
    const { kind, subject, section, text, fields, nodes, folded, lines } = change;
    const [format, record] = change.after ? [matching.after, change.after] : [matching.before, change.before];
    return {
      kind,
      node: subject,
      id: (record && idOf(format, record)) || undefined,
      section,
      text,
      fields: fields.map(({ path, before, after }) => ({
        path: formatPath(path),
        before: ifShort(before),
        after: ifShort(after),
      })),
      affects: record && isEntry(record) ? nodes.map((node) => labelOf(format, node)) : undefined,
      lines: lines && unified(change),
      derived: folded.length ? folded.map(entryOf) : undefined,
    };
  };
  return { same: !changes.length, changes: changes.map(entryOf), notes };
}
