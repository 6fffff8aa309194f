// Checks a level's images, and scales and converts them as the settings say.
import { getOrInsert } from '../../collections';
import { messageOf, UserError } from '../../errors';
import type { LevelSettings } from '../../io/level-steps';
import { imageTypeOf } from '../../model/files/image-file';
import type { Need } from '../../model/needs';
import { requirePngSize } from '../../scene/objects/limits';
import { hdrPicture } from '../../scene/objects/pictures';
import type { Codec } from './image-codecs';
import { hashOf } from '../hash';

/** How the materials use an image. */
export interface ImageUse {
  isSrgb: boolean;
  /** It holds normals, roughness or the like, or is drawn with sharp pixels. */
  isExact: boolean;
}

interface Image {
  bytes: Uint8Array;
  extension: string;
}

const PNG_END = 'IEND';
const [JPEG_SCAN, JPEG_END] = [Buffer.of(0xff, 0xda), Buffer.of(0xff, 0xd9)];

const isCodec = (kind: string): kind is Codec => /^(png|jpeg|webp)$/.test(kind);
const imageOf = (bytes: Uint8Array, kind: string): Image => ({ bytes, extension: kind === 'jpeg' ? 'jpg' : kind });

export class Images {
  private readonly made = new Map<string, Promise<Image>>();

  constructor(
    private readonly settings: LevelSettings,
    private readonly needs: Set<Need>,
    private readonly warn: (message: string) => void,
  ) {
    const { textureSize = 1, textureFormat = 'original' } = settings;
    if (!Number.isInteger(textureSize) || textureSize < 1)
      throw new UserError(`The texture size is ${textureSize}. Give a whole number of pixels, such as 1024.`);
    if (textureFormat !== 'original' && !isCodec(textureFormat))
      throw new UserError(`The texture format is ${String(textureFormat)}. Choose original, webp, jpeg or png.`);
  }

  /** @param name For messages. */
  async prepare(bytes: Uint8Array, name: string, use: ImageUse): Promise<Image> {
    try {
      return await getOrInsert(this.made, JSON.stringify([hashOf(bytes), use]), () => this.make(bytes, name, use));
    } catch (error) {
      throw new UserError(`${name} cannot be shipped. ${messageOf(error)}`);
    }
  }

  private async make(bytes: Uint8Array, name: string, use: ImageUse): Promise<Image> {
    const { textureSize = Infinity, textureFormat = 'original' } = this.settings;
    const hdr = (await hdrPicture(bytes))?.pixels as { width: number; height: number } | undefined;
    if (hdr) {
      const extension = bytes[0] === '#'.charCodeAt(0) ? 'hdr' : 'exr';
      this.needs.add(extension);
      if (Math.max(hdr.width, hdr.height) > textureSize)
        this.warn(`${name} keeps its ${hdr.width} × ${hdr.height} pixels, since HDR images are not scaled.`);
      return { bytes, extension };
    }
    const kind = imageTypeOf(bytes)?.slice('image/'.length) ?? '';
    if (!kind || kind === 'ktx2' || isCutOff(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), kind))
      throw new UserError('It is damaged, or of a kind that browsers do not show. Save it as PNG, JPEG or WebP.');
    requirePngSize(bytes);
    const own = imageOf(bytes, kind);
    if (textureSize === Infinity && (textureFormat === 'original' || textureFormat === kind)) return own;

    const { decode, encode, scaled } = await import('./image-codecs');
    let image = isCodec(kind) ? await decode(bytes, kind).catch(() => undefined) : undefined;
    if (!image || !isCodec(kind)) {
      this.warn(`${name} is shipped as it is, since its pixels cannot be read here. Save it as a plain PNG or JPEG.`);
      return own;
    }
    const factor = textureSize / Math.max(image.width, image.height);
    const sideOf = (side: number): number => Math.max(1, Math.round(side * factor));
    const hasAlpha = image.data.some((value, i) => i % 4 === 3 && value < 255);
    // JPEG has no alpha and would spoil exact values. A JPEG's own flaws would only grow in a lossless file.
    const keepsKind =
      textureFormat === 'original' ||
      (textureFormat === 'jpeg' && (hasAlpha || use.isExact)) ||
      (textureFormat === 'webp' && kind === 'jpeg' && use.isExact);
    const codec = keepsKind ? kind : textureFormat;
    if (factor >= 1 && codec === kind) return own;
    if (factor < 1) image = await scaled(image, sideOf(image.width), sideOf(image.height), use.isSrgb);
    return imageOf(await encode(image, codec, use.isExact), codec);
  }
}

/** A browser would draw the first rows of such a file, and say nothing. */
function isCutOff(bytes: Buffer, kind: string): boolean {
  if (kind === 'png') return bytes.lastIndexOf(PNG_END) < 0;
  if (kind === 'jpeg') return !bytes.includes(JPEG_END, Math.max(bytes.indexOf(JPEG_SCAN), 0));
  return kind === 'webp' && bytes.readUInt32LE(4) + 8 > bytes.length;
}
