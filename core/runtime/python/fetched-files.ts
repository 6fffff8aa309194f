// The files for the scripts of an unbuilt level on a web server. No folder can be listed, so they are fetched by the names in the scripts' text.
import { toUtf8 } from '../../document/bytes';
import { folderOf, joinPath, normalPath, type AssetSource } from '../../model/files/assets';
import { importsIn, stringsIn } from './imports';
import { textOf, type ScriptSource } from './script-files';
import { pathOf } from './shipped-files';

/** Python has these already, so no file can take their place. */
const BUILT_IN = /^(threepp|__future__|sys|os|math|time|itertools|json|typing|collections)$/;
const FILE_NAME = /^[^\s{}%*?<>|:][^{}*?<>|:]*\.[a-z]\w{0,7}$/i;

export class FetchedFiles {
  private readonly files = new Map<string, Uint8Array>();
  /** Python's paths of all that the server was asked for. */
  private readonly asked = new Set<string>();
  /** The top folders of the user's files. The rest of the tree is Python's own. */
  private readonly tops = new Set([topOf('')]);
  private readonly currentFolders = new Set(['']);

  constructor(private readonly assets: AssetSource) {}

  /** As `ScriptFiles.gather`. */
  async gather(sources: readonly ScriptSource[]) {
    for (const { folder = '' } of sources) this.currentFolders.add(folder);
    const distinct = [...new Map(sources.map((each) => [each.path ?? each.text, each])).values()];
    for (const { path, text } of distinct) if (path) this.take(path, toUtf8(text));
    for (const source of distinct) await this.follow(source, folderOf(source.path ?? ''));
    return { files: this.files, folders: [], wholeFolders: [], isCutShort: false };
  }

  /** As `ShippedFiles.whyMissing`. The server may have a file that is `unasked`. */
  whyMissing(path: string): 'absent' | 'unasked' | '' {
    if (!this.tops.has(path.split('/')[1]) || path.includes('<')) return '';
    return this.asked.has(path) ? 'absent' : 'unasked';
  }

  private take(link: string, bytes: Uint8Array): void {
    this.files.set(link, bytes);
    this.asked.add(pathOf(normalPath(link)));
    this.tops.add(topOf(link));
  }

  /** @param root The folder of the script that imports this source. */
  private async follow({ path, text }: ScriptSource, root: string): Promise<void> {
    const [folder, strings] = [folderOf(path ?? ''), [...stringsIn(text)]];
    const modules = path ? modulesNamedIn(text, folder, root) : [];
    const links = new Set([...modules, ...filesNamedIn(text, strings, [folder, root, ...this.currentFolders])]);
    const wanted = [...links].filter((link) => !this.asked.has(pathOf(link)));
    for (const link of wanted) this.asked.add(pathOf(link));
    // Fetched together and taken in order, so that no timing decides the order of the files.
    const contents = await Promise.all(wanted.map((link) => this.assets.read(link).catch(() => undefined)));
    for (const [i, link] of wanted.entries()) {
      const bytes = contents[i];
      const source = bytes && link.endsWith('.py') ? textOf(bytes) : undefined;
      if (bytes) this.take(link, source === undefined ? bytes : toUtf8(source));
      if (source) await this.follow({ path: link, text: source }, root);
    }
  }
}

const topOf = (link: string): string | undefined => pathOf(normalPath(link)).split('/')[1];

/**
 * The files of each module that the source imports, and of the packages around it.
 * @param folder The source's own, for relative imports.
 * @param root The folder of the script that it serves, where other imports start.
 */
function modulesNamedIn(text: string, folder: string, root: string): string[] {
  return importsIn(text).flatMap(({ dots, steps }) => {
    if (!dots && BUILT_IN.test(steps[0]!)) return [];
    const start = dots ? folder + '../'.repeat(dots - 1) : root;
    const stems = steps.map((_, i) => normalPath(joinPath(start, steps.slice(0, i + 1).join('/'))));
    return stems.flatMap((stem) => [`${stem}.py`, `${stem}/__init__.py`]);
  });
}

/** Each string that reads like a file's name, from each folder. A leading slash is dropped, as in `folder + "/data.csv"`. */
function filesNamedIn(text: string, strings: readonly string[], folders: readonly string[]): string[] {
  // As in `os.path.join("data", "a.csv")` and `folder / "data" / "a.csv"`.
  const chains = [...text.matchAll(/(?:["'][\w. -]+["']\)?\s*[,/]\s*){1,3}["'][^"'\n]+\.\w+["']/g)].map(([chain]) =>
    [...chain.matchAll(/["']([^"']+)["']/g)].map(([, step]) => step!),
  );
  const joined = chains.filter((steps) => !steps.slice(0, -1).some((step) => FILE_NAME.test(step)));
  const names = [...strings, ...joined.map((steps) => steps.join('/'))].filter((name) => FILE_NAME.test(name));
  return names.flatMap((name) => folders.map((folder) => normalPath(joinPath(folder, name.replace(/^[\\/]+/, '')))));
}
