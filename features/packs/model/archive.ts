// Unpacks a pack's zip in memory, and refuses it whole if anything in it is wrong.
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core-native.js';
import { sameBytes } from '../../../core/document/bytes';
import { UserError } from '../../../core/errors';
import { fileNameOf, findName } from '../../../core/model/files/asset-kinds';
import { folderOf, guardedAssets, normalPath, type AssetSource } from '../../../core/model/files/assets';
import { MANIFEST } from './lists';
import { leavesFolder } from './paths';

const MAX_ENTRIES = 20_000;
export const MAX_MEGABYTES = 500;

const DAMAGED = 'It is not a zip archive, or it is damaged or cut off. Get a whole copy.';
/** What macOS and Windows slip into an archive. */
const SYSTEM_FILES = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/i;

/** @returns The files, by their paths from the manifest's folder. The manifest's own name is in lower case. */
export async function unpack(zip: Uint8Array): Promise<Map<string, Uint8Array>> {
  const entries = await listEntries(zip);
  const stray = entries.find(({ filename }) => leavesFolder(filename));
  if (stray)
    throw new UserError(`Its entry "${stray.filename}" leaves the pack's folder. Zip the pack's own folder alone.`);
  // zip.js stops at an entry's stated size, so these bound the memory.
  const megabytes = entries.reduce((sum, each) => sum + Math.max(each.compressedSize, each.uncompressedSize), 0) / 1e6;
  if (megabytes > MAX_MEGABYTES)
    throw new UserError(
      `It unpacks to ${Math.ceil(megabytes)} MB, and the limit is ${MAX_MEGABYTES} MB. Split it into smaller packs.`,
    );

  const files = new Map<string, Uint8Array>();
  for (const entry of entries) {
    const [name, path] = [entry.filename, normalPath(entry.filename)];
    if (entry.directory || name.endsWith('\\') || SYSTEM_FILES.test(path)) continue;
    const bytes = await entry.getData(new Uint8ArrayWriter()).catch(() => {
      throw new UserError(`Its entry "${name}" is damaged, or has a password. Get another copy.`);
    });
    if (!sameBytes(files.get(path) ?? bytes, bytes))
      throw new UserError(`It has two different entries called "${name}". Zip the pack's folder again.`);
    files.set(path, bytes);
  }
  const paths = [...files.keys()];
  const top = findName(paths, MANIFEST) ? '' : soleFolderOf(paths);
  const manifest = findName(paths, top + MANIFEST);
  if (!manifest)
    throw new UserError(
      `It has no ${MANIFEST} at its root or in a single top folder. Make one with "scenewright pack build".`,
    );
  return new Map(
    [...files].flatMap(([path, bytes]) =>
      path.startsWith(top) ? [[path === manifest ? MANIFEST : path.slice(top.length), bytes]] : [],
    ),
  );
}

function soleFolderOf(paths: readonly string[]): string {
  const tops = new Set(paths.flatMap((path) => /^[^/]+\//.exec(path) ?? []));
  return tops.size === 1 ? [...tops][0]! : '';
}

async function listEntries(zip: Uint8Array): Promise<Entry[]> {
  // `unpack` judges the names, by the rules of every system.
  const options = { checkCrc32: true, useWebWorkers: false, filenameValidation: 'tolerant' } as const;
  const entries: Entry[] = [];
  try {
    for await (const entry of new ZipReader(new Uint8ArrayReader(zip), options).getEntriesGenerator())
      if (entries.push(entry) > MAX_ENTRIES) break;
  } catch {
    throw new UserError(DAMAGED);
  }
  if (entries.length > MAX_ENTRIES)
    throw new UserError(`It has more than ${MAX_ENTRIES} entries, which is the limit. Split it into smaller packs.`);
  return entries;
}

/** The unpacked files, for whatever reads a folder. */
export function assetsIn(files: ReadonlyMap<string, Uint8Array>): AssetSource {
  const filesIn = (folder: string) => [...files.keys()].filter((each) => normalPath(folderOf(each)) === folder);
  return guardedAssets({
    isFile: (path) => Promise.resolve(files.has(normalPath(path))),
    read: (path) => Promise.resolve(files.get(normalPath(path))!),
    list: (path) => Promise.resolve(filesIn(normalPath(`${path}/`)).map(fileNameOf)),
  });
}
