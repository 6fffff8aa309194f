// CREDITS.md, for a document and for a pack.
import { digestOf } from '../../../core/digest';
import type { Provenance } from '../../../core/model/credits/provenance';
import { licenseLabel } from './pack';
import { isWebAddress } from './paths';

export const CREDITS_FILE = 'CREDITS.md';

const START_MARK = '<!-- scenewright credits for ';
const END_MARK = '<!-- scenewright credits end -->';
/** Lists a fingerprint of each line that we wrote, so that any other line in the section is the user's. */
const WRITTEN_MARK = '<!-- scenewright wrote ';
const TABLE_HEAD = ['| Item | Author | License | Source |', '|---|---|---|---|'];
const NOTHING = 'It uses nothing that states a credit.';
/** As sections without fingerprints say it. */
const NOTHING_FROM_PACKS = 'It uses nothing from a pack.';

/** Text from a pack must not become a link, an image or markup. */
const escaped = (text: string): string => text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|&#~]/g, '\\$&');

/** One table for each pack. */
function creditTables(items: readonly Provenance[], heading = '##'): string {
  const byTitle = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });
  const sorted = items.toSorted(
    (a, b) => byTitle(a.packTitle, b.packTitle) || byTitle(a.pack, b.pack) || byTitle(a.title, b.title),
  );
  const lines = sorted.flatMap(({ pack, packTitle, title, author, license, source }, i) => {
    const link = isWebAddress(source) ? `<${new URL(source).href.replaceAll('|', '%7C')}>` : '';
    const label = licenseLabel(license);
    const terms = label.includes(license) ? label : `${label}, ${license}`;
    const row = `| ${[title, author, terms].map(escaped).join(' | ')} | ${link} |`;
    if (pack === sorted[i - 1]?.pack) return row;
    return ['', `${heading} ${escaped(packTitle)}`, '', ...TABLE_HEAD, row];
  });
  return `${lines.join('\n')}\n`;
}

/** A Markdown formatter may pad a table and change its escapes, and a file in a code page has entities. */
function fingerprintOf(line: string): string {
  return digestOf(
    withEntities(line)
      .replace(/[\s\\]/g, '')
      .replace(/-+/g, '-'),
  ).slice(0, 8);
}

/** The same Markdown in ASCII. */
export const withEntities = (text: string): string =>
  text.replace(/\P{ASCII}/gu, (char) => `&#${char.codePointAt(0)};`);

const isRow = (line: string): boolean => /^\|(([^|\\]|\\.)*\|){4}\s*$/.test(line);

/** Without the headings and heads of our tables. */
function withoutTableHeads(lines: readonly string[]): string[] {
  const [head, rule] = TABLE_HEAD.map(fingerprintOf);
  const isHead = (at: number): boolean => fingerprintOf(lines[at] ?? '') === head;
  return lines.filter(
    (line, at) =>
      !isHead(at) && !(isHead(at - 1) && fingerprintOf(line) === rule) && !(line.startsWith('#') && isHead(at + 2)),
  );
}

const paragraphsOf = (lines: readonly string[]): string => lines.join('\n').replace(/^\n+|\n+$|(?<=\n\n)\n+/g, '');

/** A pack's CREDITS.md. @param own The one in its folder, whose tables may be those of an earlier build. */
export function packCredits(own: string, items: readonly Provenance[]): string {
  const lines = own.split(/\r?\n/);
  const others = withoutTableHeads(lines);
  const kept = others.length < lines.length ? others.filter((line) => !isRow(line)) : lines;
  return `${paragraphsOf(kept) || '# Credits'}\n${creditTables(items)}`;
}

/** One document's section of a CREDITS.md, as it is to be written into `existing`. */
export class CreditsUpdate {
  /** Outdated rows in a section without fingerprints, which we may have written, or the user. */
  readonly doubtful: string[] = [];
  private readonly section: string;
  private readonly newline: string;
  private readonly before: string;
  private readonly after: string;
  /** What the section holds that we do not know as ours. */
  private readonly foreign: string[] = [];

  constructor(existing: string, documentName: string, items: readonly Provenance[]) {
    const text = existing.trim() ? existing : '# Credits\n';
    const startMark = `${START_MARK}${encodeURIComponent(documentName).replaceAll('--', '-%2D')} -->`;
    const body = `## ${escaped(documentName)}\n${items.length ? creditTables(items, '###') : `\n${NOTHING}\n`}`;
    const written = distinctFingerprints(body.split('\n'));
    this.section = `${startMark}\n${body}\n${WRITTEN_MARK}${written.join(' ')} -->\n${END_MARK}`;
    const newline = (this.newline = text.includes('\r\n') ? '\r\n' : '\n');
    const start = text.lastIndexOf(startMark);
    const end = text.indexOf(END_MARK, start);
    if (start < 0 || end < 0 || text.lastIndexOf(START_MARK, end) !== start) {
      [this.before, this.after] = [text + newline.repeat(text.endsWith('\n') ? 1 : 2), newline];
      return;
    }
    [this.before, this.after] = [text.slice(0, start), text.slice(end + END_MARK.length)];
    const lines = text.slice(start + startMark.length, end).split(/\r?\n/);
    const listed = lines.find((line) => line.startsWith(WRITTEN_MARK));
    const ours = new Set([...written, ...(listed?.split(' ') ?? [fingerprintOf(NOTHING_FROM_PACKS)])]);
    this.foreign = (listed ? lines : withoutTableHeads(lines)).filter(
      (line) => line !== listed && !ours.has(fingerprintOf(line)),
    );
    if (!listed) this.doubtful = this.foreign.filter(isRow);
  }

  /** The whole file. The user's lines from inside the section follow it. */
  text(keepsDoubtful = true): string {
    const own = paragraphsOf(this.foreign.filter((line) => keepsDoubtful || !this.doubtful.includes(line)));
    return this.before + (own ? `${this.section}\n\n${own}` : this.section).replaceAll('\n', this.newline) + this.after;
  }
}

const distinctFingerprints = (lines: readonly string[]): string[] => [
  ...new Set(lines.filter(Boolean).map(fingerprintOf)),
];
