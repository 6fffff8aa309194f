// What a command or the API may replace, and how it writes.
import fs from 'node:fs/promises';
import path from 'node:path';
import { newArchive } from '../../core/archive/archive';
import { isArchiveName, isZip, mayHoldScene } from '../../core/archive/names';
import { readStoredVersion } from '../../core/archive/open';
import { UserError } from '../../core/errors';
import type { FormatKind } from '../../core/model/nodes/format';
import { documentsOf, requireKind, type OutputKind } from '../../core/model/output-kinds';
import { contentOf, saving } from '../../core/node/atomic-write';
import { assetsBeside, writableAssetsBeside } from '../../core/node/disk-assets';
import { Inputs } from '../../core/node/inputs';
import { updateFile } from '../../core/node/locked-write';
import { realPathOf } from '../../core/node/real-path';
import { bytesForCopy } from '../../core/node/save-copy';
import { allowlistAround } from './allowlists';

const ARCHIVE: OutputKind = { name: 'a threepp archive', matches: mayHoldScene };

export interface DocumentWrite {
  /** The file that the document came from, where its links start. */
  from: string;
  /** `from` by default, for an edit in place. */
  to?: string;
  /** What else it is made from. */
  inputs?: Inputs;
  /** `from` may be a version that a tool has put in a temporary folder, away from its linked files. */
  mayBeExtracted?: boolean;
  /** What it may replace elsewhere. By default, a document of its own kind. */
  replaces?: (kind: FormatKind) => OutputKind;
}

/**
 * Writes a scene, a world or a prefab. Elsewhere, its links are rebased as by Save As.
 * @param make Gives the document's bytes. For an edit in place it is handed what the file holds, if it exists, and runs
 * again if another writer changes that meanwhile.
 */
export async function writeDocument(
  { from, to = from, inputs = new Inputs(), replaces = documentsOf, mayBeExtracted }: DocumentWrite,
  make: (current?: Uint8Array) => Promise<Uint8Array> | Uint8Array,
): Promise<void> {
  if (await isSameName(from, to)) {
    // A missing folder cannot be locked, and `make` has the better error for it.
    if (!(await fs.stat(path.dirname(to)).catch(() => undefined))?.isDirectory()) await make();
    return updateFile(to, async (current) => {
      const bytes = await make(current);
      await inputs.requireApart(to);
      return !current?.length && isArchiveName(to) && !isZip(bytes) ? newArchive(bytes) : bytes;
    });
  }
  await new Inputs([from]).requireApart(to);
  const bytes = await make();
  await updateFile(to, async (existing) => {
    if (existing?.length) {
      const format = await readStoredVersion(bytes);
      await inputs.addUsedBy(format, from);
      await inputs.requireApart(to);
      requireKind(to, existing, isArchiveName(to) ? ARCHIVE : replaces(format.kind));
    }
    const own = assetsBeside(from, await allowlistAround(from, []));
    return bytesForCopy(bytes, path.basename(to), { from: own, to: writableAssetsBeside(to), mayBeExtracted });
  });
}

/** Writes a file that is no document, such as a GLB or a picture. */
export function writeOutput(output: string, bytes: Uint8Array, kind: OutputKind, inputs: Inputs): Promise<void> {
  return updateFile(output, async (existing) => {
    await inputs.requireApart(output);
    requireKind(output, existing, kind);
    return bytes;
  });
}

/** Makes the checks of `writeOutput` before the slow work, with the inputs that are known so far. */
export async function checkOutput(output: string, kind: OutputKind, inputs: Inputs): Promise<void> {
  requireKind(output, await existingOutput(inputs, output), kind);
}

/** What `output` holds now: nothing if it is new or empty. */
export async function existingOutput(inputs: Inputs, output: string): Promise<Uint8Array | undefined> {
  await inputs.requireApart(output);
  if ((await fs.stat(output).catch(() => undefined))?.isDirectory())
    throw new UserError(`${output}: This is a folder. Name a file in it.`);
  const existing = await saving(output, () => contentOf(output));
  return existing?.length ? existing : undefined;
}

/** Whether both are the same directory entry. A link to a file is not, since writing to it should not change the file. */
export async function isSameName(a: string, b: string): Promise<boolean> {
  const [first, second] = await Promise.all(
    [a, b].map(async (file) => path.join(await realPathOf(path.dirname(file)), path.basename(file))),
  );
  return !path.relative(first!, second!);
}
