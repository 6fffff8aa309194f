// New terrain, water, rivers and lights, with every key in the order that Bloom writes. Inserting one gives it its id.
import type { Fields, ValuesOf } from '../../../core/model/components/fields';
import type { JsonObject } from '../../../core/document/json';
import type { Addable } from '../../../core/model/nodes/format';
import type { Vec3 } from '../../../core/model/nodes/transform';
import { LIGHT_COLOR, LIGHT_FIELDS, RIVER_COLOR, RIVER_FIELDS, WATER_COLOR, WATER_FIELDS, withHex } from './fields';
import { pondUnder, type WaterBox } from './pond';
import { fittedCourse } from './river-course';
import { tidyHeight, type GridSize, type Terrain } from './terrain';
import { surfaceHeightAt } from './terrain-ray';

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
  const light = {
    id: '',
    name: undefined,
    kind: 'point',
    position,
    color: withHex(LIGHT_COLOR, color),
    intensity,
    range,
  };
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

export const LANDSCAPE_ADDABLES: readonly Addable[] = [
  { id: 'terrain', label: 'Terrain', section: 'Landscape' },
  { id: 'water', label: 'Water', section: 'Landscape' },
  { id: 'river', label: 'River', section: 'Landscape' },
  { id: 'light', label: 'Point Light', section: 'Landscape' },
];

/** What the Add menu inserts for a light, water or a river. */
export function landscapeContent(addable: string, [x, y, z]: Vec3, terrain?: Terrain): JsonObject | undefined {
  const near = (...offset: Vec3): Vec3 => [x + offset[0], y + offset[1], z + offset[2]].map(tidyHeight) as Vec3;
  if (addable === 'light') return newLight(near(0, LIGHT_HEIGHT, 0));
  if (addable === 'water') {
    const box: WaterBox = { surface: near(0, WATER_LEVEL, 0), size: [10, WATER_DEPTH, 10] };
    return newWater((terrain && pondUnder(terrain, box)) ?? box);
  }
  if (addable !== 'river') return undefined;
  const onGround = ([atX, atY, atZ]: Vec3): Vec3 => [atX, (terrain && surfaceHeightAt(terrain, atX, atZ)) ?? atY, atZ];
  return newRiver(fittedCourse(terrain, [near(-6, 0, 0), near(0, 0, 2), near(6, 0, 0)].map(onGround), 2, false), 2);
}
