// Finds the files that a robot description names. Paths start at the document's folder, as all links do.
import { folderOf, isAbsolutePath, isRemotePath, joinPath, normalPath, type AssetSource } from '../../assets';
import { fromUtf8 } from '../../document/bytes';
import { fileNameOf, findLinked, unescaped } from '../../import/linked-files';

/** What `$(dirname)` gives, so that a path which starts at the document is not taken to start at the including file. */
export const FROM_DOCUMENT = 'document://';

const LEVELS_UP = 6;
const MOST_FOLDERS = 3000;
const NEVER_ENTERED = /^(\.|(node_modules|build|log|venv|__pycache__)$)|\.\w{1,5}$/;

/** Without a path, `lookedIn` says where it is not. */
export interface Search {
  path?: string;
  lookedIn: string[];
}

export class RobotFiles {
  private readonly packageNames = new Map<string, Promise<string | undefined>>();
  private readonly nearby = new Map<string, Promise<string | undefined>>();
  private elsewhere: Promise<Map<string, string>> | undefined;

  /** @param roots Folders that are packages, or have packages somewhere below them. */
  constructor(
    readonly assets: AssetSource,
    private readonly roots: readonly string[] = ['.'],
  ) {}

  /** @param owner The file that names it. */
  async find(name: string, owner: string): Promise<Search> {
    const link = name.trim().replace(/^file:\/\/(\/(?=[a-z]:))?/i, '');
    const [, packageName, inside = ''] = /^(?:package|model):\/\/+([^/]+)\/*(.*)$/is.exec(link) ?? [];
    const folder = packageName && (await this.packageFolder(packageName, owner));
    const places = folder
      ? [joinPath(folder, inside)]
      : packageName
        ? // The package may have been renamed, or its files copied out of it.
          [
            ...foldersAbove(owner)
              .slice(0, 3)
              .map((above) => joinPath(above, inside)),
          ]
        : link.startsWith(FROM_DOCUMENT)
          ? [link.slice(FROM_DOCUMENT.length)]
          : isRemotePath(link)
            ? []
            : [
                joinPath(folderOf(owner), link),
                ...(isAbsolutePath(link) ? [] : [joinPath(`${folderOf(owner)}..`, link)]),
              ];
    const paths = [...new Set(places.map(normalPath))];
    for (const path of paths.flatMap((each) => [each, unescaped(each)]))
      if (await this.assets.exists(path)) return { path, lookedIn: [] };
    const isMesh = !/\.(xacro|urdf|xml|ya?ml)$/i.test(link);
    // A mesh is often named in another case. Only a mesh, because a namesake of an include may be the file itself.
    for (const path of isMesh ? paths : []) {
      const names = await this.assets.list(folderOf(path) || '.');
      const found = names.sort().find((each) => each.toLowerCase() === fileNameOf(path).toLowerCase());
      if (found) return { path: joinPath(folderOf(path), found), lookedIn: [] };
    }
    const beside = isMesh ? await findLinked(this.assets, owner, fileNameOf(link)) : undefined;
    const lookedIn = [
      ...(packageName && !folder ? [`a package "${packageName}" above the robot's file or in the workspace`] : []),
      ...paths,
      ...(isMesh ? [normalPath(joinPath(folderOf(owner), fileNameOf(link)))] : []),
    ];
    return { path: beside, lookedIn: [...new Set(lookedIn)] };
  }

  private async packageFolder(name: string, owner: string): Promise<string | undefined> {
    const key = `${name}/${folderOf(owner)}`;
    if (!this.nearby.has(key)) this.nearby.set(key, this.packageNear(name, owner));
    return (await this.nearby.get(key)) ?? (await (this.elsewhere ??= this.packagesBelowRoots())).get(name);
  }

  private async packageNear(name: string, owner: string): Promise<string | undefined> {
    for (const above of foldersAbove(owner)) {
      if ((await this.packageNameOf(above)) === name) return above;
      const named = joinPath(above, name);
      if ((await this.assets.list(named)).length) return named;
    }
    return undefined;
  }

  /** Breadth first, so that the nearest of two namesakes wins. */
  private async packagesBelowRoots(): Promise<Map<string, string>> {
    const found = new Map<string, string>();
    const queue = [...this.roots];
    for (const folder of queue) {
      const names = await this.assets.list(folder);
      const name = names.includes('package.xml') && (await this.packageNameOf(folder));
      if (name && !found.has(name)) found.set(name, folder);
      if (name || queue.length > MOST_FOLDERS) continue;
      for (const each of names.sort()) if (!NEVER_ENTERED.test(each)) queue.push(joinPath(folder, each));
    }
    return found;
  }

  private packageNameOf(folder: string): Promise<string | undefined> {
    if (!this.packageNames.has(folder)) {
      const nameIn = (bytes: Uint8Array) => /<name>\s*([^<\s]+)/.exec(fromUtf8(bytes).replaceAll('\0', ''))?.[1];
      this.packageNames.set(
        folder,
        this.assets.read(joinPath(folder, 'package.xml')).then(nameIn, () => undefined),
      );
    }
    return this.packageNames.get(folder)!;
  }
}

function foldersAbove(file: string): string[] {
  return Array.from({ length: LEVELS_UP + 1 }, (_, up) => normalPath(folderOf(file) + '../'.repeat(up)) || '.');
}

export function whyNotFound(name: string, { lookedIn }: Search): string {
  return `${name} was not found.${lookedIn.length ? ` Looked for: ${lookedIn.join('; ')}.` : ''}`;
}
