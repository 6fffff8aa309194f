// A site in memory: a page for each level, the levels' files, and the code that they need.
import { toUtf8 } from '../../../core/document/bytes';
import { UserError } from '../../../core/errors';
import { fileNameOf } from '../../../core/model/files/asset-kinds';
import type { AssetSource } from '../../../core/model/files/assets';
import { stemOfDocument } from '../../../core/model/formats/open';
import type { Format } from '../../../core/model/nodes/format';
import { buildLevel, type BuiltLevel, type LevelOptions } from '../../../core/node/level/build-level';
import { creditsPage } from './credits-page';
import { hashOf } from '../../../core/node/hash';
import { RECORD } from './record';
import { readTemplate } from './template';

export const INDEX = 'index.html';
const CREDITS = 'credits.html';

export interface SiteFile {
  bytes: Uint8Array;
  /** Groups files in the report of sizes. */
  part: string;
}

/** By path from the site's folder, with forward slashes. */
export type SiteFiles = Map<string, SiteFile>;

export interface SiteLevel extends BuiltLevel {
  /** The document's path. */
  file: string;
  title: string;
}

/** As `buildLevel`. Its page is named after the root node, unless that has only the default name. */
export async function buildSiteLevel(
  format: Format,
  file: string,
  options: LevelOptions & { assets: AssetSource },
): Promise<SiteLevel> {
  const name = format.nameOf(format.root).trim();
  const title = /^(scene)?$/i.test(name) ? stemOfDocument(fileNameOf(file)) : name;
  return { ...(await buildLevel(format, file, { ...options, assets: withoutSites(options.assets) })), file, title };
}

/** A script that lists folders would otherwise take each build into the next. */
function withoutSites(assets: AssetSource): AssetSource {
  return { ...assets, list: (path) => assets.list(path).then((names) => (names.includes(RECORD) ? [] : names)) };
}

/** The first document is the index, and each other has a page that is named after its file. */
export function pageNamesOf(files: readonly string[]): string[] {
  const taken = new Set([INDEX, CREDITS]);
  return files.map((file, i) => {
    if (!i) return INDEX;
    const stem = stemOfDocument(fileNameOf(file)).normalize('NFC');
    const name = `${stem.replace(/^_|[^\p{L}\p{N}_-]+/gu, '-') || 'level'}.html`;
    if (taken.has(name.toLowerCase()))
      throw new UserError(`${file}: Its page would be ${name}, and the site has that already. Rename the file.`);
    taken.add(name.toLowerCase());
    return name;
  });
}

/** @param dist The folder of Scenewright's built files. */
export async function assembleSite(levels: readonly SiteLevel[], dist: string): Promise<SiteFiles> {
  const template = await readTemplate(dist, new Set(levels.flatMap(({ needs }) => [...needs])));
  const files: SiteFiles = new Map(template.files);
  const pages = pageNamesOf(levels.map(({ file }) => file));
  for (const [i, level] of levels.entries()) {
    const manifest = toUtf8(level.manifest);
    const address = `assets/${hashOf(manifest)}.json`;
    for (const [name, file] of level.files) files.set(`assets/${name}`, file);
    files.set(address, { bytes: manifest, part: 'scene' });
    // A page of the user's own needs an address that outlasts a build.
    files.set(`assets/${pages[i]!.replace(/html$/, 'level.json')}`, { bytes: manifest, part: 'scene' });
    files.set(pages[i]!, { bytes: toUtf8(template.page(level.title, address)), part: 'page' });
  }
  const credits = levels.flatMap((level) => level.credits);
  files.set(CREDITS, { bytes: toUtf8(creditsPage(levels[0]!.title, credits, template.notices)), part: 'credits' });
  return files;
}
