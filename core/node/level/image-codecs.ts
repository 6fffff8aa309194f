// Decodes, scales and encodes pixels with WebAssembly, which gives the same bytes on every machine.
import fs from 'node:fs/promises';
import decodeJpeg, { init as startJpegDecoder } from '@jsquash/jpeg/decode';
import encodeJpeg, { init as startJpegEncoder } from '@jsquash/jpeg/encode';
import decodePng, { init as startPngDecoder } from '@jsquash/png/decode';
import encodePng, { init as startPngEncoder } from '@jsquash/png/encode';
import resize, { initResize } from '@jsquash/resize';
import decodeWebp, { init as startWebpDecoder } from '@jsquash/webp/decode';
import encodeWebp, { init as startWebpEncoder } from '@jsquash/webp/encode';
import { portableBytes } from '../../document/bytes';

export type Codec = 'png' | 'jpeg' | 'webp';

/** The build puts each WASM file beside the converter. */
const compiled = async (name: string) =>
  WebAssembly.compile(await fs.readFile(new URL(`${name}.wasm`, import.meta.url)));

const STARTERS = {
  squoosh_png_bg: async (module: WebAssembly.Module) => [await startPngDecoder(module), await startPngEncoder(module)],
  squoosh_resize_bg: initResize,
  mozjpeg_dec: startJpegDecoder,
  mozjpeg_enc: startJpegEncoder,
  webp_dec: startWebpDecoder,
  webp_enc_simd: startWebpEncoder,
} as Record<string, (module: WebAssembly.Module) => Promise<unknown>>;

await Promise.all(Object.entries(STARTERS).map(async ([name, start]) => start(await compiled(name))));

/** A JPEG is turned as its Exif data says, as a browser does. */
export function decode(bytes: Uint8Array, codec: Codec): Promise<ImageData> {
  const { buffer } = portableBytes(bytes);
  if (codec === 'jpeg') return decodeJpeg(buffer, { preserveOrientation: true });
  return codec === 'png' ? decodePng(buffer) : decodeWebp(buffer);
}

/** Color is not multiplied by alpha, since an opaque material shows the color of transparent pixels too. */
export const scaled = (image: ImageData, width: number, height: number, isSrgb: boolean): Promise<ImageData> =>
  resize(image, { width, height, method: 'triangle', premultiply: false, linearRGB: isSrgb });

/** @param isExact Whether the channels are numbers, such as normals, that a photograph's compression would spoil. */
export async function encode(image: ImageData, codec: Codec, isExact: boolean): Promise<Uint8Array> {
  const ENCODERS = {
    png: () => encodePng(image),
    webp: () => encodeWebp(image, isExact ? { lossless: 1, exact: 1 } : { quality: 85, use_sharp_yuv: 1, exact: 1 }),
    jpeg: () =>
      encodeJpeg(image, isExact ? { quality: 95, auto_subsample: false, chroma_subsample: 1 } : { quality: 85 }),
  };
  return new Uint8Array(await ENCODERS[codec]());
}
