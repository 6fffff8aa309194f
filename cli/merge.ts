import { titleOf } from '../core/compare/change';
import { merge } from '../core/compare/merge/merge';
import { oneLine } from '../core/compare/report';
import { readVersion } from '../core/compare/versions';
import { counted } from '../core/compare/words';
import { sameBytes } from '../core/document/bytes';
import { messageOf, UserError } from '../core/errors';
import { openFile } from '../core/formats/open';
import { writeAtomically } from '../core/node/atomic-write';
import { about, parseArguments, printable, readBytes, UsageError, type Command } from './command';
import { isNoFile } from './diff';

export type Sides = [base: string, ours: string, theirs: string];

/** @param names What to call each file in a message. @returns The number of conflicts. */
export async function mergeFiles(files: Sides, names: Sides, output: string, shownName: string): Promise<number> {
  const read = <T>(i: number, present: (bytes: Uint8Array) => T): Promise<T> =>
    about(names[i]!, async () => present(isNoFile(files[i]!) ? new Uint8Array() : await readBytes(files[i]!)));
  const { ours, original, conflicts, notes } = await (async () => {
    // Git gives an empty base where both sides have added the file.
    const base = await read(0, (bytes) => (bytes.length ? readVersion(bytes) : undefined));
    const [ours, original] = await read(1, (bytes) => [openFile(bytes), bytes] as const);
    const theirs = await read(2, readVersion);
    return { ours, original, ...(await about(shownName, () => merge(base, ours, theirs))) };
  })().catch((error: unknown) => {
    throw new UserError(`${messageOf(error)}\nNothing was merged, and no file was changed.`);
  });

  const bytes = ours.document.bytes();
  if (output !== files[1] || !sameBytes(bytes, original)) await writeAtomically(output, bytes);
  const lines = conflicts.flatMap((conflict) => [
    `Conflict in ${titleOf(conflict)}: ${conflict.text}`,
    `    ours:   ${conflict.ours.text}`,
    `    theirs: ${conflict.theirs.text}`,
  ]);
  if (lines.length) console.log(printable(lines.map(oneLine).join('\n')));
  if (conflicts.length)
    notes.push(`${counted(conflicts.length, 'conflict')}. Ours was kept at each, and the rest is merged.`);
  for (const note of notes) console.error(printable(oneLine(`${shownName}: ${note}`)));
  return conflicts.length;
}

export const mergeCommand: Command = {
  usage: `Usage: scenewright merge BASE OURS THEIRS [-o OUT]

Merges what OURS and THEIRS have each changed since BASE, by node and by field, into OURS.
At a conflict ours is kept, so the result is always a whole file with no markers.
Exits with 0 if it is clean, 1 if there are conflicts, and 2 on trouble.

  -o, --output OUT       Write to OUT, and leave OURS as it is`,
  failureCode: 2,

  async run(args) {
    const { values, positionals } = parseArguments(args, { output: { type: 'string', short: 'o' } });
    if (positionals.length !== 3 || positionals.includes('')) throw new UsageError('Name three files.');
    if (values.output === '') throw new UsageError('-o takes the name of a file.');
    const files = positionals as Sides;
    const output = values.output ?? files[1];
    return (await mergeFiles(files, files, output, output)) ? 1 : 0;
  },
};
