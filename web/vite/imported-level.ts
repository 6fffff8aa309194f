import { existsSync } from 'node:fs';
import path from 'node:path';
import { openStored } from '../../core/archive/open';
import { UserError } from '../../core/errors';
import { entriesOf } from '../../core/model/components/component';
import { nodesWithUserData } from '../../core/model/components/context';
import { script } from '../../core/model/components/script';
import { RecordingAssets } from '../../core/model/files/assets';
import { stemOfDocument } from '../../core/model/formats/open';
import { assetsBeside } from '../../core/node/disk-assets';
import { hashOf } from '../../core/node/hash';
import { buildLevel, type BuiltLevel } from '../../core/node/level/build-level';
import { linkBetween } from '../../core/node/link-between';
import { allowlistAround } from '../../kit/cli/allowlists';
import { about, DIST, readBytes } from '../../kit/cli/command';
import { withBuildAssets } from '../../kit/cli/extension-points';
import type { Options } from './types';

const explainRefusal = (refused: string): string =>
  `It links to ${refused}, which is outside its project. To ship that file, add ${JSON.stringify(path.dirname(refused))} to the "allow" option of scenewright/vite.`;

/** A document that the user's code imports. */
export class ImportedLevel {
  /** Safe in a URL. */
  readonly stem: string;
  /** Tells it from other levels, and holds nothing of its place on the disk. */
  readonly key: string;
  /** The absolute paths that the last build asked about, found or not. A listed folder ends in a separator. */
  watched: ReadonlySet<string>;
  private waiting: Promise<BuiltLevel> | undefined;
  private latest: Promise<BuiltLevel> | undefined;

  constructor(
    readonly file: string,
    private readonly root: string,
    private readonly outDir: string,
    private readonly options: Options,
  ) {
    this.stem = stemOfDocument(path.basename(file)).replace(/[^\w-]+/g, '_') || 'level';
    this.key = `${this.stem}-${hashOf(linkBetween(root, file))}`;
    this.watched = new Set([file]);
  }

  get built(): Promise<BuiltLevel> {
    return this.latest ?? this.rebuild();
  }

  /** It waits for the build that is running, so that the last to end has read the last save. Calls that wait share one. */
  rebuild(): Promise<BuiltLevel> {
    const build = (): Promise<BuiltLevel> => {
      this.waiting = undefined;
      return about(path.relative(this.root, this.file), () => this.build());
    };
    return (this.latest = this.waiting ??= (this.latest ?? Promise.resolve()).then(build, build));
  }

  /** @param isListed Whether the file has come or gone, which changes its folder's listing. */
  dependsOn(file: string, isListed: boolean): boolean {
    const changed = path.resolve(file).normalize('NFC');
    if (this.watched.has(changed)) return true;
    // Vite tells of a new folder only through the files in it.
    return isListed && [...this.watched].some((each) => each.endsWith(path.sep) && changed.startsWith(each));
  }

  private async build(): Promise<BuiltLevel> {
    const { file, root, outDir } = this;
    const { textureSize, textureFormat, allow = [], wheels, include = [] } = this.options;
    const folder = path.dirname(file);
    const fromRoot = (each: string): string => path.resolve(root, each);
    const linkTo = (each: string): string => linkBetween(folder, fromRoot(each)) || '.';
    const named = wheels === undefined ? include : [wheels, ...include];
    const missing = named.find((each) => !existsSync(fromRoot(each)));
    if (missing) throw new UserError(`The options of scenewright/vite name ${missing}, which was not found.`);

    const { format } = await openStored(await readBytes(file));
    const allowlist = await allowlistAround(file, ['.', ...allow, ...named].map(fromRoot));
    const disk = assetsBeside(file, allowlist);
    // A script that lists folders would otherwise take each build into the next.
    const list = async (link: string): Promise<string[]> =>
      (await disk.list(link)).filter((name) => path.resolve(folder, link, name) !== outDir);
    const assets = new RecordingAssets({ ...disk, list });
    // These options are for the whole project, and a level that has no script would warn of them.
    const hasScript = nodesWithUserData(format).some((node) => script.isOn(entriesOf(format, node)));
    const forScripts = hasScript && { wheelFolder: wheels && linkTo(wheels), include: include.map(linkTo) };
    const options = { textureSize, textureFormat, ...forScripts };
    const given = { ...options, dist: DIST, assets: await withBuildAssets(assets) };
    try {
      return await allowlist.around(buildLevel(format, file, given), explainRefusal);
    } finally {
      const asked = [...assets.paths].map(
        (link) => path.resolve(folder, link === '/' ? '.' : link) + (link.endsWith('/') ? path.sep : ''),
      );
      this.watched = new Set([file, ...asked].map((each) => each.normalize('NFC')));
    }
  }
}
