import path from 'node:path';
import { entryChanges } from '../core/archive/entry-changes';
import { archiveOf, readStoredVersion } from '../core/archive/open';
import { diff, type Comparison } from '../core/compare/diff/diff';
import { jsonReport, markdownReport, textReport } from '../core/compare/diff/report';
import { stringifyExact } from '../core/document/exact-numbers';
import { isLfsPointer } from '../core/document/parse';
import { UserError } from '../core/errors';
import type { AssetSource } from '../core/model/files/assets';
import type { Format } from '../core/model/nodes/format';
import { assetsBeside } from '../core/node/disk-assets';
import { Repository } from '../core/node/git';
import { expandFormat } from '../core/prefabs/expand';
import { linksIn } from '../core/prefabs/sources';
import { about, parseArguments, printable, readBytes, SWITCH, UsageError, type Command } from '../kit/cli/command';

/** How git names the side that a new or a deleted file lacks. */
export const isNoFile = (file: string): boolean => /^(\/dev\/null|nul)$/i.test(file);

/** Where to resolve a Git LFS pointer: in the file's repository or, for a copy outside any, in that of the current folder. */
export async function repositoryFor(file: string): Promise<Repository | undefined> {
  return (await Repository.around(path.resolve(file, '..'))) ?? Repository.around(process.cwd());
}

/** Follows a Git LFS pointer, which is what `git show` gives for a version that is kept there. */
export async function readContent(file: string, known?: Uint8Array): Promise<Uint8Array> {
  const bytes = known ?? (await readBytes(file));
  const repository = isLfsPointer(bytes) && (await repositoryFor(file));
  return repository ? repository.followPointer(bytes, 'this file') : bytes;
}

/** @param name What to call the file in a message. */
export async function versionAt(file: string, name = file): Promise<Format | undefined> {
  return isNoFile(file) ? undefined : about(name, async () => readStoredVersion(await readContent(file)));
}

/** Both with their prefabs expanded, unless one of those cannot be read. Overrides are then compared as they are stored. */
export async function expandedPair(
  versions: (Format | undefined)[],
  assets: AssetSource[],
): Promise<(Format | undefined)[]> {
  try {
    const expanded = await Promise.all(versions.map(async (format, i) => format && expandFormat(format, assets[i]!)));
    return expanded.some((format) => format?.kind === 'scene' && linksIn(format.tree.root.value).length)
      ? versions
      : expanded;
  } catch (error) {
    if (error instanceof UserError) return versions;
    throw error;
  }
}

export function printLines(lines: string[]): void {
  if (lines.length) console.log(printable(lines.join('\n')));
}

export const diffCommand: Command = {
  usage: `Usage: scenewright diff OLD NEW [--json | --markdown]

Lists what has changed between two scenes, worlds or prefabs, and runs none of their code.
Either may be /dev/null. Exits with 0 if they are the same, 1 if they differ, and 2 on trouble.

  --json          Print one JSON object
  --markdown      Print Markdown, for a pull request`,
  failureCode: 2,

  async run(args) {
    const { values, positionals } = parseArguments(args, { json: SWITCH, markdown: SWITCH });
    const [old, file] = positionals;
    if (!old || !file || positionals.length > 2 || (isNoFile(old) && isNoFile(file)))
      throw new UsageError('Name two files.');
    if (values.json && values.markdown) throw new UsageError('Choose --json or --markdown, and not both.');
    // A copy that git has written elsewhere has no prefabs beside it, and borrows those of the other file.
    const beside = (own: string, other: string): AssetSource => {
      const [first, second] = [assetsBeside(own), assetsBeside(other)];
      return { ...first, read: (link) => first.read(link).catch(() => second.read(link)) };
    };
    const versions = [await versionAt(old), await versionAt(file)];
    const [before, after] = await expandedPair(versions, [beside(old, file), beside(file, old)]);
    const comparison: Comparison = await about(`${old} and ${file}`, () => diff(before, after));
    const [was, is] = versions.map((format) => format && archiveOf(format));
    if (was && is) comparison.changes.push(...entryChanges(was, is));
    if (values.json) console.log(stringifyExact(jsonReport(comparison)));
    else if (values.markdown) printLines(markdownReport(comparison, after ? file : old));
    else {
      printLines(textReport(comparison));
      for (const note of comparison.notes) console.error(note);
    }
    return comparison.changes.length ? 1 : 0;
  },
};
