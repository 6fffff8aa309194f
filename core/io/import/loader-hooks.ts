import { Texture, TextureLoader } from 'three';
import { TGALoader } from 'three/addons/loaders/TGALoader.js';
import type { Picture } from './images';
import { plainMessage } from './services';

/** What the loaders say that asks nothing of the user. */
const CHATTER = /Z-UP coordinate system|TGA loader not found|Computed (radius|min\/max)/;

/**
 * Has three.js's loaders note where each picture is, and neither fetch nor decode it, and takes what they print.
 * It changes globals, so it is only for a thread that does nothing else.
 */
export function hookLoaders(
  blobAt: (url: string) => Blob | undefined,
  format: (...parts: unknown[]) => string,
  warn: (message: string) => void,
): void {
  function load(url: string, onLoad?: (texture: Texture<Picture>) => void): Texture<Picture> {
    const blob = url.startsWith('blob:') ? blobAt(url) : undefined;
    const texture = new Texture<Picture>(blob ? { blob } : { link: url });
    onLoad?.(texture);
    return texture;
  }
  Object.assign(TextureLoader.prototype, { load });
  Object.assign(TGALoader.prototype, { load });
  console.log = console.info = console.debug = () => {};
  console.warn = console.error = (...parts: unknown[]) => {
    const message = format(...parts.filter((part) => typeof part !== 'object'));
    if (message && !CHATTER.test(message)) warn(plainMessage(message));
  };
}
