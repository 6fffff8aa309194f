import { TooLargeError } from '../../document/limits';
import { UserError } from '../../errors';

/** The files that a document links to. A path starts at the document's folder, unless it is absolute. */
export interface AssetSource {
  /** Rejects with a `UserError` that names the path. */
  read(path: string): Promise<Uint8Array>;
  /** The names in a folder; none if it is missing. */
  list(path: string): Promise<string[]>;
  exists(path: string): Promise<boolean>;
  /** The absolute path of the document's folder. Empty for a document that is nowhere. */
  folder(): Promise<string>;
  /** A model as self-contained three.js Object JSON, where there is an importer to make that. */
  readModel?(path: string): Promise<Uint8Array>;
  /** Set where files can be found only by name, as over HTTP. `list` then rejects. */
  readonly isUnlisted?: boolean;
}

/** Ends a message about what an unbuilt level on a web server cannot do. */
export const BUILD_THE_LEVEL = 'build the level, with "scenewright build" or scenewright/vite.';

export type ConvertingAssets = Required<Omit<AssetSource, 'isUnlisted'>>;

export interface WritableAssets extends AssetSource {
  /** Makes the folders on the way. */
  write(path: string, bytes: Uint8Array): Promise<void>;
}

/** What each front end supplies. Each method rejects for what is not there. */
export interface FileAccess {
  folder?: string;
  /** Only for a regular file: reading a device or a pipe might never end. */
  isFile(path: string): Promise<boolean>;
  read(path: string): Promise<Uint8Array>;
  list(path: string): Promise<string[]>;
}

export const isAbsolutePath = (path: string): boolean => /^([a-z]:)?[\\/]/i.test(path);

export function joinPath(folder: string, path: string): string {
  return !folder || isAbsolutePath(path) ? path : `${folder.replace(/[\\/]$/, '')}/${path}`;
}

export function folderOf(path: string): string {
  return path.replace(/[^\\/]*$/, '');
}

/** The first path into a home folder that a text holds. */
export const homePathIn = (text: string): string | undefined =>
  /(?<![\w.])(\/(home|Users)\/|[A-Z]:[\\/]+Users[\\/]+)[^\s"'\\/]+[\\/][^\s"']*/.exec(text)?.[0];

/** A URL or a network share. Opening a file must not reach either. */
export function isRemotePath(path: string): boolean {
  return /^([a-z][a-z\d+.-]+:|[\\/]{2})/i.test(path);
}

/** Adds the rules that every front end shares: no network, either slash, and either form of an accent. */
export function guardedAssets(access: FileAccess): AssetSource {
  const spellings = (path: string): string[] => {
    const forward = path.replaceAll('\\', '/');
    return isRemotePath(path) ? [] : [...new Set([forward, forward.normalize('NFC'), forward.normalize('NFD')])];
  };
  const locate = async (path: string): Promise<string | undefined> => {
    for (const spelling of spellings(path)) {
      if (await access.isFile(spelling).catch(() => false)) return spelling;
    }
    return undefined;
  };
  return {
    folder: () => Promise.resolve(access.folder ?? ''),
    exists: async (path) => (await locate(path)) !== undefined,
    list: async (path) => (isRemotePath(path) ? [] : access.list(path.replaceAll('\\', '/')).catch(() => [])),
    async read(path) {
      if (isRemotePath(path)) throw new UserError(`${path} is on the network, and only local files are read.`);
      const found = await locate(path);
      if (found === undefined) throw new UserError(`${path} was not found.`);
      return access.read(found).catch((error: unknown) => {
        throw new UserError(`${path} could not be read.${error instanceof TooLargeError ? ` ${error.message}` : ''}`);
      });
    },
  };
}

/** One spelling for each path, to compare by: forward slashes, composed accents, and no needless `.` or `..`. */
export function normalPath(path: string): string {
  const steps: string[] = [];
  for (const step of path.normalize('NFC').split(/[\\/]/)) {
    const last = steps.at(-1);
    if (step === '..' && last && last !== '..') steps.pop();
    else if (step !== '.' && (step || last === undefined)) steps.push(step);
  }
  return steps.join('/');
}

/** Whether a path could reach outside the folder that it starts in, on any system. */
export const leavesFolder = (path: string): boolean =>
  [path, normalPath(path)].some((spelling) => /^([\\/]|[a-z][a-z\d+.-]*:)|\0/i.test(spelling)) ||
  path.split(/[\\/]/).some((step) => /^\.\.[. ]*$/.test(step));

/** The file that a relative URL means. A browser decodes `%20` and drops `?v=2`, and other programs do neither. */
export async function locateUrl(assets: AssetSource, url: string, folder = ''): Promise<string | undefined> {
  const bare = url.replace(/[?#].*/s, '');
  for (const spelling of new Set([url, percentDecoded(url), percentDecoded(bare)])) {
    if (await assets.exists(joinPath(folder, spelling))) return joinPath(folder, spelling);
  }
  return undefined;
}

export function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Notes what is asked of another source, whether it is there or not. */
export class RecordingAssets implements AssetSource {
  /** As `normalPath` spells them. A folder that was listed ends in a slash. */
  readonly paths = new Set<string>();

  constructor(private readonly source: AssetSource) {}

  read = (path: string) => this.source.read(this.note(path));
  exists = (path: string) => this.source.exists(this.note(path));
  list = (path: string) => this.source.list(this.note(path, '/'));
  folder = () => this.source.folder();

  get isUnlisted(): boolean | undefined {
    return this.source.isUnlisted;
  }

  /** Whether a change to that file could change an answer. */
  dependsOn(path: string): boolean {
    return this.paths.has(normalPath(path)) || this.paths.has(folderOf(normalPath(path)));
  }

  private note(path: string, ending = ''): string {
    if (path && !isRemotePath(path)) this.paths.add(normalPath(path) + ending);
    return path;
  }
}
