import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Color, DataUtils } from 'three';
import { asString, isObject, type JsonObject } from '../../../core/document/json';
import { messageOf, UserError } from '../../../core/errors';
import type { Subject } from '../../../core/model/properties/property';
import { imageOf } from '../../../core/model/properties/texture';
import { loadPicture, rawPicture } from '../../../core/scene/objects/pictures';
import { context2d, decodeImage } from '../../../viewer/images';
import { assets } from '../state/host';
import { Icon } from './icon';
import { useAsync } from './use-async';

/** A thumbnail, or the reason why there is none. Empty while it loads. */
export interface SmallPicture {
  canvas?: HTMLCanvasElement;
  size?: string;
  problem?: string;
}

interface RawPixels {
  data: ArrayLike<number>;
  width: number;
  height: number;
}

const MAX_SIDE = 128;
const NO_IMAGE: JsonObject = {};
/** Caches embedded images only, since a linked file may change. */
const known = new WeakMap<JsonObject, { url: unknown; picture: SmallPicture }>();

/** @param changedLinks A new list, whenever linked files have changed. */
export function useThumbnail(texture: Subject | undefined, changedLinks: readonly string[]): SmallPicture {
  const image = texture && (imageOf(texture) ?? NO_IMAGE);
  // An edit changes an image's URL in place.
  const [url] = [image?.url].flat();
  const isEmbedded = asString(url).startsWith('data:');
  const cached = image && known.get(image);
  const picture = cached?.url === url ? cached?.picture : undefined;
  const key = useMemo(() => ({}), [image, url, !isEmbedded && changedLinks]);
  const loaded = useAsync(key, async () => {
    if (!image || picture) return undefined;
    const made = await shrink(image).catch(failedPicture);
    if (isEmbedded) known.set(image, { url, picture: made });
    return made;
  });
  return picture ?? loaded ?? {};
}

export const failedPicture = (error: unknown): SmallPicture => ({ problem: messageOf(error) });

export function Thumbnail({ picture: { canvas, problem }, label }: { picture: SmallPicture; label?: string }) {
  const own = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    if (!canvas || !own.current) return;
    Object.assign(own.current, { width: canvas.width, height: canvas.height })
      .getContext('2d')!
      .drawImage(canvas, 0, 0);
  }, [canvas]);
  if (problem) return <Icon name="warning" />;
  return (
    <canvas key={Boolean(canvas)} ref={own} class="thumbnail" role="img" aria-label={label} aria-hidden={!label} />
  );
}

export async function shrink(image: JsonObject): Promise<SmallPicture> {
  // A cube is shown by its first face.
  const [url] = [image.url].flat();
  if (!url) throw new UserError('This texture has no image.');
  const picture = isObject(url) ? rawPicture(url) : await loadPicture(asString(url), assets, decodeImage);
  if (!picture) throw new UserError(`${asString(url)} was not found. Restore it or choose another image.`);
  const pixels = picture.pixels as RawPixels | HTMLImageElement;
  const scale = Math.min(1, MAX_SIDE / Math.max(pixels.width, pixels.height));
  const [width = 1, height = 1] = [pixels.width, pixels.height].map((side) => Math.max(1, Math.round(side * scale)));
  const context = context2d(width, height);
  if ('data' in pixels) context.putImageData(sampled(pixels, width, height, picture.settings?.flipY === true), 0, 0);
  else context.drawImage(pixels, 0, 0, width, height);
  return { canvas: context.canvas, size: `${pixels.width} × ${pixels.height} px` };
}

/** Downsamples raw pixels. Bytes are shown as they are, and other types are tone-mapped from linear light. */
function sampled({ data, ...source }: RawPixels, width: number, height: number, startsAtTop: boolean): ImageData {
  const small = new ImageData(width, height);
  const channels = Math.max(1, Math.floor(data.length / (source.width * source.height)));
  const isBytes = data instanceof Uint8Array || data instanceof Uint8ClampedArray;
  const color = new Color();
  for (let i = 0; i < width * height; i++) {
    const row = Math.floor((Math.floor(i / width) * source.height) / height);
    const column = Math.floor(((i % width) * source.width) / width);
    const at = channels * ((startsAtTop ? row : source.height - 1 - row) * source.width + column);
    const rgb = [0, 1, 2].map((channel) => data[at + Math.min(channel, channels - 1)]!);
    const light = rgb.map((value) => (data instanceof Uint16Array ? DataUtils.fromHalfFloat(value) : value));
    color.fromArray(light.map((value) => value / (1 + value))).convertLinearToSRGB();
    small.data.set([...(isBytes ? rgb : color.multiplyScalar(255).toArray()), 255], 4 * i);
  }
  return small;
}
