// Keeps the layout of the author's disk out of a level.
import { getOrInsert } from '../../collections';
import { isObject, type Json } from '../../document/json';
import { fileNameOf } from '../../model/files/asset-kinds';
import {
  folderOf,
  homePathIn,
  isAbsolutePath,
  isRemotePath,
  normalPath,
  type AssetSource,
} from '../../model/files/assets';
import { findProject, PROJECT_FILE } from '../../model/world-format/project';

const PROJECT_SIGNS = [PROJECT_FILE, 'package.json', '.git'];
const LEVELS_SEARCHED = 12;
/** `/api/scores` may be anything, so only the usual top folders count. */
const DISK_PATH =
  /^(file:\/|[a-z]:[\\/]|\\\\\w|~\/|(\.\.[\\/])*\/?(home|Users)[\\/][^\\/]+[\\/]|\/(root|mnt|media|Volumes|tmp|private|var|opt)\/.*\/)/i;
/** Entries that say where something came from, and that nothing loads. */
const SOURCE_KEYS = new Set(['assetSource', 'splatSource', 'script', 'urdf']);

const climbOf = (link: string): number => /^(\.\.(\/|$))*/.exec(link)![0].split('..').length - 1;

export class PrivatePaths {
  private readonly folders = new Map<string, string>();

  /** @param depth How many folders the document lies below the top of its project. */
  private constructor(
    private readonly depth: number,
    private readonly warn: (message: string) => void,
  ) {}

  static async around(assets: AssetSource, warn: (message: string) => void): Promise<PrivatePaths> {
    for (let depth = 0; depth <= LEVELS_SEARCHED; depth++) {
      const names = await assets.list('../'.repeat(depth) || '.');
      if (PROJECT_SIGNS.some((sign) => names.includes(sign))) return new PrivatePaths(depth, warn);
    }
    return new PrivatePaths(climbOf((await findProject(assets)).root), warn);
  }

  /** @param depth How far the link may climb. */
  linkFor(source: string, depth = this.depth): string {
    const normal = normalPath(source);
    if (!isAbsolutePath(source) && climbOf(normal) <= depth)
      return climbOf(normal) === climbOf(source) && !/[^.][\\/]\.\.[\\/]/.test(source) ? source : normal;
    return getOrInsert(this.folders, folderOf(normal), () => `_linked/${this.folders.size + 1}/`) + fileNameOf(normal);
  }

  /**
   * Cuts each string that is a path of the disk down to its file's name.
   * @param owner What holds `value`, for a warning.
   */
  scrub(value: Json | undefined, owner: string): void {
    if (!isObject(value) && !Array.isArray(value)) return;
    const members = value as Record<string, Json>;
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value)) {
      const member = members[key];
      if (typeof member === 'object') this.scrub(member, owner);
      if (typeof member !== 'string' || !/[\\/]/.test(member) || member.startsWith('data:')) continue;
      const isSource = SOURCE_KEYS.has(String(key)) && !isRemotePath(member);
      if (isSource && (isAbsolutePath(member) || climbOf(normalPath(member)) > this.depth))
        members[key] = fileNameOf(member);
      else if (DISK_PATH.test(member) && !member.includes('\n')) {
        members[key] = fileNameOf(member);
        this.warn(`In ${owner}, "${key}" is a path of this disk, ${member}. Only its last name is shipped.`);
      } else if (homePathIn(member))
        this.warn(`In ${owner}, "${key}" mentions ${homePathIn(member)}, and is shipped as it is. Take that path out.`);
    }
  }
}
