// Bark that tiles. It does not depend on the seed, so a whole forest shares it.
import { hash } from './seeded-random';
import { bytesOf, type TreeSettings } from './settings';

export const TEXTURE_SIZE = 256;

type Style = TreeSettings['barkStyle'];
/** For a place from 0 to 1: its height, its brightness and how reddish it is. */
type Pattern = (u: number, v: number) => [height: number, brightness: number, warmth: number];

const ramp = (from: number, to: number, x: number): number => Math.min(Math.max((x - from) / (to - from), 0), 1);

/** Value noise from 0 to 1, on a lattice that wraps. */
function noise(u: number, v: number, columns: number, rows: number): number {
  const [x, y] = [u * columns, v * rows];
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const [s, t] = [x - column, y - row].map((part) => part * part * (3 - 2 * part)) as [number, number];
  const at = (i: number, j: number): number => hash((column + i) % columns, (row + j) % rows, columns, rows);
  return (at(0, 0) * (1 - s) + at(1, 0) * s) * (1 - t) + (at(0, 1) * (1 - s) + at(1, 1) * s) * t;
}

/** Voronoi cells that wrap: how far the place is from a crack, and a number for its cell. */
function plates(u: number, v: number, columns: number, rows: number): [number, number] {
  const [x, y] = [(u + 1) * columns, (v + 1) * rows];
  let [nearest, second, cell] = [9, 9, 0];
  for (let column = Math.floor(x) - 1; column <= x + 1; column++) {
    for (let row = Math.floor(y) - 1; row <= y + 1; row++) {
      const draw = (n: number): number => hash(column % columns, row % rows, n);
      const distance = Math.hypot(column + draw(1) - x, row + draw(2) - y);
      if (distance < nearest) [nearest, second, cell] = [distance, nearest, draw(3)];
      else second = Math.min(second, distance);
    }
  }
  return [second - nearest, cell];
}

const PATTERNS: Record<Style, Pattern> = {
  furrowed(u, v) {
    const [fromCrack, cell] = plates(u + 0.06 * noise(u, v, 8, 14), v, 7, 3);
    const height = ramp(0, 0.45, fromCrack) * 0.8 + 0.2 * noise(u, v, 40, 36);
    return [height, 0.7 + 1.05 * height + 0.2 * cell, -0.12 * height];
  },
  plated(u, v) {
    const [fromCrack, cell] = plates(u + 0.04 * noise(u, v, 10, 20), v + 0.03 * noise(u, v, 16, 8), 5, 7);
    const height = ramp(0, 0.16, fromCrack) * (0.6 + 0.25 * cell) + 0.15 * noise(u, v, 24, 60);
    return [height, 0.65 + 1.3 * height, 0.25 * (cell - 0.4)];
  },
  papery(u, v) {
    const dashes = ramp(0.76, 0.84, noise(u, v, 5, 56));
    const scars = ramp(0.7, 0.76, 0.75 * noise(u, v, 2, 7) + 0.25 * noise(u, v, 14, 40));
    const paper = 1 + 0.15 * noise(u, v, 3, 24);
    return [0.3 * dashes + 0.4 * scars * noise(u, v, 30, 30), paper * (1 - 0.65 * dashes) * (1 - 0.82 * scars), 0];
  },
};

function paint(colorAt: (x: number, y: number) => number[]): Uint8Array {
  const pixels = new Uint8ClampedArray(4 * TEXTURE_SIZE ** 2).fill(255);
  for (let i = 0; i < TEXTURE_SIZE ** 2; i++)
    pixels.set(colorAt(i % TEXTURE_SIZE, Math.floor(i / TEXTURE_SIZE)), 4 * i);
  return new Uint8Array(pixels.buffer);
}

export function drawBark(style: Style, color: string): Uint8Array {
  const base = bytesOf(color);
  return paint((x, y) => {
    const [, brightness, warmth] = PATTERNS[style](x / TEXTURE_SIZE, y / TEXTURE_SIZE);
    // Steps of two make a PNG a third smaller.
    return base.map((byte, channel) => 2 * Math.round((byte * brightness * (1 + warmth * (1 - channel))) / 2));
  });
}

export function drawBarkNormals(style: Style): Uint8Array {
  const size = TEXTURE_SIZE;
  const heights = Array.from(
    { length: size ** 2 },
    (_, i) => PATTERNS[style]((i % size) / size, Math.floor(i / size) / size)[0],
  );
  const at = (x: number, y: number): number => heights[((y + size) % size) * size + ((x + size) % size)]!;
  return paint((x, y) => {
    const slope = [2.5 * (at(x - 1, y) - at(x + 1, y)), 2.5 * (at(x, y - 1) - at(x, y + 1)), 1];
    const length = Math.hypot(...slope);
    return slope.map((part) => 128 + 4 * Math.round((32 * part) / length));
  });
}
