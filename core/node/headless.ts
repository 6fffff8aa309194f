import { resolveObjectURL } from 'node:buffer';
import { format } from 'node:util';
import { Texture, TextureLoader } from 'three';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import type { Picture } from '../io/import/images';
import { plainMessage } from '../io/import/services';

/** What the loaders say that asks nothing of the user. */
const CHATTER = /Z-UP coordinate system|TGA loader not found|Computed (radius|min\/max)/;

/**
 * Lends three.js's loaders the little of a browser that they need. It changes globals, so it is only for a thread that
 * does nothing else.
 */
export function standInForBrowser(warn: (message: string) => void): void {
  Object.defineProperty(globalThis, 'self', { value: globalThis });
  Object.assign(TextureLoader.prototype, { load: notePicture });
  Object.assign(TGALoader.prototype, { load: notePicture });
  console.log = console.info = console.debug = () => {};
  console.warn = console.error = (...parts: unknown[]) => {
    const message = format(...parts.filter((part) => typeof part !== 'object'));
    if (message && !CHATTER.test(message)) warn(plainMessage(message));
  };
}

/** Notes where a picture is, and neither fetches nor decodes it. */
function notePicture(url: string, onLoad?: (texture: Texture<Picture>) => void): Texture<Picture> {
  const blob = url.startsWith('blob:') ? (resolveObjectURL(url) as Blob | undefined) : undefined;
  const texture = new Texture<Picture>(blob ? { blob } : { link: url });
  onLoad?.(texture);
  return texture;
}
