// New terrain, water, rivers and lights, with every key in the order that Bloom writes. Inserting one gives it its id.
import type { JsonObject } from '../../../core/document/json';
import type { Fields, ValuesOf } from '../../../core/model/components/fields';
import type { Vec3 } from '../../../core/model/nodes/transform';
import {
  LIGHT_COLOR,
  LIGHT_FIELDS,
  RIVER_COLOR,
  RIVER_FIELDS,
  WATER_COLOR,
  WATER_FIELDS,
  withHex,
} from '../../../core/model/world-format/landscape-fields';
import { type GridSize, type Terrain } from '../../../core/model/world-format/terrain';
import { surfaceHeightAt, tidyHeight } from './grid';
import { pondUnder, type WaterBox } from './pond';
import { fittedCourse } from './river-course';

/** In meters above the ground that was clicked. */
export const LIGHT_HEIGHT = 3;
/** In meters above ground that has no hollow. */
export const WATER_LEVEL = 0.05;
export const WATER_DEPTH = 2;
export const TERRAIN_SIDE = 128;

const defaultsOf = <F extends Fields>(fields: F) =>
  Object.fromEntries(Object.entries(fields).map(([name, field]) => [name, field.default])) as ValuesOf<F>;

export function newTerrain({ width, depth }: GridSize, cellSize: number): JsonObject {
  const origin = [-Math.floor(width / 2) * cellSize, 0, -Math.floor(depth / 2) * cellSize].map(tidyHeight);
  return { width, depth, cellSize, origin, heights: new Array<number>(width * depth).fill(0), layers: [] };
}

export function newLight(position: Vec3, { color, intensity, range } = defaultsOf(LIGHT_FIELDS)): JsonObject {
  const look = { color: withHex(LIGHT_COLOR, color), intensity, range };
  const light = { id: '', name: undefined, kind: 'point', position, ...look };
  return { entities: [], lights: [light] };
}

export function newWater(
  { surface: [x, surfaceHeight, z], size }: WaterBox,
  look = defaultsOf(WATER_FIELDS),
): JsonObject {
  const { waveAmplitude, waveSpeed } = look;
  const center = [x, tidyHeight(surfaceHeight - size[1] / 2), z];
  const color = withHex(WATER_COLOR, look.color).with(3, look.opacity);
  const water = { id: '', kind: 'box', center, size, surfaceHeight, color, waveAmplitude, waveSpeed };
  return { entities: [], water: [water] };
}

/** @param course Where the water is to be. The points go `depth` above that. */
export function newRiver(course: readonly Vec3[], width: number, look = defaultsOf(RIVER_FIELDS)): JsonObject {
  const { depth, flowSpeed } = look;
  const controlPoints = course.map(([x, y, z]) => [x, tidyHeight(y + depth), z]);
  const color = withHex(RIVER_COLOR, look.color).with(3, look.opacity);
  return {
    entities: [],
    rivers: [{ id: '', controlPoints, widths: course.map(() => width), depth, flowSpeed, color }],
  };
}

const near = (at: Vec3, offset: Vec3): Vec3 => at.map((value, axis) => tidyHeight(value + offset[axis]!)) as Vec3;

export const lightAt = (at: Vec3): JsonObject => newLight(near(at, [0, LIGHT_HEIGHT, 0]));

export function waterAt(at: Vec3, terrain?: Terrain): JsonObject {
  const box: WaterBox = { surface: near(at, [0, WATER_LEVEL, 0]), size: [10, WATER_DEPTH, 10] };
  return newWater((terrain && pondUnder(terrain, box)) ?? box);
}

export function riverAt(at: Vec3, terrain?: Terrain): JsonObject {
  const onGround = ([x, y, z]: Vec3): Vec3 => [x, (terrain && surfaceHeightAt(terrain, x, z)) ?? y, z];
  const points = [near(at, [-6, 0, 0]), near(at, [0, 0, 2]), near(at, [6, 0, 0])].map(onGround);
  return newRiver(fittedCourse(terrain, points, 2, false), 2);
}
