import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { getOrInsert } from '../../../core/collections';
import { encodeRecord, recordOf } from './record';
import type { SiteFiles } from './site';

interface Size {
  files: number;
  stored: number;
  /** What a host that compresses would send. */
  gzipped: number;
}

export interface Sizes {
  /** The largest first. */
  parts: [part: string, size: Size][];
  total: Size;
}

/** Of everything that goes into the site's folder. */
export async function sizesOf(files: SiteFiles): Promise<Sizes> {
  const none = (): Size => ({ files: 0, stored: 0, gzipped: 0 });
  const [parts, total] = [new Map<string, Size>(), none()];
  for (const { bytes, part } of [...files.values(), { bytes: encodeRecord(recordOf(files)), part: 'page' }]) {
    const isGzipped = bytes[0] === 0x1f && bytes[1] === 0x8b;
    const gzipped = isGzipped ? bytes.length : Math.min(bytes.length, (await promisify(gzip)(bytes)).length);
    for (const size of [getOrInsert(parts, part, none), total]) {
      size.files++;
      size.stored += bytes.length;
      size.gzipped += gzipped;
    }
  }
  return { parts: [...parts].sort(([, a], [, b]) => b.stored - a.stored), total };
}

export function formatBytes(bytes: number): string {
  if (bytes < 1000) return `${bytes} B`;
  return bytes < 999_950 ? `${(bytes / 1e3).toFixed(1)} kB` : `${(bytes / 1e6).toFixed(2)} MB`;
}

export function sizeTable({ parts, total }: Sizes): string {
  const line = (part: string, ...cells: string[]): string =>
    part.padEnd(12) + cells.map((cell) => cell.padStart(11)).join('');
  const rows = [...parts, ['total', total] as const].map(([part, { files, stored, gzipped }]) =>
    line(part, String(files), formatBytes(stored), formatBytes(gzipped)),
  );
  return [line('Part', 'Files', 'Stored', 'Gzipped'), ...rows].join('\n');
}
