import { convertIndexedToRgb, decode as decodePng } from 'fast-png';
import { decode as decodeJpeg } from 'jpeg-js';
import { UserError } from '../../errors';
import { requirePngSize } from '../../scene/objects/limits';
import type { ImageFile, Pixels } from '../import/images';

export function decodePixels({ bytes, type }: ImageFile): Pixels {
  if (type === 'image/jpeg') return decodeJpeg(bytes, { useTArray: true, maxMemoryUsageInMB: 2048 });
  if (type !== 'image/png') throw new UserError('Only PNG and JPEG images can be changed.');
  requirePngSize(bytes);
  const png = decodePng(bytes);
  const { width, height, palette } = png;
  const values = palette && png.channels === 1 ? convertIndexedToRgb(png) : png.data;
  const isPaletted = values !== png.data;
  const [channels, depth] = isPaletted ? [palette![0]!.length, 8] : [png.channels, png.depth];
  const sample = (pixel: number, channel: number): number => {
    if (depth >= 8) return values[pixel * channels + channel]! >> (depth - 8);
    const [row, bit] = [Math.floor(pixel / width), (pixel % width) * depth];
    const byte = values[row * Math.ceil((width * depth) / 8) + (bit >> 3)]!;
    return (((byte >> (8 - depth - (bit % 8))) % 2 ** depth) * 255) / (2 ** depth - 1);
  };
  const data = new Uint8Array(width * height * 4).map((_, i) => {
    if (i % 4 < 3) return sample(i >> 2, channels < 3 ? 0 : i % 4);
    return channels % 2 ? 255 : sample(i >> 2, channels - 1);
  });
  return { width, height, data };
}

/** Gives one byte of an image, for a channel from 0 to 3. */
export type Sampler = (channel: number) => number;

/** A new image as large as the largest of `layers`. A missing layer is white. */
export function blend(
  layers: readonly (Pixels | undefined)[],
  mix: (channel: number, ...layers: Sampler[]) => number,
): Pixels {
  const width = Math.max(...layers.map((layer) => layer?.width ?? 1));
  const height = Math.max(...layers.map((layer) => layer?.height ?? 1));
  const data = new Uint8Array(width * height * 4);
  let [x, y] = [0, 0];
  const samplers = layers.map((layer): Sampler => {
    if (!layer) return () => 255;
    const [across, down] = [layer.width / width, layer.height / height];
    return (channel) => layer.data[4 * (Math.floor(y * down) * layer.width + Math.floor(x * across)) + channel]!;
  });
  for (y = 0; y < height; y++) {
    for (x = 0; x < width; x++) {
      for (let channel = 0; channel < 4; channel++) data[4 * (y * width + x) + channel] = mix(channel, ...samplers);
    }
  }
  return { width, height, data };
}

export function upsideDown({ width, height, data }: Pixels): Pixels {
  const flipped = new Uint8Array(data.length);
  const row = width * 4;
  for (let y = 0; y < height; y++) flipped.set(data.subarray(y * row, (y + 1) * row), (height - 1 - y) * row);
  return { width, height, data: flipped };
}
