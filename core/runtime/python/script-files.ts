// Python can open only what is in its own memory, and a worker cannot wait for the disk in the middle of a call.
// So the files that a script is likely to want are copied in before it runs.
import { getOrInsert } from '../../collections';
import { toUtf8 } from '../../document/bytes';
import { decodeFile } from '../../document/encoding';
import { folderOf, joinPath, normalPath, type AssetSource } from '../../model/files/assets';
import { importsIn, stringsIn } from './imports';

const MAX_FILES = 10_000;
const MAX_BYTES = 256e6;
const MAX_DEPTH = 8;
const DATA_FILE = /\.(py|json|txt|csv|tsv|toml|ya?ml|ini|cfg|xml|urdf|xacro|np[yz]|dat)$/i;
/** Names that a listing leaves out. */
export const UNLISTED = /^(\.|__pycache__$|node_modules$)/;
/** Calls whose answer depends on which files there are, and not only on one that a string names. */
const LISTS_FILES = /\b([ir]?glob|listdir|scandir|iterdir|walk|exists|is_?file|is_?dir)\s*\(/;

export interface ScriptSource {
  /** Absent for inline source. */
  path?: string;
  text: string;
  /** Its current folder, if it is in a prefab. */
  folder?: string;
}

/** Finds the modules and data beside script files, and the files and folders that any source names. */
export class ScriptFiles {
  /** By link. Python source is in UTF-8. */
  readonly files = new Map<string, Uint8Array>();
  /** The folders whose files were all copied. Their subfolders exist, but may be incomplete. */
  readonly wholeFolders = new Set<string>();
  /** Every subfolder that was found, complete or not. */
  readonly folders = new Set<string>();
  isCutShort = false;
  private listsFiles = false;
  private readonly currentFolders = new Set(['']);
  private readonly seen = new Set<string>();
  private readonly entered = new Set<string>();
  private readonly listings = new Map<string, Promise<string[]>>();
  private bytes = 0;

  constructor(private readonly assets: AssetSource) {}

  async gather(sources: readonly ScriptSource[]): Promise<this> {
    for (const { path, text } of sources) if (path) this.files.set(path, toUtf8(text));
    for (const path of this.files.keys()) this.seen.add(normalPath(path));
    for (const { folder = '' } of sources) this.currentFolders.add(folder);
    for (const source of new Map(sources.map((each) => [each.path ?? each.text, each])).values())
      await this.follow(source);
    const folders = new Set(sources.flatMap(({ path }) => (path ? [folderOf(path)] : [])));
    for (const folder of folders) {
      for (const name of await this.list(folder))
        if (DATA_FILE.test(name) && !UNLISTED.test(name)) await this.take(joinPath(folder, name));
    }
    if (this.listsFiles) await this.takeTrees([...folders, ...this.currentFolders]);
    return this;
  }

  private async follow({ path, text }: ScriptSource): Promise<void> {
    const folder = folderOf(path ?? '');
    this.listsFiles ||= LISTS_FILES.test(text);
    for (const name of new Set(path ? importsIn(text).map(({ steps }) => steps[0]!) : [])) {
      await this.takeIfListed(folder, name);
      await this.takeIfListed(folder, `${name}.py`);
    }
    for (const quoted of stringsIn(text)) {
      // Of "levels/{n}.json", only the folder is known.
      const named = normalPath(quoted.replace(/[^\\/]*[{%*?[].*/, ''));
      if (!named || /(^|\/)\.\.$/.test(named)) continue;
      for (const start of new Set([folder, ...this.currentFolders])) {
        // A leading slash is dropped, because the script may append "/data.csv" to a folder's name.
        const link = normalPath(joinPath(start, named.replace(/^\//, '')));
        await this.takeIfListed(folderOf(link), link.slice(folderOf(link).length));
      }
      if (/^([a-z]:)?\/.*\.\w+$/i.test(named)) await this.take(named);
    }
  }

  private list(folder: string): Promise<string[]> {
    return getOrInsert(this.listings, folder, () => this.assets.list(folder || '.'));
  }

  private async takeIfListed(folder: string, name: string): Promise<void> {
    const names = await this.list(folder);
    if (names.some((each) => each.normalize('NFC') === name)) await this.take(joinPath(folder, name));
  }

  /** A file, or a folder with all that is in it. */
  private async take(path: string): Promise<void> {
    if ((await this.takeFile(normalPath(path))) === 'folder' && (await this.list(path)).length)
      await this.takeTrees([path]);
  }

  /** Breadth first, so that the limits cut off what is farthest away. */
  private async takeTrees(roots: string[]): Promise<void> {
    const queue = roots.map((root) => ({ folder: normalPath(root), depth: 0 }));
    for (const { folder, depth } of queue) {
      if (this.entered.has(folder) || depth > MAX_DEPTH) continue;
      this.entered.add(folder);
      let isWhole = true;
      for (const name of (await this.list(folder)).toSorted()) {
        if (UNLISTED.test(name)) continue;
        const link = normalPath(joinPath(folder, name));
        const outcome = await this.takeFile(link);
        isWhole &&= outcome !== 'left out';
        if (outcome !== 'folder') continue;
        this.folders.add(link);
        queue.push({ folder: link, depth: depth + 1 });
      }
      if (isWhole) this.wholeFolders.add(folder);
    }
  }

  private async takeFile(link: string): Promise<'taken' | 'left out' | 'folder'> {
    if (this.seen.has(link)) return 'taken';
    if (this.seen.size + this.folders.size > MAX_FILES || this.bytes > MAX_BYTES) {
      this.isCutShort = true;
      return 'left out';
    }
    const bytes = await this.assets.read(link).catch(() => undefined);
    if (!bytes) return (await this.assets.exists(link)) ? 'left out' : 'folder';
    this.seen.add(link);
    this.bytes += bytes.length;
    const text = link.endsWith('.py') ? textOf(bytes) : undefined;
    this.files.set(link, text === undefined ? bytes : toUtf8(text));
    if (text) await this.follow({ path: link, text });
    return 'taken';
  }
}

/** Nothing for an encoding that only Python can read, by the file's own declaration. */
export function textOf(bytes: Uint8Array): string | undefined {
  try {
    return decodeFile(bytes).text;
  } catch {
    return undefined;
  }
}
