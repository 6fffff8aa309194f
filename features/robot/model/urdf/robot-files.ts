// Finds the files that a robot description names. Paths start at the document's folder, as all links do.
import { getOrInsert } from '../../../../core/collections';
import { fromUtf8 } from '../../../../core/document/bytes';
import { findLinked } from '../../../../core/io/import/linked-files';
import { fileNameOf } from '../../../../core/model/files/asset-kinds';
import {
  folderOf,
  isAbsolutePath,
  isRemotePath,
  joinPath,
  normalPath,
  percentDecoded,
  type AssetSource,
} from '../../../../core/model/files/assets';
import type { RobotOptions } from './arguments';

/** What `$(dirname)` gives, so that a path which starts at the document is not taken to start at the including file. */
export const FROM_DOCUMENT = 'document://';

/** What `$(cwd)` gives. */
export const FROM_WORKING_FOLDER = 'cwd://';
export const GLOB = /[*?[]/;

const LEVELS_UP = 6;
const MAX_FOLDERS = 3000;
const SKIPPED_NAMES = /^(\.|(node_modules|build|log|venv|__pycache__)$)|\.\w{1,5}$/;

/** The result of looking for a file. If it was not found, `lookedIn` lists the places that were tried. */
export interface Search {
  path?: string;
  lookedIn: string[];
}

export class RobotFiles {
  private readonly packageNames = new Map<string, Promise<string | undefined>>();
  private readonly nearby = new Map<string, Promise<string | undefined>>();
  private elsewhere: Promise<Map<string, string>> | undefined;

  constructor(
    readonly assets: AssetSource,
    private readonly options: Pick<RobotOptions, 'packageRoots' | 'workingFolder'> = {},
  ) {}

  /** @param owner The file that names it. */
  async find(name: string, owner: string): Promise<Search> {
    const { link, paths, lostPackage } = await this.placesOf(name, owner);
    for (const path of paths.flatMap((each) => [each, percentDecoded(each)]))
      if (await this.assets.exists(path)) return { path, lookedIn: [] };
    const isMesh = !/\.(xacro|urdf|xml|ya?ml)$/i.test(link);
    // A mesh's name often differs in case. An include must match exactly, or it could find the including file.
    for (const path of isMesh ? paths : []) {
      const names = await this.assets.list(folderOf(path) || '.');
      const found = names.sort().find((each) => each.toLowerCase() === fileNameOf(path).toLowerCase());
      if (found) return { path: joinPath(folderOf(path), found), lookedIn: [] };
    }
    const beside = isMesh ? await findLinked(this.assets, owner, fileNameOf(link)) : undefined;
    const lookedIn = [
      ...(lostPackage ? [`a package "${lostPackage}" above the robot's file or in the workspace`] : []),
      ...paths,
      ...(isMesh ? [normalPath(joinPath(folderOf(owner), fileNameOf(link)))] : []),
    ];
    return { path: beside, lookedIn: [...new Set(lookedIn)] };
  }

  /** The files that a glob names, in order, from the first place that has any. */
  async matching(pattern: string, owner: string): Promise<string[]> {
    for (const place of (await this.placesOf(pattern, owner)).paths) {
      const found = await this.expandGlob('', place.split(/(?<=\/)/));
      if (found.length) return found;
    }
    return [];
  }

  /** @param steps Each but the last ends in a slash. */
  private async expandGlob(start: string, [step, ...rest]: string[]): Promise<string[]> {
    if (step === undefined) return (await this.assets.exists(start)) ? [start] : [];
    if (!GLOB.test(step)) return this.expandGlob(start + step, rest);
    const source = step
      .replace(/[.+^${}()|]/g, '\\$&')
      .replaceAll('[!', '[^')
      .replaceAll('?', '.')
      .replace(/\*+/g, '.*');
    const names = (await this.assets.list(start.replace(/(?<=.)\/$/, '') || '.'))
      .sort()
      .map((name) => (rest.length ? `${name}/` : name));
    const matches = names.filter(
      (name) => (step[0] === '.' || name[0] !== '.') && new RegExp(`^${source}$`, 's').test(name),
    );
    return (await Promise.all(matches.map((name) => this.expandGlob(start + name, rest)))).flat();
  }

  /** Where a name may lead, the likeliest first. */
  private async placesOf(name: string, owner: string) {
    const link = name.trim().replace(/^file:\/\/(\/(?=[a-z]:))?/i, '');
    const [, packageName, inside = ''] = /^(?:package|model):\/\/+([^/]+)\/*(.*)$/is.exec(link) ?? [];
    const folder = packageName && (await this.packageFolder(packageName, owner));
    const places = (): string[] => {
      if (folder) return [joinPath(folder, inside)];
      // The package may have been renamed, or its files copied out of it.
      if (packageName)
        return foldersAbove(owner)
          .slice(0, 3)
          .map((above) => joinPath(above, inside));
      if (link.startsWith(FROM_DOCUMENT)) return [link.slice(FROM_DOCUMENT.length)];
      if (link.startsWith(FROM_WORKING_FOLDER))
        return [joinPath(this.options.workingFolder ?? '', link.slice(FROM_WORKING_FOLDER.length))];
      if (isRemotePath(link)) return [];
      return [
        joinPath(folderOf(owner), link),
        ...(isAbsolutePath(link) ? [] : [joinPath(`${folderOf(owner)}..`, link)]),
      ];
    };
    return { link, paths: [...new Set(places().map(normalPath))], lostPackage: folder ? undefined : packageName };
  }

  private async packageFolder(name: string, owner: string): Promise<string | undefined> {
    const nearby = getOrInsert(this.nearby, `${name}/${folderOf(owner)}`, () => this.packageNear(name, owner));
    return (await nearby) ?? (await (this.elsewhere ??= this.packagesBelowRoots())).get(name);
  }

  private async packageNear(name: string, owner: string): Promise<string | undefined> {
    for (const above of foldersAbove(owner)) {
      if ((await this.packageNameOf(above)) === name) return above;
      const named = joinPath(above, name);
      if (this.assets.isUnlisted ? await this.packageNameOf(named) : (await this.assets.list(named)).length)
        return named;
    }
    return undefined;
  }

  /** Breadth first, so that the nearest of two namesakes wins. */
  private async packagesBelowRoots(): Promise<Map<string, string>> {
    const found = new Map<string, string>();
    const queue = [...(this.options.packageRoots ?? ['.'])];
    for (const folder of queue) {
      const names = await this.assets.list(folder);
      const name = names.includes('package.xml') && (await this.packageNameOf(folder));
      if (name && !found.has(name)) found.set(name, folder);
      if (name || queue.length > MAX_FOLDERS) continue;
      for (const each of names.sort()) if (!SKIPPED_NAMES.test(each)) queue.push(joinPath(folder, each));
    }
    return found;
  }

  private packageNameOf(folder: string): Promise<string | undefined> {
    const nameIn = (bytes: Uint8Array) => /<name>\s*([^<\s]+)/.exec(fromUtf8(bytes).replaceAll('\0', ''))?.[1];
    const read = () => this.assets.read(joinPath(folder, 'package.xml')).then(nameIn, () => undefined);
    return getOrInsert(this.packageNames, folder, read);
  }
}

function foldersAbove(file: string): string[] {
  return Array.from({ length: LEVELS_UP + 1 }, (_, up) => normalPath(folderOf(file) + '../'.repeat(up)) || '.');
}

export function whyNotFound(name: string, { lookedIn }: Search): string {
  return `${name} was not found.${lookedIn.length ? ` Looked for: ${lookedIn.join('; ')}.` : ''}`;
}
