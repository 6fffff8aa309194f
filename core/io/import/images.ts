import { encode as encodePngData } from 'fast-png';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import { portableBytes } from '../../document/bytes';
import { UserError } from '../../errors';
import { imageTypeOf } from '../../model/files/image-file';
import { requireImageSize } from '../../scene/objects/limits';
import type { Codecs } from './services';

/** What a texture holds in place of a decoded image: the image file, or its path or data URI. */
export interface Picture {
  blob?: Blob;
  link?: string;
}

/** 8-bit RGBA, top row first. */
export interface Pixels {
  width: number;
  height: number;
  data: Uint8Array;
}

export interface ImageFile {
  bytes: Uint8Array;
  type: string;
}

const BASIS_RGBA32 = 13;
const TGA_HEADER_BYTES = 18;

/**
 * The file itself if a browser can show it, and otherwise a PNG of it. Names and declared types are often wrong, so they
 * count only for TGA, which has no signature.
 */
export async function browserImage(bytes: Uint8Array, nameOrType: string, codecs: Codecs): Promise<ImageFile> {
  const type = imageTypeOf(bytes);
  if (type === 'image/ktx2') return encodePng(await decodeKtx2(bytes, codecs));
  if (type) return { bytes, type };
  if (/(tga|targa)$/i.test(nameOrType)) return encodePng(decodeTga(bytes));
  throw new UserError('It is damaged, or of a kind that browsers do not show. Save it as PNG or JPEG.');
}

export function encodePng({ width, height, data }: Pixels): ImageFile {
  return { bytes: encodePngData({ width, height, data, channels: 4, depth: 8 }), type: 'image/png' };
}

function decodeTga(bytes: Uint8Array): Pixels {
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (bytes.length >= TGA_HEADER_BYTES)
    requireImageSize(header.getUint16(12, true), header.getUint16(14, true), bytes.length);
  return new TGALoader().parse(portableBytes(bytes).buffer) as unknown as Pixels;
}

async function decodeKtx2(bytes: Uint8Array, codecs: Codecs): Promise<Pixels> {
  const basis = await codecs.basis();
  basis.initializeBasis();
  const file = new basis.KTX2File(bytes);
  try {
    if (file.isValid() && file.startTranscoding()) {
      const [width, height] = [file.getWidth(), file.getHeight()];
      requireImageSize(width, height);
      const data = new Uint8Array(width * height * 4);
      if (file.transcodeImage(data, 0, 0, 0, BASIS_RGBA32, 0, -1, -1)) return { width, height, data };
    }
    throw new UserError('It is damaged, or a KTX2 file without Basis Universal compression.');
  } finally {
    file.close();
    file.delete();
  }
}
