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

const SIGNATURES: readonly [string, RegExp][] = [
  ['image/png', /^\x89PNG/],
  ['image/jpeg', /^\xff\xd8\xff/],
  ['image/webp', /^RIFF....WEBP/s],
  ['image/avif', /^....ftypavi[fs]/s],
  ['image/gif', /^GIF8/],
  ['image/bmp', /^BM/],
  ['image/ktx2', /^\xabKTX 20/],
];

/** By the file's signature. */
export function imageTypeOf(bytes: Uint8Array): string | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 16));
  return SIGNATURES.find(([, signature]) => signature.test(start))?.[0];
}

export const isHdrPath = (url: string): boolean => /\.(hdr|exr)$/i.test(url.slice(-4));

/** Embeds the file's own bytes. An HDR image stays a link, because embedding would cut it down to eight bits. */
export function imageFile(link: string, bytes: Uint8Array): ImageFile {
  const name = fileNameOf(link);
  if (isHdrPath(link)) {
    const start = String.fromCharCode(...bytes.subarray(0, 4));
    if (start.startsWith(/\.hdr$/i.test(link) ? '#?' : 'v/1')) return { name, url: link };
    throw new UserError(`${name} is not the HDR image that its name says. Export it again, or choose another file.`);
  }
  const type = imageTypeOf(bytes);
  if (!type || /avif|ktx2/.test(type))
    throw new UserError(`${name} is not a PNG, JPEG, WebP, GIF or BMP image. Convert it to one of those.`);
  return { name, url: dataUriOf({ bytes, type }) };
}
