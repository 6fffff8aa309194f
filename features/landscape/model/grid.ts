// What the terrain tools need of a height grid: its paths in the file, its precision, and resampling.
import { Ray } from 'three/src/math/Ray.js';
import { Vector3 } from 'three/src/math/Vector3.js';
import { asString, type Json, type Path } from '../../../core/document/json';
import type { Format } from '../../../core/model/nodes/format';
import type { GridSize, Terrain } from '../../../core/model/world-format/terrain';
import {
  gridProblem,
  looseTerrain,
  sampleGrid,
  terrainProblem,
  terrainNodeOf,
} from '../../../core/model/world-format/terrain';
import { castOnTerrain } from '../../../core/model/world-format/terrain-ray';

/** From a terrain's record to its heights, or to the weights of a layer. */
export const gridPath = (layer?: number): Path => (layer === undefined ? ['heights'] : ['layers', layer, 'weights']);

/** Whether the weights of every layer that has any fill the grid too. */
export const isWhole = (terrain: Terrain): boolean =>
  !gridProblem(terrain) &&
  terrain.layers.every(({ weights }) => !weights.length || weights.length === terrain.heights.length);

/** Nothing, if the world has none or it is damaged. */
export function usableTerrainOf(format: Format): Terrain | undefined {
  const node = terrainNodeOf(format);
  const terrain = node && looseTerrain(node.value);
  return terrain && !terrainProblem(terrain) && isWhole(terrain) ? terrain : undefined;
}

/** To a micrometer, which only drops the noise of binary fractions. */
export const tidyHeight = (height: number): number => Math.round(height * 1e6) / 1e6 + 0;

/** Bloom keeps three decimals. */
export const tidyWeight = (weight: number): number => Math.round(weight * 1000) / 1000 + 0;

/** The cells of `from` that one of `to` spans, along x and z, if corners stay corners. */
export const stretchOf = (from: GridSize, to: GridSize): [x: number, z: number] => [
  (from.width - 1) / (to.width - 1),
  (from.depth - 1) / (to.depth - 1),
];

/** Cells are square, so over the same ground one side decides the other. That is rounded up, to lose no ground. */
export function gridOver(from: GridSize, side: keyof GridSize, vertices: number): GridSize {
  const other = side === 'width' ? 'depth' : 'width';
  const cells = Math.ceil(((from[other] - 1) * (vertices - 1)) / Math.max(1, from[side] - 1));
  return { width: vertices, depth: vertices, [other]: Math.max(1, cells) + 1 };
}

/** Whether `to` lies over the same ground as `from`, to within one of its cells. */
export const coversSameGround = (from: GridSize, to: GridSize): boolean =>
  gridOver(from, 'width', to.width).depth === to.depth || gridOver(from, 'depth', to.depth).width === to.width;

/** The same shape on another grid. */
export function resampled(
  from: GridSize,
  grid: ArrayLike<Json>,
  to: GridSize,
  [stepX, stepZ] = stretchOf(from, to),
): number[] {
  return Array.from({ length: to.width * to.depth }, (_, i) =>
    sampleGrid(from, grid, (i % to.width) * stepX, Math.floor(i / to.width) * stepZ),
  );
}

const ABOVE_ANY_GROUND = 1e6;

/** In world space, on the triangles that are drawn. Nothing beyond the terrain's edge. */
export function surfaceHeightAt(terrain: Terrain, x: number, z: number): number | undefined {
  const { origin } = terrain;
  const from = new Vector3(x - origin[0], ABOVE_ANY_GROUND, z - origin[2]);
  const hit = castOnTerrain(terrain, new Ray(from, new Vector3(0, -1, 0)));
  return hit && hit.point.y + origin[1];
}

/** The name that Bloom's editor gives to a layer. */
export const layerIdOf = (textureRef: Json): string => asString(textureRef).replace(/^.*\/|\.[^./]*$/g, '');
