// Lets links lead into archives: the document's own, and those named as `yard.tpz|assets/0_fox.glb`.
import { messageOf, UserError } from '../errors';
import type { AssetSource } from '../model/files/assets';
import type { Archive } from './archive';
import { splitEntryLink } from './names';

/** The archive that a document is in, and its file's name. */
export interface OwnArchive {
  name: string;
  archive: Archive;
}

export interface ArchiveAssets extends AssetSource {
  ownArchive?: () => Promise<OwnArchive | undefined>;
}

export interface ArchiveAccess {
  ownArchive?: () => Promise<OwnArchive | undefined>;
  /** Reads an archive that exists. It asks no allowlist, since the answer may only be whether an entry is there. */
  open(link: string): Promise<Archive>;
  /** Rejects if the archive's content must not be read. */
  admit?(link: string): Promise<void>;
}

/** An entry of the document's own archive comes before a file beside it, as in threepp. */
export function withArchives(files: AssetSource, access: ArchiveAccess): ArchiveAssets {
  const { ownArchive } = access;
  const own = async (): Promise<Archive | undefined> => (await ownArchive?.())?.archive;

  /** A file's own name may hold a bar, so that file comes first. */
  async function partsOf(link: string): Promise<[string, string] | undefined> {
    const parts = splitEntryLink(link);
    return parts && !(await files.exists(link)) && (await files.exists(parts[0])) ? parts : undefined;
  }

  async function entryAt([link, entry]: [string, string]): Promise<Uint8Array> {
    const archive = await access.open(link).catch((error: unknown) => {
      throw new UserError(`${link} could not be read. ${messageOf(error)}`);
    });
    const bytes = archive.get(entry);
    if (!bytes) throw new UserError(`${link} has no entry ${entry}. Restore it or correct the path.`);
    return bytes;
  }

  return {
    ...files,
    ownArchive,
    async exists(link) {
      const parts = await partsOf(link);
      return parts
        ? entryAt(parts).then(Boolean, () => false)
        : Boolean((await own())?.get(link)) || files.exists(link);
    },
    async read(link) {
      const parts = await partsOf(link);
      if (parts) await access.admit?.(parts[0]);
      const entry = parts ? await entryAt(parts) : (await own())?.get(link);
      // A copy, because a reader may change its bytes or hand them to another thread.
      return entry ? entry.slice() : files.read(link);
    },
    list: async (link) => [...new Set([...((await own())?.list(link) ?? []), ...(await files.list(link))])],
  };
}
