// A description is parsed synchronously, since a script's `URDFLoader.load` cannot wait. So its files are cached.
import { messageOf, UserError } from '../../../../core/errors';
import { textOf } from '../../../../core/io/import/text';
import { folderOf, normalPath } from '../../../../core/model/files/assets';
import { whyNotFound, type RobotFiles } from './robot-files';

export interface TextFile {
  path: string;
  text: string;
}

/** A file that has not been fetched yet. */
export class NotCached extends Error {
  constructor(
    readonly link: string,
    readonly fetch: () => Promise<void>,
  ) {
    super(`${link} has not been read.`);
  }
}

/** Caches the result of loading each name, or its error. */
export class FileCache<T> {
  private readonly items = new Map<string, T | UserError>();

  constructor(private readonly load: (name: string, owner: string) => Promise<T>) {}

  /** @throws NotCached */
  take(name: string, owner: string): T {
    const key = JSON.stringify([name, normalPath(folderOf(owner))]);
    const item = this.items.get(key);
    if (item instanceof UserError) throw item;
    if (item !== undefined) return item;
    throw new NotCached(name, async () => {
      this.items.set(key, await this.load(name, owner).catch((error: unknown) => new UserError(messageOf(error))));
    });
  }
}

/** What a xacro file may ask for: the text of a file, and the paths that a glob matches. */
export interface XacroFiles {
  texts: FileCache<TextFile>;
  globs: FileCache<string[]>;
}

export function xacroFilesOf(files: RobotFiles): XacroFiles {
  const texts = new FileCache(async (name, owner) => {
    const search = await files.find(name, owner);
    if (!search.path) throw new UserError(whyNotFound(name, search));
    const bytes = await files.assets.read(search.path);
    try {
      return { path: search.path, text: textOf(bytes) };
    } catch (error) {
      throw new UserError(`${search.path} could not be read. ${messageOf(error)}`);
    }
  });
  return { texts, globs: new FileCache((pattern, owner) => files.matching(pattern, owner)) };
}

/** Runs `work` again each time that it misses a file, with that file fetched. */
export async function withFetching<T>(work: () => T): Promise<T> {
  for (;;) {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof NotCached)) throw error;
      await error.fetch();
    }
  }
}
