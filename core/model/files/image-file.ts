import type { JsonObject } from '../../document/json';
import { UserError } from '../../errors';
import { fileNameOf } from './asset-kinds';
import { dataUriOf } from './data-uri';

/** An image, as a texture takes it. */
export interface ImageFile {
  name: string;
  /** A data URI, or the path of a file that stays outside the scene. */
  url: string;
  /** For the new texture, such as where the image came from. */
  userData?: JsonObject;
}

const SIGNATURES: readonly [RegExp, string][] = [
  [/^\x89PNG/, 'image/png'],
  [/^\xff\xd8\xff/, 'image/jpeg'],
  [/^RIFF.{4}WEBP/s, 'image/webp'],
  [/^GIF8/, 'image/gif'],
  [/^BM/, 'image/bmp'],
];

export const isHdrPath = (url: string): boolean => /\.(hdr|exr)$/i.test(url.slice(-4));

/** Embeds the file's own bytes. An HDR image stays a link, because embedding would cut it down to eight bits. */
export function imageFile(link: string, bytes: Uint8Array): ImageFile {
  const name = fileNameOf(link);
  const start = String.fromCharCode(...bytes.subarray(0, 12));
  if (isHdrPath(link)) {
    if (start.startsWith(/\.hdr$/i.test(link) ? '#?' : 'v/1')) return { name, url: link };
    throw new UserError(`${name} is not the HDR image that its name says. Export it again, or choose another file.`);
  }
  const type = SIGNATURES.find(([signature]) => signature.test(start))?.[1];
  if (!type) throw new UserError(`${name} is not a PNG, JPEG, WebP, GIF or BMP image. Convert it to one of those.`);
  return { name, url: dataUriOf({ bytes, type }) };
}
