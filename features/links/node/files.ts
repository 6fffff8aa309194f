// Files by their absolute paths, as they are on either side of a move.
import path from 'node:path';
import { getOrInsert } from '../../../core/collections';
import { guardedAssets, type AssetSource, type FileAccess } from '../../../core/model/files/assets';
import { realPathOf } from '../../../core/node/real-path';

/** The files that are searched, and the way to any file. */
export interface Workspace extends FileAccess {
  /** @param extensions In lower case. Without them, every file. */
  find(extensions?: readonly string[]): Promise<string[]>;
  /** The name of a file in a message. */
  show: (file: string) => string;
}

/** Equal for all spellings of a path. Windows and macOS ignore case. */
export const keyOf = (file: string): string =>
  process.platform === 'linux' ? file.normalize() : file.normalize().toLowerCase();

export const resolveLink = (folder: string, link: string): string => path.resolve(folder, link.replaceAll('\\', '/'));

/** The steps from `top` down to `file`. Nothing if `file` is neither `top` nor below it. */
export function stepsBelow(top: string, file: string): string[] | undefined {
  const [above, steps] = [top, file].map((each) => each.split(path.sep).filter(Boolean)) as [string[], string[]];
  return above.every((step, i) => keyOf(step) === keyOf(steps[i] ?? '')) ? steps.slice(above.length) : undefined;
}

/** The entry itself, which may be a symbolic link, in its real folder. */
export const realEntryOf = async (file: string): Promise<string> =>
  path.join(await realPathOf(path.dirname(file)), path.basename(file));

/** `realPathOf` for one search, in which many links lead to one file. */
export function cachedRealPaths(): (file: string) => Promise<string> {
  const known = new Map<string, Promise<string>>();
  return (file) => getOrInsert(known, file, () => realPathOf(file).catch(() => file));
}

export function assetsBesideIn(files: FileAccess, file: string): AssetSource {
  const folder = path.dirname(file);
  return guardedAssets({
    folder,
    isFile: (link) => files.isFile(resolveLink(folder, link)),
    read: (link) => files.read(resolveLink(folder, link)),
    list: (link) => files.list(resolveLink(folder, link)),
  });
}

export const isFileIn = (files: FileAccess, file: string): Promise<boolean> =>
  assetsBesideIn(files, file).exists(path.basename(file));

/** Renames of files or folders, one after another. */
export class Moves {
  constructor(readonly pairs: readonly (readonly [from: string, to: string])[]) {}

  get reversed(): Moves {
    return new Moves(this.pairs.map(([from, to]) => [to, from] as const).reverse());
  }

  /** Where a file is afterward. */
  apply(file: string): string {
    return this.pairs.reduce((at, [from, to]) => {
      const steps = stepsBelow(from, at);
      return steps ? path.join(to, ...steps) : at;
    }, file);
  }

  /** The files as they would be afterward. */
  over(files: FileAccess): FileAccess {
    const { reversed } = this;
    const at =
      <T>(use: (file: string) => Promise<T>) =>
      async (file: string): Promise<T> => {
        const origin = reversed.apply(file);
        if (keyOf(this.apply(origin)) !== keyOf(file)) throw new Error(`${file} has moved away.`);
        return use(origin);
      };
    const list = async (folder: string): Promise<string[]> => {
      const stayed = await at((origin) => files.list(origin))(folder).catch(() => []);
      const arrived = this.pairs.map(([, to]) => to).filter((to) => keyOf(path.dirname(to)) === keyOf(folder));
      const isThere = (name: string): boolean =>
        keyOf(this.apply(reversed.apply(path.join(folder, name)))) === keyOf(path.join(folder, name));
      return [...new Set([...stayed, ...arrived.map((to) => path.basename(to))])].filter(isThere);
    };
    return { isFile: at((file) => files.isFile(file)), read: at((file) => files.read(file)), list };
  }
}
