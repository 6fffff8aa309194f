import { portableBytes } from '../core/document/bytes';
import { UserError } from '../core/errors';
import { CHECKER } from '../core/scene/objects/checker';
import { requireImageSize } from '../core/scene/objects/limits';

/** An image element, as ObjectLoader makes: an ImageBitmap would ignore a texture's `flipY`. */
export async function decodeImage(bytes: Uint8Array, type: string): Promise<HTMLImageElement> {
  const image = new Image();
  const url = URL.createObjectURL(new Blob([portableBytes(bytes)], { type }));
  try {
    await new Promise((resolve, reject) => Object.assign(image, { onload: resolve, onerror: reject, src: url }));
  } catch {
    throw new UserError('It is damaged, or is not a PNG, JPEG, WebP, GIF, BMP, HDR or EXR image.');
  } finally {
    URL.revokeObjectURL(url);
  }
  // Only the header has been read so far. The pixels are decoded when they are first drawn.
  requireImageSize(image.naturalWidth, image.naturalHeight);
  return image;
}

decodeImage.standIn = CHECKER;

export const context2d = (width: number, height: number): CanvasRenderingContext2D =>
  Object.assign(document.createElement('canvas'), { width, height }).getContext('2d')!;
