// The island's terrain, its river and the textures of its layers.
import { encode } from 'fast-png';
import type { Vec3 } from '../../core/model/nodes/transform';
import { riverSamples, type River } from '../../core/model/world-format/river';
import { normalAt, type Terrain } from '../../core/model/world-format/terrain';
import { carvedBed } from '../../features/landscape/model/riverbed';
import { noise, ramp } from './noise';

const SIDE = 105;
const HALF = (SIDE - 1) / 2;
const TEXTURE_SIDE = 128;
export const SEABED = -4;
const VILLAGE_HEIGHT = 2.2;

/** Each has a dark and a light color. */
export const LAYERS = {
  grass: [
    [84, 132, 52],
    [140, 176, 74],
  ],
  sand: [
    [214, 190, 138],
    [238, 220, 172],
  ],
  rock: [
    [96, 96, 104],
    [160, 156, 152],
  ],
  path: [
    [146, 112, 74],
    [190, 158, 112],
  ],
  silt: [
    [24, 78, 104],
    [24, 78, 104],
  ],
} satisfies Record<string, [Vec3, Vec3]>;

export const RIVER: River = {
  points: [
    [-9, 3.6, -8],
    [-8, 2.2, -1],
    [-12, 1.6, 7],
    [-7, 1.2, 16],
    [-9, 0.8, 25],
    [-6, 0.45, 35],
  ],
  widths: [1.6, 2.4, 3, 3, 3.6, 5],
  depth: 0.5,
};

const path = (...corners: [number, number][]) =>
  riverSamples({ points: corners.map(([x, z]) => [x, 0, z]), widths: corners.map(() => 1), depth: 0 });
const PATHS = [
  ...path([27, 19], [19, 15], [12, 13], [3, 12], [-4, 12], [-14, 12], [-20, 16], [-24, 19]),
  ...path([12, 13], [11, 8], [12, 3], [14, -3], [17, -8], [19, -12]),
];
export const fromPath = (x: number, z: number): number =>
  Math.min(...PATHS.map(({ centre }) => Math.hypot(centre.x - x, centre.z - z)));

function height(x: number, z: number): number {
  const mound = (atX: number, atZ: number, radius: number): number => ramp(Math.hypot(x - atX, z - atZ), radius, 0);
  const shore = Math.hypot(x, z) + 4 * noise(x / 13 + 40, z / 13 + 9) - 5 * mound(-26, 21, 14);
  const crags = 1 - 0.3 * Math.abs(noise(x / 7, z / 7)) + 0.06 * noise(x / 2.5, z / 2.5);
  const hills =
    (17 * mound(-14, -17, 22) + 8 * mound(1, -23, 14)) * crags + 4.5 * mound(19, -14, 15) + 2.5 * mound(-25, 20, 10);
  const land = 2.4 + 0.7 * noise(x / 8, z / 8) + hills;
  const levelled = land + (VILLAGE_HEIGHT - land) * ramp(Math.hypot(x - 12, z - 11), 18, 11);
  return SEABED * ramp(shore, 31, 48) + levelled * ramp(shore, 39, 25);
}

function weightsAt(terrain: Terrain, i: number): number[] {
  const [column, row, y] = [i % SIDE, Math.floor(i / SIDE), Number(terrain.heights[i])];
  const [x, z] = [column - HALF, row - HALF];
  const rough = noise(x / 3, z / 3);
  const silt = ramp(y, -0.6, -3.6);
  const sand = (1 - silt) * ramp(y + 0.25 * rough, 1.3, 0.7);
  const steep = ramp(normalAt(terrain, column, row)[1] + 0.04 * rough, 0.8, 0.66);
  const rock = (1 - silt - sand) * Math.max(steep, ramp(y + rough, 11, 14));
  const trodden = (1 - silt - sand - rock) * ramp(fromPath(x, z) + 0.3 * rough, 1.7, 0.7);
  return [1 - silt - sand - rock - trodden, sand, rock, trodden, silt].map(
    (weight) => Math.floor(100 * weight + 1e-6) / 100,
  );
}

export function island(): Terrain {
  const heights = Array.from({ length: SIDE ** 2 }, (_, i) => height((i % SIDE) - HALF, Math.floor(i / SIDE) - HALF));
  const terrain: Terrain = { width: SIDE, depth: SIDE, cellSize: 1, origin: [-HALF, 0, -HALF], heights, layers: [] };
  const { items, values } = carvedBed(terrain, RIVER);
  // The banks of the upper river would otherwise shave the whole mountain.
  const course = riverSamples(RIVER).map(({ centre }) => centre);
  items.forEach((item, i) => {
    const away = Math.min(
      ...course.map(({ x, z }) => Math.hypot((item % SIDE) - HALF - x, Math.floor(item / SIDE) - HALF - z)),
    );
    heights[item]! += (values[i]! - heights[item]!) * ramp(away, 8, 2);
  });
  terrain.heights = heights.map((each) => Number(each.toFixed(2)) + 0);
  const weights = heights.map((_, i) => weightsAt(terrain, i));
  terrain.layers = Object.keys(LAYERS).map((id, layer) => ({
    id,
    textureRef: `assets/textures/${id}.png`,
    weights: weights.map((each) => each[layer]! + 0),
    tileScale: 1,
  }));
  return terrain;
}

/** It tiles. */
export function textureOf([dark, light]: [Vec3, Vec3], seed: number): Uint8Array {
  const data = new Uint8Array(3 * TEXTURE_SIDE ** 2).map((_, i) => {
    const [x, y] = [Math.floor(i / 3) % TEXTURE_SIDE, Math.floor(i / 3 / TEXTURE_SIDE)];
    const octave = (cells: number): number =>
      noise((x * cells) / TEXTURE_SIDE + seed, (y * cells) / TEXTURE_SIDE, cells);
    const share = Math.round(12 * (0.5 + 0.12 * octave(8) + 0.16 * octave(32) + 0.24 * octave(128))) / 12;
    return dark[i % 3]! + share * (light[i % 3]! - dark[i % 3]!);
  });
  return encode({ width: TEXTURE_SIDE, height: TEXTURE_SIDE, data, channels: 3, depth: 8 });
}
