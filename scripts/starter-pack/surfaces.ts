import { encode } from 'fast-png';
import { Color } from 'three';
import { count, noise } from './modelling';

const SIZE = 256;

export const MATERIALS = [
  { name: 'Brass', tags: ['metal'], color: 0xe8b84c, roughness: 0.35, metalness: 0.6 },
  { name: 'Red Lacquer', tags: ['paint'], color: 0xb5281c, roughness: 0.15, metalness: 0 },
];

export const TEXTURES = [
  { name: 'Bricks', tags: ['wall'], png: () => courses(4, 8, 0.5, [0xa8523a, 0xb8684a], 0xcfc6b4) },
  { name: 'Tiles', tags: ['floor'], png: () => courses(4, 4, 0, [0x2f8a8a, 0xe9dfc8], 0x77736a) },
];

/** Blocks in rows that repeat without a seam. @param stagger How far every other row is shifted, in blocks. */
function courses(across: number, down: number, stagger: number, colors: number[], joint: number): Uint8Array {
  const random = noise(11);
  const shades = count(across * down).map(() => 1 + 0.1 * random());
  const [width, height] = [SIZE / across, SIZE / down];
  const data = new Uint8Array(3 * SIZE * SIZE);
  for (const i of count(SIZE * SIZE)) {
    const [y, row] = [Math.floor(i / SIZE), Math.floor(i / SIZE / height)];
    const x = (i + (row % 2) * stagger * width) % SIZE;
    const column = Math.floor(x / width);
    const inset = Math.min(x % width, width - 1 - (x % width), y % height, height - 1 - (y % height));
    const shade = inset < 2 ? 1 : shades[row * across + column]! * (inset < 4 ? 0.85 : 1);
    const color = new Color(inset < 2 ? joint : colors[(row + column) % colors.length]).convertLinearToSRGB();
    data.set(
      color.toArray().map((channel) => Math.min(255, 255 * channel * shade)),
      3 * i,
    );
  }
  return encode({ width: SIZE, height: SIZE, channels: 3, data });
}
