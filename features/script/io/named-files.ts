// Chooses the files that ship with scripts. Play in the editor copies whatever a script might want, but a build
// publishes, so it takes only what the scripts' text names.
import { getOrInsert } from '../../../core/collections';
import { fromUtf8, sameBytes, toUtf8 } from '../../../core/document/bytes';
import { UserError } from '../../../core/errors';
import type { ScriptFile } from '../../../core/io/level-steps';
import { STRING } from '../../../core/model/components/python-text';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import {
  folderOf,
  homePathIn,
  isRemotePath,
  joinPath,
  normalPath,
  type AssetSource,
} from '../../../core/model/files/assets';
import { importsIn, stringsIn } from '../../../core/runtime/python/imports';
import { textOf, UNLISTED } from '../../../core/runtime/python/script-files';
import { patternOf } from '../../../core/runtime/python/shipped-files';

/** A file or a folder, on the author's disk and in the level. */
type Place = Pick<ScriptFile, 'link' | 'source'>;

const MAX_DEPTH = 8;
/** Withheld even where a script names them. */
const SECRET =
  /(^|\/)\.(?!\.?(\/|$))|(secret|credential|password|api_?key|id_(rsa|ed25519|ecdsa))[^/]*$|(^|[/_.-])tokens?\.(json|txt)$|\.(env|pem|key|p12|pfx)$/i;
