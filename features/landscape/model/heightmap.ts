// Heights as a greyscale PNG. Its top row is the terrain's first, at the lowest z.
import { convertIndexedToRgb, decode, encode } from 'fast-png';
import { asNumber } from '../../../core/document/json';
import { UserError } from '../../../core/errors';
import { heightRange, type GridSize, type Terrain } from '../../../core/model/world-format/terrain';
import { requirePngSize } from '../../../core/scene/objects/limits';
import { resampled, tidyHeight } from './grid';

/** A text chunk with the heights of black and white, so that an exported file comes back at its own scale. */
const RANGE_KEYWORD = 'Height range';
const WHITE = 0xffff;

export type HeightRange = [black: number, white: number];

export interface Heightmap extends GridSize {
  /** From 0 for black to 1 for white. */
  shades: Float64Array;
  range?: HeightRange;
}

/** 16 bits, from the lowest vertex to the highest. */
export function encodeHeightmap(terrain: Terrain): Uint8Array {
  const [black, white] = heightRange(terrain);
  const shadeOf = (height: number): number => (white > black ? (height - black) / (white - black) : 0);
  const data = Uint16Array.from(terrain.heights, (height) => Math.round(WHITE * shadeOf(asNumber(height, 0))));
  const text = { [RANGE_KEYWORD]: `${black} ${white}` };
  return encode({ width: terrain.width, height: terrain.depth, data, depth: 16, channels: 1, text });
}

/** Also reads 8-bit and color PNGs. Of a color it takes the red channel. */
export function decodeHeightmap(bytes: Uint8Array, name: string): Heightmap {
  const refusal = (problem: string) => new UserError(`${name} ${problem} Save it as a 16-bit greyscale PNG.`);
  let png: ReturnType<typeof decode>;
  try {
    requirePngSize(bytes);
    png = decode(bytes);
  } catch (error) {
    if (error instanceof UserError) throw new UserError(`${name} was not read. ${error.message}`);
    throw refusal('is damaged, or is not a PNG.');
  }
  const { width, height: depth } = png;
  const isIndexed = png.palette && png.channels === 1;
  if (png.depth < 8 && !isIndexed) throw refusal('has too few shades.');
  if (width < 2 || depth < 2) throw new UserError(`${name} is too small. A heightmap needs at least 2 × 2 pixels.`);
  const data = isIndexed ? convertIndexedToRgb(png) : png.data;
  const [channels, white] = [data.length / (width * depth), png.depth === 16 ? WHITE : 0xff];
  const shades = new Float64Array(width * depth).map((_, i) => data[i * channels]! / white);
  return { width, depth, shades, range: parseHeightRange(png.text[RANGE_KEYWORD] ?? '') };
}

/** Two numbers, or one for white alone. */
export function parseHeightRange(typed: string): HeightRange | undefined {
  const words = typed.split(/\bto\b|[\s,;]/).filter(Boolean);
  const numbers = words.map((word) => Number(word.replace('−', '-')));
  if (!numbers.length || numbers.length > 2 || !numbers.every((each) => Math.abs(each) < 1e9)) return undefined;
  return [numbers.at(-2) ?? 0, numbers.at(-1)!];
}

export function heightsOf(map: Heightmap, [black, white]: HeightRange, size: GridSize): number[] {
  return resampled(map, map.shades, size).map((shade) => tidyHeight(black + shade * (white - black)));
}
