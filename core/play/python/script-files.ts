// Python can open only what is in its own memory, and a worker cannot wait for the disk in the middle of a call.
// So the files that a script is likely to want are copied in before it runs.
import { folderOf, joinPath, normalPath, type AssetSource } from '../../assets';
import { toUtf8 } from '../../document/bytes';
import { decodeFile } from '../../document/encoding';

const MOST_FILES = 1000;
const MOST_BYTES = 256e6;
const DEEPEST = 8;
const DATA_FILE = /\.(py|json|txt|csv|tsv|toml|ya?ml|ini|cfg|xml|urdf|xacro|np[yz]|dat)$/i;
const NEVER_ENTERED = /^(\.|__pycache__$|node_modules$)/;
const IMPORT = /^[ \t]*(?:from[ \t]+\.*(\w+)|import[ \t]+([\w., \t]+))/gm;
const SHORT_TEXT = /"([^"\n]{1,200})"|'([^'\n]{1,200})'/g;

export interface Mention {
  /** Absent for inline source. */
  path?: string;
  text: string;
}

/** Finds the modules and data beside script files, and the files and folders that any source names. */
export class ScriptFiles {
  /** By link. Python source is in UTF-8. */
  readonly files = new Map<string, Uint8Array>();
  isCutShort = false;
  private readonly seen = new Set<string>();
  private readonly listings = new Map<string, Promise<string[]>>();
  private bytes = 0;

  constructor(private readonly assets: AssetSource) {}

  async gather(sources: readonly Mention[]): Promise<this> {
    for (const { path, text } of sources) if (path) this.files.set(path, toUtf8(text));
    for (const path of this.files.keys()) this.seen.add(normalPath(path));
    for (const source of new Map(sources.map((each) => [each.path ?? each.text, each])).values())
      await this.follow(source);
    for (const folder of new Set(sources.flatMap(({ path }) => (path ? [folderOf(path)] : [])))) {
      for (const name of await this.list(folder))
        if (DATA_FILE.test(name) && !NEVER_ENTERED.test(name)) await this.take(joinPath(folder, name));
    }
    return this;
  }

  private async follow({ path, text }: Mention): Promise<void> {
    const folder = folderOf(path ?? '');
    const modules = [...text.matchAll(IMPORT)].flatMap(([, one, list]) => one ?? list!.match(/\w+/g) ?? []);
    for (const name of path ? new Set(modules) : []) {
      await this.takeIfListed(folder, name);
      await this.takeIfListed(folder, `${name}.py`);
    }
    for (const quoted of new Set([...text.matchAll(SHORT_TEXT)].map(([, double, single]) => double ?? single!))) {
      // Of "levels/{n}.json", only the folder is known.
      const named = normalPath(quoted.replace(/[^\\/]*[{%*].*/, ''));
      if (!named || /(^|\/)\.\.$/.test(named)) continue;
      for (const start of new Set([folder, ''])) {
        // Without its first slash, because "/data.csv" may be added to a folder's name.
        const link = normalPath(joinPath(start, named.replace(/^\//, '')));
        await this.takeIfListed(folderOf(link), link.slice(folderOf(link).length));
      }
      if (/^([a-z]:)?\/.*\.\w+$/i.test(named)) await this.take(named);
    }
  }

  private list(folder: string): Promise<string[]> {
    if (!this.listings.has(folder)) this.listings.set(folder, this.assets.list(folder || '.'));
    return this.listings.get(folder)!;
  }

  private async takeIfListed(folder: string, name: string): Promise<void> {
    const names = await this.list(folder);
    if (names.some((each) => each.normalize('NFC') === name)) await this.take(joinPath(folder, name));
  }

  /** A file, or a folder with all that is in it. */
  private async take(path: string, depth = 0): Promise<void> {
    const link = normalPath(path);
    if (this.seen.has(link) || depth > DEEPEST) return;
    if (this.seen.size > MOST_FILES || this.bytes > MOST_BYTES) return void (this.isCutShort = true);
    this.seen.add(link);
    const bytes = await this.assets.read(link).catch(() => undefined);
    if (!bytes) {
      for (const name of await this.list(link))
        if (!NEVER_ENTERED.test(name)) await this.take(joinPath(link, name), depth + 1);
      return;
    }
    this.bytes += bytes.length;
    const text = link.endsWith('.py') ? textOf(bytes) : undefined;
    this.files.set(link, text === undefined ? bytes : toUtf8(text));
    if (text) await this.follow({ path: link, text });
  }
}

/** Nothing for an encoding that only Python can read, by the file's own declaration. */
function textOf(bytes: Uint8Array): string | undefined {
  try {
    return decodeFile(bytes).text;
  } catch {
    return undefined;
  }
}