/** Shipped only where a script spells out the whole name. */
const UNRELATED = /(^|[./])(scene|world|prefab|package|package-lock|tsconfig|editor\.project)\.json$/i;
const LISTS = /\b([ir]?glob|listdir|scandir|iterdir|walk)\s*\(/;
/** A line that builds a path, so that its last string is likely to be the name of a file or a folder. */
const PATH_LINE = /\b([ir]?glob|listdir|scandir|walk|path\.join|Path)\s*\(|\/\s*["']/;
const STRING_OR_COMMENT = new RegExp(`(${STRING})|#.*`, 'g');
const PLACEHOLDER = /\{[^{}]*\}|%[-\d.]*[a-z]|\[[^\]]*\]|[*?]/g;
const MAY_BE_PATH = /^[\p{L}\p{M}\p{N}_ ./()+*-]+$/u;
/** Words with neither a slash nor an extension. */
const PROSE = /^(?!.*(\/|\.\w+$)).* /;

const DOCUMENT: Place = { source: '', link: '' };

const within = ({ source, link }: Place, name: string): Place => ({
  source: normalPath(joinPath(source, name)),
  link: normalPath(joinPath(link, name)),
});

export class NamedFiles {
  /** By link. Python source is in UTF-8. */
  readonly files = new Map<string, ScriptFile>();
  /** The folders that scripts name, by link. */
  readonly folders = new Map<string, Place>();
  readonly wholeFolders = new Set<string>();
  readonly absent = new Set<string>();
  /** Of each script and module. */
  readonly texts = new Set<string>();
  /** The first step of each import that led to a file. */
  readonly foundModules = new Set<string>();
  /** Where a relative path may start: at the document, or at a script or a module. */
  private readonly starts = new Map([['', DOCUMENT]]);
  /** Dotted names. */
  private readonly modules = new Set<string>();
  /** Packages with no `__init__.py`, where a relative import may start. */
  private readonly namespaces = new Map<string, Place>();
  private changesSysPath = false;
  private readonly strings = new Set<string>();
  /** The strings whose folder is wanted with all that is in it. */
  private readonly listed = new Set<string>();
  private readonly tried = new Set<string>();
  private readonly listings = new Map<string, Promise<string[]>>();

  constructor(
    private readonly assets: AssetSource,
    private readonly warn: (message: string) => void,
  ) {}

  addScript(place: Place, text: string): void {
    this.keep({ ...place, bytes: toUtf8(text) });
    this.addStart(within(place, '..'));
    this.addInline(text);
  }

  addStart(place: Place): void {
    const folder = within(place, '.');
    this.starts.set(folder.link, folder);
  }

  addInline(text: string): void {
    if (this.texts.has(text)) return;
    this.texts.add(text);
    const code = text.replace(STRING_OR_COMMENT, '$1');
    for (const { steps } of importsIn(code)) this.modules.add(steps.join('.'));
    this.changesSysPath ||= code.includes('sys.path');
    this.addStrings(stringsIn(code));
    const lines = LISTS.test(code)
      ? code.split('\n').filter((line) => PATH_LINE.test(line) && !line.includes('sys.path'))
      : [];
    for (const line of lines)
      for (const name of [...stringsIn(line)].slice(LISTS.test(line) ? 0 : -1)) this.listed.add(name);
  }

  addStrings(strings: Iterable<string>): void {
    for (const each of strings) this.strings.add(each);
  }

  /** What the user asks for by name is shipped, whatever it is called. */
  async include(source: string): Promise<void> {
    const normal = normalPath(source);
    const moved = [...this.starts.values()].find(
      (each) => each.link !== each.source && `${normal}/`.startsWith(`${each.source}/`),
    );
    const place = moved ? within(moved, normal.slice(moved.source.length + 1) || '.') : within(DOCUMENT, normal);
    if (await this.assets.exists(place.source)) return this.take(place);
    if (!(await this.list(place.source)).length) throw new UserError(`${place.source} was not found, or is empty.`);
    await this.takeTree(place, () => true);
  }

  /** A module brings more strings, and a folder is one more place to look in, so this goes on until nothing is new. */
  async gather(): Promise<void> {
    for (let known = -1; known < this.tried.size;) {
      known = this.tried.size;
      const isNew = (...key: string[]): boolean => this.tried.size < this.tried.add(key.join('\0')).size;
      const roots = [this.starts, this.namespaces, ...(this.changesSysPath ? [this.folders] : [])];
      for (const root of roots.flatMap((places) => [...places.values()]))
        for (const name of this.modules)
          if (isNew('module', root.link, name) && (await this.takeModule(root, name.split('.'))))
            this.foundModules.add(name.split('.')[0]!);
      const named = [...this.folders.values()].filter(({ link }) => !this.wholeFolders.has(link));
      for (const start of [...this.starts.values(), ...named])
        for (const text of this.strings)
          if (isNew(`${this.listed.has(text)}`, start.link, text)) await this.takeNamed(start, text);
    }
  }

  /** Any folder can be imported. Only one with an `__init__.py` is known to hold nothing else, and ships whole. */
  private async takeModule(root: Place, [name, ...rest]: string[]): Promise<boolean> {
    if (!name) return true;
    const [file, folder] = [within(root, `${name}.py`), within(root, name)];
    const isFolder = (await this.kindOf(folder)) === 'folder';
    if (isFolder && (await this.kindOf(within(folder, '__init__.py')))) await this.takePackage(folder);
    else if ((await this.kindOf(file)) === 'file') await this.take(file);
    else if (!isFolder || !(await this.takeModule(folder, rest))) return false;
    else this.namespaces.set(folder.link, folder);
    return true;
  }

  private async takePackage(folder: Place, depth = 0): Promise<void> {
    for (const name of depth > MAX_DEPTH ? [] : await this.list(folder.source)) {
      if (/^\w+\.py$/.test(name)) await this.take(within(folder, name));
      else if (/^\w+$/.test(name) && !UNLISTED.test(name)) await this.takePackage(within(folder, name), depth + 1);
    }
  }

  private async takeNamed(start: Place, text: string): Promise<void> {
    const glob = text.replace(/\\+/g, '/').replace(PLACEHOLDER, '*');
    if (/^([a-z]:)?\/.+\/.*\.\w+$/i.test(glob) && !isRemotePath(glob) && (await this.assets.exists(glob)))
      throw new UserError(
        `A script names ${text} by its place on this disk, which a build would publish. Use a relative path.`,
      );
    // The script may append "/data.csv" to the name of a folder, which may be a placeholder.
    const relative = glob.replace(/^\*?\//, '');
    if (!MAY_BE_PATH.test(relative) || relative.startsWith('/') || PROSE.test(relative)) return;
    // Each climb would name another folder, without end.
    if (relative.includes('..') && !this.starts.has(start.link)) return;
    const [, fixed = '', rest] = /^([^*]*\/|)([^/]*\*.*)$/.exec(relative) ?? [];
    const place = within(start, rest === undefined ? relative : fixed || '.');
    const isOwn = !this.starts.has(place.link) && !/(^|\/)\.\.$/.test(place.link);
    const kind = isOwn ? await this.kindOf(place) : 'folder';

    if (!kind) this.absent.add(rest === undefined ? place.link : joinPath(place.link, rest));
    else if (kind === 'file') await this.takeUnlessSecret(place);
    else {
      if (isOwn && !SECRET.test(place.link) && !UNLISTED.test(fileNameOf(place.link)))
        this.folders.set(place.link, place);
      // A string alone says too little of which files are meant, unless it also names their folder.
      const ownsFolder =
        isOwn &&
        this.folders.has(place.link) &&
        place.link !== start.link &&
        ![...this.starts.keys()].some((link) => link.startsWith(`${place.link}/`));
      const isListed = rest === undefined ? relative.endsWith('/') || this.listed.has(text) : false;
      if (ownsFolder && (isListed || (rest && (rest.includes('/') || /[*?[]/.test(text)))))
        await this.takeTree(place, (link) => !UNRELATED.test(link));
      else if (rest && (ownsFolder || /^\w{2}.*\.\w+$/.test(rest))) await this.takeMatches(place, rest);
    }
  }

  private async takeMatches(folder: Place, glob: string): Promise<void> {
    const names = (await this.list(folder.source)).filter((name) => patternOf(glob).test(name));
    let isComplete = !glob.includes('/');
    for (const place of names.map((name) => within(folder, name))) {
      const isWanted = !UNRELATED.test(place.link) && (await this.assets.exists(place.source));
      if (!isWanted || !(await this.takeUnlessSecret(place))) isComplete = false;
    }
    if (isComplete) this.absent.add(joinPath(folder.link, glob));
  }

  private async takeTree(folder: Place, isWanted: (link: string) => boolean, depth = 0): Promise<void> {
    this.folders.set(folder.link, folder);
    if (depth > MAX_DEPTH || this.wholeFolders.has(folder.link)) return;
    let isWhole = true;
    for (const name of (await this.list(folder.source)).filter((each) => !UNLISTED.test(each))) {
      const place = within(folder, name);
      if (!(await this.assets.exists(place.source))) await this.takeTree(place, isWanted, depth + 1);
      else if (!isWanted(place.link) || !(await this.takeUnlessSecret(place))) isWhole = false;
    }
    if (isWhole) this.wholeFolders.add(folder.link);
  }

  private async takeUnlessSecret(place: Place): Promise<boolean> {
    if (this.files.has(place.link)) return true;
    const isSecret = SECRET.test(place.link);
    if (isSecret)
      this.warn(
        `${place.source} looks private, so it is not shipped. A script that opens it will fail. To publish it, include it by name.`,
      );
    else await this.take(place);
    return !isSecret;
  }

  private async take(place: Place): Promise<void> {
    if (this.files.get(place.link)?.source === place.source) return;
    const bytes = await this.assets.read(place.source);
    const text = place.link.endsWith('.py') ? textOf(bytes) : undefined;
    if (text === undefined) this.keep({ ...place, bytes });
    else this.addScript(place, text);
  }

  private keep(file: ScriptFile): void {
    const path = homePathIn(fromUtf8(file.bytes));
    if (path) this.warn(`${file.source} mentions ${path}, and is shipped as it is. Take that path out.`);
    if (!sameBytes(getOrInsert(this.files, normalPath(file.link), () => file).bytes, file.bytes))
      throw new UserError(`Two different files would be ${file.link} in the built level. Rename ${file.source}.`);
  }

  /** By the folder's listing, since Python's files are case-sensitive on every system. */
  private async kindOf({ source }: Place): Promise<'file' | 'folder' | undefined> {
    if (!(await this.list(folderOf(source))).includes(fileNameOf(source))) return undefined;
    return (await this.assets.exists(source)) ? 'file' : 'folder';
  }

  private list(folder: string): Promise<string[]> {
    const read = async () => (await this.assets.list(folder || '.')).map((name) => name.normalize('NFC')).sort();
    return getOrInsert(this.listings, folder, read);
  }
}
