// Unpacks a threepp archive in memory, and refuses it whole if anything in it is wrong.
import { Uint8ArrayReader, Uint8ArrayWriter, ZipReader, type Entry } from '@zip.js/zip.js/lib/zip-core-native.js';
import { fromUtf8 } from '../document/bytes';
import { MAX_FILE_BYTES, MAX_FILE_MEGABYTES } from '../document/limits';
import { UnreadableError } from '../document/unreadable';
import { leavesFolder, normalPath } from '../model/files/assets';
import { Archive } from './archive';
import { SCENE_ENTRY } from './names';
import { layoutOf } from './splice';

const MAX_ENTRIES = 20_000;

const ZIP_AGAIN = 'Unzip it, and zip its files again';

const refusal = (message: string): UnreadableError => new UnreadableError('broken', message);

/** @throws UnreadableError */
export async function readArchive(zip: Uint8Array): Promise<Archive> {
  // The names are judged below, by the rules of every system.
  const options = { checkCrc32: true, useWebWorkers: false, filenameValidation: 'tolerant' } as const;
  const reader = new ZipReader(new Uint8ArrayReader(zip), options);
  const entries = await listEntries(reader);
  const named = filesAmong(entries);
  const scene = named.get(SCENE_ENTRY);
  if (!scene) throw refusal(whyNoScene([...named.keys()]));
  requireArchiveSize([...named].map(([name, each]) => [name, Math.max(each.compressedSize, each.uncompressedSize)]));

  const starts = entries.map(({ offset }) => offset);
  const layout = layoutOf(zip, starts, reader.directoryOffset ?? 0);
  if (!layout) throw refusal(`The archive uses ZIP64, or its list of entries is damaged. ${ZIP_AGAIN}.`);
  requireApart(entries, layout.directory);

  const files = new Map<string, Uint8Array>();
  for (const [name, entry] of named) {
    if (entry.encrypted) throw refusal(`The entry "${name}" has a password. ${ZIP_AGAIN} without one.`);
    if (![0, 8, 9].includes(entry.compressionMethod))
      throw refusal(`The entry "${name}" is compressed by a method that is not read. ${ZIP_AGAIN} uncompressed.`);
    // zip.js stops at an entry's stated size, so the limits bound the memory.
    const bytes = await entry.getData(new Uint8ArrayWriter()).catch(() => {
      throw refusal(`The entry "${name}" is damaged: it does not match its checksum or size. Get another copy.`);
    });
    files.set(name, bytes);
  }
  return new Archive(zip, files, layout, entries.indexOf(scene));
}

/** The scene has a limit of its own, so that no edit makes an archive too large to open. */
function requireArchiveSize(sizes: readonly (readonly [name: string, bytes: number])[]): void {
  const megabytes = (bytes: number): string => `${Math.ceil(bytes / 1e6).toLocaleString('en-US')} MB`;
  for (const part of [sizes.filter(([name]) => name === SCENE_ENTRY), sizes.filter(([name]) => name !== SCENE_ENTRY)]) {
    const total = part.reduce((sum, [, bytes]) => sum + bytes, 0);
    if (total <= MAX_FILE_BYTES) continue;
    const [name, bytes] = part.reduce((most, each) => (each[1] > most[1] ? each : most));
    throw refusal(
      `The archive unpacks to too much: "${name}" alone is ${megabytes(bytes)}. The limit is ${MAX_FILE_MEGABYTES} MB for ${SCENE_ENTRY}, and the same for the other entries together. Keep the scene and its files in a folder instead.`,
    );
  }
}

async function listEntries(reader: ZipReader<unknown>): Promise<Entry[]> {
  const entries: Entry[] = [];
  try {
    for await (const entry of reader.getEntriesGenerator()) if (entries.push(entry) > MAX_ENTRIES) break;
  } catch {
    throw refusal('The archive is damaged or cut off: the list of entries at its end is unreadable. Get a whole copy.');
  }
  if (entries.length <= MAX_ENTRIES) return entries;
  throw refusal(
    `The archive has more than ${MAX_ENTRIES.toLocaleString('en-US')} entries, which is the limit. Unzip it, and open its ${SCENE_ENTRY}.`,
  );
}

/** Many programs write UTF-8 without the flag that says so. */
function nameOf({ rawFilename, filename }: Entry): string {
  const utf8 = fromUtf8(rawFilename);
  return utf8.includes('\ufffd') ? filename : utf8;
}

function filesAmong(entries: readonly Entry[]) {
  const files = new Map<string, Extract<Entry, { directory: false }>>();
  for (const entry of entries) {
    const [name, path] = [nameOf(entry), normalPath(nameOf(entry))];
    if (leavesFolder(name))
      throw refusal(`The entry "${name}" leads out of the archive. Remove it with a zip tool, or get another copy.`);
    if (entry.directory || !path || name.endsWith('\\')) continue;
    if (files.has(path)) throw refusal(`The archive has two entries called "${name}". ${ZIP_AGAIN}.`);
    files.set(path, entry);
  }
  return files;
}

function whyNoScene(names: readonly string[]): string {
  const deeper = names.find((name) => name.endsWith(`/${SCENE_ENTRY}`));
  return deeper
    ? `The archive has "${deeper}", but no ${SCENE_ENTRY} at its top. Zip the files in that folder, not the folder.`
    : `This zip has no ${SCENE_ENTRY}, so it is not a threepp archive. Unzip it and open the file that you want.`;
}

/** Entries that share bytes are a kind of zip bomb, and a save of one would damage the other. */
function requireApart(entries: readonly Entry[], directory: number): void {
  const sorted = entries.toSorted((a, b) => a.offset - b.offset);
  for (const [i, entry] of sorted.entries())
    if (entry.offset + entry.rawFilename.length + entry.compressedSize >= (sorted[i + 1]?.offset ?? directory))
      throw refusal(`The entry "${nameOf(entry)}" is damaged: it runs into what follows it. Get another copy.`);
}
