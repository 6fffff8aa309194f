import { zipSync } from 'fflate';
import fs from 'node:fs/promises';
import path from 'node:path';
import type { JsonObject } from '../../../core/document/json';
import { parseFile } from '../../../core/document/parse';
import { messageOf, UserError } from '../../../core/errors';
import { presentFile } from '../../../core/model/formats/open';
import { writeAtomically } from '../../../core/node/atomic-write';
import { importModel } from '../../../core/node/converter';
import { assetsBeside } from '../../../core/node/disk-assets';
import { Inputs } from '../../../core/node/inputs';
import {
  about,
  DIST,
  OUTPUT,
  parseArguments,
  printable,
  TEXT,
  UsageError,
  type Command,
} from '../../../kit/cli/command';
import { printWarnings } from '../../../kit/cli/converting';
import { existingOutput } from '../../../kit/cli/outputs';
import { ownSchemas } from '../../../kit/cli/schemas';
import { Studio } from '../../../kit/cli/studio/studio';
import { assetsIn, unpack } from '../model/archive';
import { buildPack, type PackInput } from '../model/build/build-pack';
import { cutOut, portraitScene, portraitViewpoint } from '../model/build/portraits';
import { checkPack } from '../model/check-pack';
import { MANIFEST, packOfList, readItems } from '../model/lists';
import { contentToGlb } from '../node/glb';

const DEFAULT_THUMB_SIZE = 512;
/** A zip keeps local time, so this gives the same bytes in every zone. */
const ENTRY_TIME = new Date(2000, 0, 1);

export const pack: Command = {
  usage: `Usage: scenewright pack build DIR -o OUT.zip [OPTION]...

Makes a pack of the models, images, materials and sounds under DIR: a manifest with measurements,
level files, thumbnails and credits. DIR/manifest.json may give names, tags, licenses and behaviors.

  -o, --output OUT.zip   The file to write. Only a pack is replaced
  --thumb-size N         In pixels (default ${DEFAULT_THUMB_SIZE}), or 0 to draw no thumbnails
  --browser PATH         The Chrome or Chromium that draws them (default CHROME_PATH, or the first found)`,

  async run(args) {
    const { values, positionals } = parseArguments(args, { output: OUTPUT, 'thumb-size': TEXT, browser: TEXT });
    const [[verb, folder, ...extra], { output = '' }] = [positionals, values];
    const size = Number(values['thumb-size'] ?? DEFAULT_THUMB_SIZE);
    if (verb !== 'build' || !folder || extra.length) throw new UsageError('Give "build" and one folder.');
    if (!/\.zip$/i.test(output)) throw new UsageError('-o takes a file name that ends in .zip.');
    if (!Number.isInteger(size) || (size && size < 16) || size > 2048)
      throw new UsageError('--thumb-size takes 0, or a whole number from 16 to 2048.');
    await requirePackOrNothing(folder, output);

    const renderer = new ThumbnailRenderer(size, values.browser);
    const files = await about(folder, async () => buildPack(await inputFor(folder, renderer))).finally(() =>
      renderer.close(),
    );
    const manifest = parseFile(files.get(MANIFEST)!);
    const problems = await checkPack('manifest', manifest, await ownSchemas(), assetsIn(files));
    for (const { severity, message } of problems) console.error(printable(`${folder}: ${severity}: ${message}`));
    if (problems.some(({ severity }) => severity === 'error')) throw new UserError(`${output} was not written.`);
    const zip = zipSync(Object.fromEntries([...files].sort(([a], [b]) => (a < b ? -1 : 1))), { mtime: ENTRY_TIME });
    // Checks the limits of an import, so that the author meets them and not the users.
    await about(output, () => unpack(zip));
    await writeAtomically(output, zip);
    const { length } = readItems(manifest.value, packOfList(manifest.value, MANIFEST, ''));
    console.log(printable(`${output}: ${length} item(s), ${(zip.length / 1e6).toFixed(1)} MB`));
    return 0;
  },
};

async function requirePackOrNothing(folder: string, output: string): Promise<void> {
  const existing = await existingOutput(new Inputs([folder]), output);
  try {
    if (existing) await unpack(existing);
  } catch {
    throw new UserError(
      `${output}: This file is not a pack, so it was not replaced. Remove it, or choose another name.`,
    );
  }
}

async function inputFor(folder: string, renderer: ThumbnailRenderer): Promise<PackInput> {
  const paths = await filesUnder(folder, '').catch(() => {
    throw new UserError('This is not a folder that can be read. Check the path.');
  });
  const assets = assetsBeside(path.join(folder, MANIFEST));
  const warn = (file: string, ...messages: string[]): void => printWarnings(path.join(folder, file), messages);
  return {
    assets,
    paths,
    folderName: path.basename(path.resolve(folder)),
    warn,
    async importModel(file, source) {
      const { content, warnings } = await importModel(file, { assets: source, dist: DIST });
      warn(file, ...warnings);
      return content;
    },
    toGlb: (content) => contentToGlb(content, { assets, dist: DIST }),
    photograph: (content, box) => renderer.photograph(content, box),
  };
}

async function filesUnder(root: string, folder: string): Promise<string[]> {
  const entries = await fs.readdir(path.join(root, folder), { withFileTypes: true });
  const wanted = entries.filter(({ name }) => !/^(\.|node_modules$|__MACOSX$)/.test(name));
  const found = wanted.map(async (entry) =>
    entry.isDirectory() ? filesUnder(root, `${folder}${entry.name}/`) : [folder + entry.name],
  );
  return (await Promise.all(found)).flat();
}

/** Starts the browser when the first thumbnail is wanted. Without one, the pack does without. */
class ThumbnailRenderer {
  private studio: Promise<Studio | undefined> | undefined;

  constructor(
    private readonly size: number,
    private readonly browser: string | undefined,
  ) {}

  async photograph(content: JsonObject, box: readonly number[]): Promise<Uint8Array | undefined> {
    const studio = this.size ? await (this.studio ??= this.open()) : undefined;
    if (!studio) return undefined;
    const against = async (background: number): Promise<Uint8Array> => {
      const size = { width: this.size, height: this.size };
      await studio.load(presentFile(portraitScene(content, background)), assetsIn(new Map()), size);
      await studio.call('aim', portraitViewpoint(box));
      return studio.call('photograph');
    };
    return cutOut(await against(0x000000), await against(0xffffff));
  }

  async close(): Promise<void> {
    await (await this.studio?.catch(() => undefined))?.close();
  }

  private open(): Promise<Studio | undefined> {
    return Studio.open(DIST, this.browser).catch((error: unknown) => {
      if (this.browser !== undefined) throw error;
      console.error(printable(`warning: No thumbnails are drawn, so the editor will draw them. ${messageOf(error)}`));
      return undefined;
    });
  }
}
