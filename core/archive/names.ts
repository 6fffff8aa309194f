// How an archive and its entries are named.
import { fromUtf8 } from '../document/bytes';

export const SCENE_ENTRY = 'scene.json';

export const isZip = (bytes: Uint8Array): boolean => fromUtf8(bytes.subarray(0, 4)) === 'PK\x03\x04';

/** Decides what a new file is written as. One that is read goes by its content. */
export const isArchiveName = (name: string): boolean => /\.tpz$/i.test(name);

/** A quick test that reads no entry: a zip ends with the list of their names. */
export const mayHoldScene = (bytes: Uint8Array): boolean =>
  isZip(bytes) && fromUtf8(bytes.subarray(-0x200000)).includes(SCENE_ENTRY);

/** The two parts of `yard.tpz|assets/0_fox.glb`. Nothing for any other link. */
export function splitEntryLink(link: string): [archive: string, entry: string] | undefined {
  const bar = link.indexOf('|');
  return bar > 0 ? [link.slice(0, bar), link.slice(bar + 1)] : undefined;
}

/** The file on disk that a link leads to, or into. */
export const fileOfLink = (link: string): string => splitEntryLink(link)?.[0] ?? link;
