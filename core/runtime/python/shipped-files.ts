// The files that a built level holds for its scripts. The build chose them, so nothing is searched for.
import { fromUtf8 } from '../../document/bytes';
import type { AssetSource } from '../../model/files/assets';

export const SCRIPT_INDEX = 'level:scripts';
/** Where Python has the document's folder. */
const DOCUMENT_FOLDER = 'scene';

export interface ScriptIndex {
  /** Each as scripts name it, and as the level stores it. A model, say, is drawn from other bytes than a script opens. */
  files: [link: string, stored: string][];
  folders: string[];
  wholeFolders: string[];
  /** Links that scripts name and that led to nothing. `*` stands for any part of a name. */
  absent: string[];
  wheelFolder?: string;
}

/** It also matches whatever is below a match. */
export const patternOf = (glob: string): RegExp =>
  new RegExp(`^${glob.replace(/[$()+.?[\\\]^{|}]/g, '\\$&').replace(/\*+/g, '[^/]*')}(/|$)`);

/** As `path_of` in language/threepp/_files.py. */
export const pathOf = (link: string): string =>
  link.startsWith('../') ? link.replace(/^(\.\.\/)+/, '/') : `/${DOCUMENT_FOLDER}/${link}`;

export class ShippedFiles {
  private readonly absent: RegExp[];
  /** The top folders of the user's files. The rest of the tree is Python's own. */
  private readonly tops: Set<string | undefined>;

  private constructor(
    private readonly assets: AssetSource,
    readonly index: ScriptIndex,
  ) {
    this.absent = index.absent.map((link) => patternOf(pathOf(link)));
    const links = ['', ...index.files.map(([link]) => link), ...index.folders];
    this.tops = new Set(links.map((link) => pathOf(link).split('/')[1]));
  }

  /** Nothing for a document that is not a built level. */
  static async of(assets: AssetSource): Promise<ShippedFiles | undefined> {
    if (!(await assets.exists(SCRIPT_INDEX))) return undefined;
    return new ShippedFiles(assets, JSON.parse(fromUtf8(await assets.read(SCRIPT_INDEX))) as ScriptIndex);
  }

  /** As `ScriptFiles.gather`. */
  async gather() {
    const { files, folders, wholeFolders } = this.index;
    const read = await Promise.all(
      files.map(async ([link, stored]) => [link, await this.assets.read(stored)] as const),
    );
    return { files: new Map(read), folders, wholeFolders, isCutShort: false };
  }

  /** What the build knew of a path of Python's that leads to nothing. Inline source has a name in angle brackets. */
  whyMissing(path: string): 'absent' | 'left out' | '' {
    if (!this.tops.has(path.split('/')[1]) || path.includes('<')) return '';
    return this.absent.some((each) => each.test(path)) ? 'absent' : 'left out';
  }
}
