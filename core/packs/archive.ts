// Unpacks a pack's zip in memory, and refuses it whole if anything in it is wrong.
import { unzipSync, type UnzipFileInfo } from 'fflate';
import { fileNameOf } from '../asset-kinds';
import { folderOf, guardedAssets, normalPath, type AssetSource } from '../assets';
import { UserError } from '../errors';
import { MANIFEST } from './lists';
import { leavesFolder } from './paths';

const MOST_ENTRIES = 20_000;
export const MOST_MEGABYTES = 500;

const DAMAGED = 'It is not a zip archive, or it is damaged or cut off. Get a whole copy.';
/** What macOS and Windows slip into an archive. */
const LITTER = /(^|\/)(__MACOSX\/|\._|\.DS_Store$|Thumbs\.db$)/;
const DIRECTORY_RECORD = 0x02014b50;
const CRC_OFFSET = 16;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

/** @returns The files, by their paths from the manifest's folder. */
export function unpack(zip: Uint8Array): Map<string, Uint8Array> {
  const entries = listEntries(zip);
  const stray = entries.find(({ name }) => leavesFolder(name));
  if (stray)
    throw new UserError(`Its entry "${stray.name}" leaves the pack's folder. Zip the pack's own folder alone.`);
  const megabytes = entries.reduce((sum, { size, originalSize }) => sum + Math.max(size, originalSize), 0) / 1e6;
  if (megabytes > MOST_MEGABYTES)
    throw new UserError(
      `It unpacks to ${Math.ceil(megabytes)} MB, and the limit is ${MOST_MEGABYTES} MB. Split it into smaller packs.`,
    );

  const checksums = statedChecksums(zip, entries.length);
  const files = new Map<string, Uint8Array>();
  for (const [name, bytes] of Object.entries(orDamaged(() => unzipSync(zip)))) {
    if (/[\\/]$/.test(name) || LITTER.test(normalPath(name))) continue;
    if (!checksums.has(crcOf(bytes)))
      throw new UserError(`Its entry "${name}" is damaged, or has a password. Get another copy.`);
    files.set(normalPath(name), bytes);
  }
  const top = files.has(MANIFEST) ? '' : soleFolderOf([...files.keys()]);
  if (!files.has(top + MANIFEST))
    throw new UserError(
      `It has no ${MANIFEST} at its root or in a single top folder. Make one with "scenewright pack build".`,
    );
  return new Map(
    [...files].flatMap(([path, bytes]) => (path.startsWith(top) ? [[path.slice(top.length), bytes]] : [])),
  );
}

function soleFolderOf(paths: readonly string[]): string {
  const tops = new Set(paths.flatMap((path) => /^[^/]+\//.exec(path) ?? []));
  return tops.size === 1 ? [...tops][0]! : '';
}

function listEntries(zip: Uint8Array): UnzipFileInfo[] {
  const entries: UnzipFileInfo[] = [];
  const filter = (entry: UnzipFileInfo): boolean => {
    if (entries.push(entry) > MOST_ENTRIES)
      throw new UserError(`It has more than ${MOST_ENTRIES} entries, which is the limit. Split it into smaller packs.`);
    return false;
  };
  orDamaged(() => unzipSync(zip, { filter }));
  return entries;
}

function orDamaged<T>(work: () => T): T {
  try {
    return work();
  } catch (error) {
    throw error instanceof UserError ? error : new UserError(DAMAGED);
  }
}

/** fflate neither checks these nor hands them out. They are in the directory, which ends the file. */
function statedChecksums(zip: Uint8Array, count: number): Set<number> {
  const view = new DataView(zip.buffer, zip.byteOffset, zip.length);
  const checksums: number[] = [];
  // One more, in case a name or a comment looks like the start of a record.
  for (let at = zip.length - CRC_OFFSET - 4; at >= 0 && checksums.length <= count; at--)
    if (view.getUint32(at, true) === DIRECTORY_RECORD) checksums.push(view.getUint32(at + CRC_OFFSET, true));
  return new Set(checksums);
}

function crcOf(bytes: Uint8Array): number {
  let crc = -1;
  for (let i = 0; i < bytes.length; i++) crc = CRC_TABLE[(crc ^ bytes[i]!) & 255]! ^ (crc >>> 8);
  return ~crc >>> 0;
}

/** The unpacked files, for whatever reads a folder. */
export function assetsIn(files: ReadonlyMap<string, Uint8Array>): AssetSource {
  return guardedAssets({
    isFile: (path) => Promise.resolve(files.has(normalPath(path))),
    read: (path) => Promise.resolve(files.get(normalPath(path))!),
    list: (path) =>
      Promise.resolve(
        [...files.keys()].filter((each) => normalPath(folderOf(each)) === normalPath(`${path}/`)).map(fileNameOf),
      ),
  });
}
