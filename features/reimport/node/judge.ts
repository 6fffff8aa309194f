// Decides each field three ways, and gathers what the user must be told.
import { addTo } from '../../../core/collections';
import type { Digests } from '../../../core/io/import/fingerprints';

/** `reset` gives up the user's changes to what the file brings. `unrecorded` has no record to tell them by. */
export type Policy = 'merge' | 'reset' | 'unrecorded';

/** As the last import gave it, as the scene has it, and as the file gives it now. */
export type Versions<T> = readonly [base: T, mine: T, theirs: T];

export const fieldOf = ([base, mine, theirs]: Versions<Digests>, field: string): Versions<string | undefined> => [
  base.get(field),
  mine.get(field),
  theirs.get(field),
];

const TOPICS = {
  lost: (file: string) => `${file} has no place for these changes of yours, so they are lost`,
  emptied: (file: string) => `${file} no longer has these parts. Each stays as an empty node, for what depends on it`,
  conflict: (file: string) => `You and ${file} have both changed these. Yours are kept`,
  differing: (file: string) =>
    `There is no record of this model's import, so whatever differs from ${file} is kept as your change. To take the file's, re-import with a reset`,
  unknown: (file: string) => `These are not in ${file}, and are kept as your own nodes`,
  added: (file: string) => `These are added from ${file}. If you had deleted them, delete them again`,
  skipped: (file: string) => `These new parts of ${file} are left out, since the part above them is not in the model`,
  outside: (file: string) => `${file} has changed these parts, which are now outside the model and stay as they were`,
  restored: () => 'These deleted parts are back, since a skin needs them',
  clips: (file: string) => `${file} no longer has these clips`,
  replaced: () => "The geometry of these was extracted, or may have been your own. It is now the file's, embedded",
};

export class Judge {
  private readonly found = new Map<string, [subject: string, field: string][]>();

  constructor(readonly policy: Policy) {}

  /** Whether the file's value replaces the scene's. */
  takes([base, mine, theirs]: Versions<string | undefined>, subject: string, field: string): boolean {
    if (mine === theirs) return false;
    if (this.policy === 'reset') return true;
    if (this.policy === 'merge' && (base === mine || base === theirs)) return base === mine;
    this.keep(subject, field);
    return false;
  }

  /** Tells of a change in the file that is not taken. */
  keep(subject: string, field: string): void {
    this.tell(this.policy === 'unrecorded' ? 'differing' : 'conflict', subject, field);
  }

  tell(topic: keyof typeof TOPICS, subject: string, field = ''): void {
    addTo(this.found, topic, [subject, field]);
  }

  /** The gravest first. */
  notes(file: string): string[] {
    return Object.entries(TOPICS).flatMap(([topic, wording]) => {
      const fields = new Map<string, string[]>();
      for (const [subject, field] of this.found.get(topic) ?? []) addTo(fields, subject, field);
      const items = [...fields].map(
        ([subject, all]) => `"${subject}"${all[0] ? ` (${[...new Set(all)].join(', ')})` : ''}`,
      );
      return items.length ? `${wording(file)}: ${items.join(', ')}.` : [];
    });
  }
}
