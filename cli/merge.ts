import { oneLine } from '../core/compare/diff/report';
import { merge } from '../core/compare/merge/merge';
import { titleOf } from '../core/compare/records/change';
import { counted } from '../core/compare/records/words';
import { fromUtf8, toUtf8 } from '../core/document/bytes';
import { isLfsPointer } from '../core/document/parse';
import { messageOf, UserError } from '../core/errors';
import { kindByName, openFile, readVersion, SCENE_NAME } from '../core/model/formats/open';
import type { FormatKind } from '../core/model/nodes/format';
import { documentKindOf, documentsOf, type OutputKind } from '../core/model/output-kinds';
import { Inputs } from '../core/node/inputs';
import { about, OUTPUT, parseArguments, printable, UsageError, type Command } from '../kit/cli/command';
import { isSameName, writeDocument } from '../kit/cli/outputs';
import { isNoFile, readContent, repositoryFor } from './diff';

export type Sides = [base: string, ours: string, theirs: string];

/** @param names What to call each file in a message. @returns The number of conflicts. */
export async function mergeFiles(files: Sides, names: Sides, output: string, shownName: string): Promise<number> {
  const read = <T>(i: number, present: (bytes: Uint8Array) => T, current?: Uint8Array): Promise<T> =>
    about(names[i]!, async () =>
      present(isNoFile(files[i]!) ? new Uint8Array() : await readContent(files[i]!, current)),
    );
  let { conflicts, notes }: ReturnType<typeof merge> = { conflicts: [], notes: [] };
  const merged = async (current?: Uint8Array): Promise<Uint8Array> => {
    // Git gives an empty base where both sides have added the file.
    const base = await read(0, (bytes) => (bytes.length ? readVersion(bytes) : undefined));
    const [ours, theirs] = [await read(1, openFile, current), await read(2, readVersion)];
    ({ conflicts, notes } = await about(shownName, () => merge(base, ours, theirs)));
    // A pointer that is merged in place stays one, as git expects of a merge driver.
    const repository = current && isLfsPointer(current) && (await repositoryFor(output));
    return repository ? repository.makePointer(ours.document.bytes()) : ours.document.bytes();
  };
  const inputs = new Inputs((await isSameName(files[1], output)) ? [] : files.filter((file) => !isNoFile(file)));
  const replaces = (kind: FormatKind): OutputKind => mergesOf(kind, output);
  await writeDocument({ from: files[1], to: output, inputs, replaces, mayBeExtracted: true }, (current) =>
    merged(current).catch((error: unknown) => {
      throw new UserError(`${messageOf(error)}\nNothing was merged, and no file was changed.`);
    }),
  );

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

/** A merge tool's output is the file in which git has left its markers. */
function mergesOf(kind: FormatKind, output: string): OutputKind {
  const whole = documentsOf(kind);
  const isNamedSo = kindByName(output) === kind && (kind !== 'scene' || SCENE_NAME.test(output));
  const isConflicted = (text: string): boolean => {
    const ours = text.replace(/^<{7}.*\r?\n([^]*?)^[|=]{7}[^]*?^>{7}.*\r?\n?/gm, '$1');
    return ours !== text && (isNamedSo || documentKindOf(toUtf8(ours)) === kind);
  };
  return { ...whole, matches: (bytes) => whole.matches(bytes) || isConflicted(fromUtf8(bytes)) };
}

export const mergeCommand: Command = {
  usage: `Usage: scenewright merge BASE OURS THEIRS [-o OUT]

Merges what OURS and THEIRS have each changed since BASE, by node and by field, into OURS.
At a conflict ours is kept, so the result is always a whole file with no markers.
Exits with 0 if it is clean, 1 if there are conflicts, and 2 on trouble.

  -o, --output OUT       Write to OUT, and leave OURS as it is. Only a file of their kind is replaced`,
  failureCode: 2,

  async run(args) {
    const { values, positionals } = parseArguments(args, { output: OUTPUT });
    if (positionals.length !== 3 || positionals.includes('')) throw new UsageError('Name three files.');
    if (values.output === '') throw new UsageError('-o takes the name of a file.');
    const files = positionals as Sides;
    const output = values.output ?? files[1];
    return (await mergeFiles(files, files, output, output)) ? 1 : 0;
  },
};
