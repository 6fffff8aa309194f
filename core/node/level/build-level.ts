// The caller's side of building a level. The work is done on the converter's thread.
import path from 'node:path';
import { fileOfLink } from '../../archive/names';
import { UserError } from '../../errors';
import type { LevelSettings } from '../../io/level-steps';
import type { Provenance } from '../../model/credits/provenance';
import { isRemotePath, type AssetSource } from '../../model/files/assets';
import type { Need } from '../../model/needs';
import type { Format } from '../../model/nodes/format';
import { filesUsedBy } from '../../model/used-files';
import { expandFile } from '../../prefabs/expand';
import { spawnableIn, withSpawnable } from '../../runtime/spawnable';
import { convert } from '../converter';
import { assetsBeside } from '../disk-assets';
import type { PathAllowlist } from '../path-allowlist';

export interface LevelOptions extends LevelSettings {
  /** The folder of Scenewright's built files. */
  dist: string;
  /** Where the document's links lead. By default, to the disk beside `file`. */
  assets?: AssetSource;
  /** Guards the default `assets`. Put the call inside its `around`, which words the refusal. */
  allowlist?: PathAllowlist;
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

export interface BuiltLevel {
  /** JSON text. The files lie beside it. */
  manifest: string;
  /** By name, which is a hash of the bytes. `part` groups them for a report of sizes. */
  files: Map<string, { bytes: Uint8Array; part: string }>;
  needs: Set<Need>;
  credits: Provenance[];
  /** The absolute paths that were read, with `file`. */
  inputs: string[];
  /** The links of the files that ship because a script may open them. Show them to the user. */
  scriptFiles: string[];
  warnings: string[];
}

/**
 * Builds the document as it is in `format`, saved or not. It runs none of the document's code.
 * @param file The document's path.
 * @throws UserError that names a linked file which is missing or broken.
 */
export async function buildLevel(format: Format, file: string, options: LevelOptions): Promise<BuiltLevel> {
  const { assets = assetsBeside(file, options.allowlist), textureSize, textureFormat, wheelFolder, include } = options;
  const inputs = new Set([path.resolve(file)]);
  async function read(link: string): Promise<Uint8Array> {
    const bytes = await assets.read(link);
    if (!isRemotePath(link)) inputs.add(path.resolve(file, '..', fileOfLink(link).replaceAll('\\', '/')));
    return bytes;
  }
  const noted: AssetSource = {
    read,
    list: (link) => assets.list(link),
    exists: (link) => assets.exists(link),
    folder: () => assets.folder(),
  };
  const settings = { textureSize, textureFormat, wheelFolder, include };
  const expanded = await expandFile(format.tree.root.value, noted);
  const job = { kind: 'level', file: withSpawnable(expanded, await spawnableIn(expanded, noted)), settings } as const;
  const level = await convert<Omit<BuiltLevel, 'inputs'>>(job, 'The scene', { ...options, assets: noted }).catch(
    async (error: unknown) => {
      throw error instanceof UserError ? await withOtherMissingFiles(error, format, assets) : error;
    },
  );
  return { ...level, inputs: [...inputs].sort() };
}

/** A build stops at the first missing file, and a folder that has moved takes many with it. */
async function withOtherMissingFiles(error: UserError, format: Format, assets: AssetSource): Promise<UserError> {
  const missing: string[] = [];
  for (const link of new Set(await filesUsedBy(format, assets))) if (!(await assets.exists(link))) missing.push(link);
  const others = missing.filter((link) => !error.message.includes(link));
  if (!others.length || others.length === missing.length) return error;
  return new UserError(`${error.message} These are missing too: ${others.join(', ')}.`);
}
