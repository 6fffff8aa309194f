import fs from 'node:fs/promises';
import path from 'node:path';
import { openStored } from '../../../core/archive/open';
import { UserError } from '../../../core/errors';
import { assetsBeside } from '../../../core/node/disk-assets';
import { linkBetween } from '../../../core/node/link-between';
import { allowlistAround, explainRefusal } from '../../../kit/cli/allowlists';
import {
  about,
  DIST,
  OUTPUT,
  parseArguments,
  printable,
  readBytes,
  TEXT,
  TEXTS,
  UsageError,
  type Command,
} from '../../../kit/cli/command';
import { withBuildAssets } from '../../../kit/cli/extension-points';
import { printWarnings } from '../../../kit/cli/converting';
import { numbersIn } from '../../../kit/cli/flag-values';
import { assembleSite, buildSiteLevel, pageNamesOf, type SiteLevel } from '../node/site';
import { formatBytes, sizesOf, sizeTable } from '../node/sizes';
import { requireSiteFolder, writeSite } from '../node/write-site';
import { TEXTURE_FORMATS } from '../texture-formats';
import { parseBudget } from './budget';

const FLAGS = {
  output: OUTPUT,
  budget: TEXT,
  'texture-size': TEXT,
  'texture-format': TEXT,
  wheels: TEXT,
  include: TEXTS,
  allow: TEXTS,
};

export const buildCommand: Command = {
  usage: `Usage: scenewright build FILE... -o DIR [OPTION]...

Writes a static site that plays a scene, world or prefab, and prints its sizes. The first FILE
becomes index.html, and each other NAME.html. They share their files.

  -o, --output DIR          A new or empty folder, or an earlier build. Files of your own there stay
  --budget SIZE             Fail and write nothing if the stored total is larger: 5MB, 1.5MiB, 800kB
  --texture-size N          Scale down images whose longer side is above N pixels
  --texture-format FORMAT   ${TEXTURE_FORMATS.join(', ')}. By default, images keep their bytes
  --wheels DIR              Ship the .whl files in this folder, for scripts to import
  --include PATH            Ship a file or folder that scripts open without naming it. It can be repeated
  --allow DIR               Ship linked files from DIR too. Otherwise they must be in the
                            current folder, or in FILE's folder, project or git repository`,

  async run(args) {
    const { values, positionals: files } = parseArguments(args, FLAGS);
    const { output, wheels, include = [], allow = [], 'texture-format': typedFormat = 'original' } = values;
    if (!files.length) throw new UsageError('Name a scene or a world to build.');
    if (!output) throw new UsageError('Name the folder of the site with -o.');
    const budget = values.budget === undefined ? Infinity : parseBudget(values.budget);
    const textureSize = numbersIn(values).count('texture-size');
    const textureFormat = TEXTURE_FORMATS.find((format) => format === typedFormat);
    if (!textureFormat)
      throw new UsageError(`--texture-format takes ${TEXTURE_FORMATS.join(', ')}, not "${typedFormat}".`);
    // What the user names here needs no --allow.
    const named = wheels === undefined ? include : [wheels, ...include];
    for (const each of named)
      if (!(await fs.stat(each).catch(() => undefined)))
        throw new UserError(`${each}: There is no such file or folder. Check the path.`);
    const pages = pageNamesOf(files);
    await requireSiteFolder(output);

    const levels: SiteLevel[] = [];
    for (const file of files) {
      const linkTo = (target: string): string => linkBetween(path.resolve(file, '..'), path.resolve(target)) || '.';
      const level = await about(file, async () => {
        const { format } = await openStored(await readBytes(file));
        const allowlist = await allowlistAround(file, [...allow, ...named]);
        const work = buildSiteLevel(format, file, {
          dist: DIST,
          assets: await withBuildAssets(assetsBeside(file, allowlist)),
          textureSize,
          textureFormat,
          wheelFolder: wheels && linkTo(wheels),
          include: include.map(linkTo),
          onProgress: showProgress,
        });
        return allowlist.around(work, explainRefusal).finally(() => showProgress(''));
      });
      printWarnings(file, level.warnings);
      if (level.scriptFiles.length)
        console.error(
          printable(
            `${file}: Its scripts may open these files, so they are in the site: ${level.scriptFiles.join(', ')}`,
          ),
        );
      levels.push(level);
    }

    const site = await assembleSite(levels, DIST);
    const sizes = await sizesOf(site);
    console.log(sizeTable(sizes));
    const { stored } = sizes.total;
    if (stored > budget)
      throw new UserError(
        `The site is ${formatBytes(stored)} (${stored} bytes), which is ${formatBytes(stored - budget)} over the budget of ${values.budget}. Nothing was written.`,
      );
    await writeSite(
      output,
      site,
      levels.flatMap(({ inputs }) => inputs),
    );
    console.error(
      printable(
        `Wrote ${pages.map((page) => path.join(output, page)).join(', ')}. Put the folder on any static web host.`,
      ),
    );
    return 0;
  },
};

/** One line that is written over, and nothing in a log. */
function showProgress(message: string): void {
  if (!process.stderr.isTTY || process.env.TERM === 'dumb') return;
  process.stderr.write(`\r${printable(message).slice(0, (process.stderr.columns || 80) - 1)}\x1b[K`);
}
