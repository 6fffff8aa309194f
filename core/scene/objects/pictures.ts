import { DataTexture, EquirectangularReflectionMapping, LinearFilter, RGBAFormat, type TextureSource } from 'three';
import { portableBytes } from '../../document/bytes';
import { asList, asObject, asString, type Json, type JsonObject } from '../../document/json';
import { messageOf, UserError } from '../../errors';
import type { AssetSource } from '../../model/files/assets';
import { arrayTypeOf } from './buffers';
import type { ImageDecoder } from './builder';
import { requireImageSize } from './limits';
import { textureSourceOf } from './texture-source';
import { readUrl } from './linked-data';

/** An image's pixels, with the keys of a texture that its file decides. */
export interface Picture {
  pixels: unknown;
  settings?: JsonObject;
}

type DecodedHdr = DataTexture['image'] & Pick<DataTexture, 'type' | 'colorSpace'>;

/** Recognized by their magic numbers. */
const HDR_FORMATS = [
  {
    name: 'Radiance HDR',
    signature: [0x23, 0x3f],
    load: async () => (await import('three/addons/loaders/HDRLoader.js')).HDRLoader,
    checkSize: checkHdrSize,
    flipY: true,
  },
  {
    name: 'OpenEXR',
    signature: [0x76, 0x2f, 0x31, 0x01],
    load: async () => (await import('three/addons/loaders/EXRLoader.js')).EXRLoader,
    checkSize: checkExrSize,
    flipY: false,
  },
];

const HEADER_BYTES = 16_384;
const EXR_WINDOW = 'dataWindow\0box2i\0\x10\0\0\0';

const headerOf = (bytes: Uint8Array): string => String.fromCharCode(...bytes.subarray(0, HEADER_BYTES));

function checkHdrSize(bytes: Uint8Array): void {
  const [, height = 0, width = 0] = /^\s*-Y\s+(\d+)\s+\+X\s+(\d+)/m.exec(headerOf(bytes)) ?? [];
  requireImageSize(Number(width), Number(height), bytes.length);
}

function checkExrSize(bytes: Uint8Array): void {
  const at = headerOf(bytes).indexOf(EXR_WINDOW) + EXR_WINDOW.length;
  if (at < EXR_WINDOW.length || at + 16 > bytes.length) return;
  const [left = 0, top = 0, right = 0, bottom = 0] = new Int32Array(new Uint8Array(bytes.subarray(at, at + 16)).buffer);
  requireImageSize(right - left + 1, bottom - top + 1);
}

/** Nothing for a file that is missing. */
export async function loadPicture(
  url: string,
  assets: AssetSource,
  decodeImage: ImageDecoder,
): Promise<Picture | undefined> {
  const file = await readUrl(url, assets);
  return file && ((await hdrPicture(file.bytes)) ?? { pixels: await decodeImage(file.bytes, file.type) });
}

/** Half-float pixels from an `.hdr` or `.exr` file. Nothing for any other. */
export async function hdrPicture(bytes: Uint8Array): Promise<Picture | undefined> {
  const found = HDR_FORMATS.find(({ signature }) => signature.every((byte, i) => bytes[i] === byte));
  if (!found) return undefined;
  found.checkSize(bytes);
  const Loader = await found.load();
  try {
    const { data, width, height, type, colorSpace } = new Loader().parse(portableBytes(bytes).buffer) as DecodedHdr;
    const layout = { type, format: RGBAFormat, mapping: EquirectangularReflectionMapping, premultiplyAlpha: false };
    const sampling = { flipY: found.flipY, minFilter: LinearFilter, magFilter: LinearFilter, generateMipmaps: false };
    return { pixels: { data, width, height }, settings: { ...layout, ...sampling, colorSpace } };
  } catch (error) {
    throw new UserError(`It cannot be read as ${found.name}: ${messageOf(error).replace(/^THREE\.\w+: /, '')}`);
  }
}

/** The raw pixels that three.js writes for a DataTexture. */
export function rawPicture(json: Json | undefined): Picture {
  const { type, data, width, height } = asObject(json);
  const PixelArray = arrayTypeOf(asString(type)) ?? Uint8Array;
  return { pixels: { data: new PixelArray(asList(data) as number[]), width: Number(width), height: Number(height) } };
}

/** As ObjectLoader wants it: one picture, or the faces of a cube. */
export function sourceOf(pictures: Picture[], isCube: boolean): TextureSource<unknown> {
  const faceOf = ({ pixels }: Picture): unknown => {
    const { data, width, height } = pixels as Partial<DataTexture['image']>;
    return data ? new DataTexture(data, width, height) : pixels;
  };
  return textureSourceOf(isCube ? pictures.map(faceOf) : pictures[0]!.pixels);
}
