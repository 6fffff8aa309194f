// Puts a site in a folder. At every moment the folder holds a site that works: the earlier one, or the new.
import fs from 'node:fs/promises';
import path from 'node:path';
import { sameBytes } from '../../../core/document/bytes';
import { messageOf, UserError } from '../../../core/errors';
import { codeOf, contentOf, saving, writeAtomically } from '../../../core/node/atomic-write';
import { withLock } from '../../../core/node/locked-write';
import { isSameFile, realPathOf } from '../../../core/node/real-path';
import { decodeRecord, digestOf, encodeRecord, RECORD, recordOf, type BuildRecord } from './record';
import type { SiteFiles } from './site';

/** A lock, a temporary file of a write that was killed, and what macOS puts in any folder that it shows. */
const LOCK_OR_LITTER = /^(\.scenewright-[\da-f-]+\.(lock|tmp)|\.DS_Store)$/;
const TEMPORARY = /^\.scenewright-[\da-f]{12}-[\da-f]{12}\.tmp$/;

/** @returns What an earlier build wrote there. It is empty for a folder that is new or empty. */
export async function requireSiteFolder(folder: string): Promise<BuildRecord> {
  const names = await fs.readdir(folder).catch((error: unknown) => {
    if (codeOf(error) === 'ENOENT') return [];
    const reason = codeOf(error) === 'ENOTDIR' ? 'This is a file.' : messageOf(error);
    throw new UserError(`${folder}: ${reason} Name a new or empty folder.`);
  });
  if (names.every((name) => LOCK_OR_LITTER.test(name))) return new Map();
  const bytes = await saving(RECORD, () => contentOf(path.join(folder, RECORD)));
  const record = bytes && decodeRecord(bytes);
  if (record) return record;
  throw new UserError(
    `${folder}: This folder has files and is not an earlier build, so nothing was written. Name a new or empty folder.`,
  );
}

/** @param inputs The files that the site is made from. */
export async function writeSite(folder: string, files: SiteFiles, inputs: readonly string[]): Promise<void> {
  await requireSiteFolder(folder);
  await saving(folder, () => fs.mkdir(folder, { recursive: true }));
  const root = await realPathOf(folder);
  const at = (name: string): string => path.join(root, name);
  const isInput = async (name: string): Promise<boolean> =>
    (await Promise.all(inputs.map((input) => isSameFile(input, at(name))))).includes(true);
  const isBehindLink = async (name: string): Promise<boolean> => (await realPathOf(at(name))) !== at(name);

  await withLock(at(RECORD), async () => {
    const [earlier, record] = [await requireSiteFolder(folder), recordOf(files)];
    const isOurs = (name: string, bytes: Uint8Array | undefined): boolean =>
      Boolean(bytes && earlier.get(name)?.includes(digestOf(name, bytes)));

    // 1. Every refusal comes before the first write.
    const refusal = (name: string, why: string) =>
      new UserError(`${path.join(folder, name)}: ${why}, so nothing was written. Move it, or name another folder.`);
    const changed: string[] = [];
    for (const name of [RECORD, ...files.keys()]) {
      if (await isBehindLink(name)) throw refusal(name, 'This is a symbolic link, or lies behind one');
      const existing = await saving(name, () => contentOf(at(name)));
      if (name === RECORD || (existing && sameBytes(existing, files.get(name)!.bytes))) continue;
      changed.push(name);
      if (!(await fs.stat(at(name)).catch(() => undefined))) continue;
      if (await isInput(name)) throw refusal(name, 'The input uses this file');
      if (!isOurs(name, existing))
        throw refusal(
          name,
          earlier.has(name) ? 'This file has changed since it was built' : 'No build wrote this file',
        );
    }

    // 2. The record claims both builds, so that the next one can finish or tidy whatever this one leaves.
    const both = new Map(earlier);
    for (const [name, digests] of record) both.set(name, [...new Set([...(earlier.get(name) ?? []), ...digests])]);
    await writeAtomically(at(RECORD), encodeRecord(both));

    // 3. Hashed files disturb no earlier page. The pages come last, and switch the site over.
    const isPage = (name: string): number => Number(/\.(html|level\.json)$/.test(name));
    for (const name of changed.sort((a, b) => isPage(a) - isPage(b))) {
      await saving(name, () => fs.mkdir(path.dirname(at(name)), { recursive: true }));
      await writeAtomically(at(name), files.get(name)!.bytes);
    }

    // 4. A stale file that cannot be removed stays in the record, for the next build.
    for (const name of [...earlier.keys()].filter((each) => !files.has(each))) {
      const existing = await contentOf(at(name)).catch(() => undefined);
      if (!isOurs(name, existing) || (await isBehindLink(name)) || (await isInput(name))) continue;
      if (await isRenamedTo(name, files, at)) continue;
      await fs.rm(at(name)).catch(() => record.set(name, earlier.get(name)!));
    }
    for (const below of new Set([...files.keys()].map((name) => path.dirname(at(name)))))
      for (const name of await fs.readdir(below)) if (TEMPORARY.test(name)) await fs.rm(path.join(below, name));
    await writeAtomically(at(RECORD), encodeRecord(record));
  });
}

/** On a disk that ignores case, the stale `Yard.html` is the new `yard.html`. */
async function isRenamedTo(stale: string, files: SiteFiles, at: (name: string) => string): Promise<boolean> {
  const namesake = [...files.keys()].find((name) => name.toLowerCase() === stale.toLowerCase());
  return namesake !== undefined && isSameFile(at(namesake), at(stale));
}
