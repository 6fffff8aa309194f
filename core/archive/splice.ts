// Replaces one entry of a zip. A zip library would write every header anew, and the other entries must keep their bytes.
import { ZipPassThrough } from 'fflate';
import { joinBytes } from '../document/bytes';

/** Byte offsets in the fixed parts of the three records. `flags` is followed by the same fields in both headers. */
const LOCAL = { flags: 6, size: 22, nameLength: 26, extraLength: 28, length: 30 };
const CENTRAL = { signature: 0x02014b50, flags: 8, sizes: [20, 24], lengths: [28, 30, 32], offset: 42, length: 46 };
const END = { signature: 0x06054b50, directory: 16 };
const AFTER_FLAGS = { method: 2, crc: 8, storedSize: 12, size: 16 };
const UTF8_FLAG = 0x800;
const IN_ZIP64 = 0xffffffff;

/** Where the records of a zip are. */
export interface Layout {
  /** In the directory's order: where each entry starts, and where its record of the directory does. */
  entries: { start: number; record: number }[];
  directory: number;
  end: number;
}

const viewOf = (bytes: Uint8Array): DataView => new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/**
 * @param starts The offsets of the entries, and `directory` that of their list, as the zip's reader found them.
 * @returns Nothing if the records do not say the same in their plain fields, as with ZIP64.
 */
export function layoutOf(zip: Uint8Array, starts: readonly number[], directory: number): Layout | undefined {
  const view = viewOf(zip);
  const word = (at: number): number => (at + 4 <= zip.length ? view.getUint32(at, true) : -1);
  const entries: Layout['entries'] = [];
  let at = directory;
  for (const start of starts) {
    if (word(at) !== CENTRAL.signature || word(at + CENTRAL.offset) !== start || start >= directory) return undefined;
    if (CENTRAL.sizes.some((field) => word(at + field) === IN_ZIP64)) return undefined;
    entries.push({ start, record: at });
    at += CENTRAL.lengths.reduce((sum, field) => sum + view.getUint16(at + field, true), CENTRAL.length);
  }
  const isPlain = word(at) === END.signature && word(at + END.directory) === directory;
  return isPlain ? { entries, directory, end: at } : undefined;
}

/** The zip with new content for one entry. That is stored uncompressed, since threepp reads nothing else. */
export function withEntry(zip: Uint8Array, layout: Layout, index: number, content: Uint8Array): Uint8Array {
  const { entries, directory, end } = layout;
  const { start, record } = entries[index]!;
  const next = entries.reduce((least, each) => (each.start > start ? Math.min(least, each.start) : least), directory);
  const old = viewOf(zip);
  // ZIP64's extra field would still give the old size.
  const keepsExtra = old.getUint32(start + LOCAL.size, true) !== IN_ZIP64;
  const extraLength = keepsExtra ? old.getUint16(start + LOCAL.extraLength, true) : 0;
  const data = start + LOCAL.length + old.getUint16(start + LOCAL.nameLength, true) + extraLength;
  const result = joinBytes([zip.subarray(0, data), content, zip.subarray(next)]);
  const [view, growth, crc] = [viewOf(result), result.length - zip.length, crc32Of(content)];

  view.setUint16(start + LOCAL.extraLength, extraLength, true);
  for (const flags of [start + LOCAL.flags, record + growth + CENTRAL.flags]) {
    // The other flags tell of compression, and of sizes that follow the data.
    view.setUint16(flags, view.getUint16(flags, true) & UTF8_FLAG, true);
    view.setUint16(flags + AFTER_FLAGS.method, 0, true);
    view.setUint32(flags + AFTER_FLAGS.crc, crc, true);
    view.setUint32(flags + AFTER_FLAGS.storedSize, content.length, true);
    view.setUint32(flags + AFTER_FLAGS.size, content.length, true);
  }
  for (const later of entries.filter((each) => each.start > start))
    view.setUint32(later.record + growth + CENTRAL.offset, later.start + growth, true);
  view.setUint32(end + growth + END.directory, directory + growth, true);
  return result;
}

function crc32Of(bytes: Uint8Array): number {
  const entry = new ZipPassThrough('');
  entry.ondata = () => {};
  entry.push(bytes, true);
  return entry.crc >>> 0;
}
